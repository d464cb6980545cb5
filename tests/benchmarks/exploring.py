"""Time the look-ups, pictures and classification of `protclust.explore` on a copy of any database.

python tests/benchmarks/exploring.py FILE.duckdb
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import protclust
from protclust import explore


def tasks(db, folder):
    def place(kind, rank):
        query = "SELECT kind, id, name, size FROM places WHERE kind = ? ORDER BY size DESC, id LIMIT ?"
        return [explore.Place(**row) for row in db.query(query, [kind, rank])][-1:]

    (largest,), (usual,), (superfamily,) = place("family", 1), place("family", 300), place("superfamily", 1)
    accessions = [member.accession for member in explore.members(db, usual, 30)]
    (folder / "one.fasta").write_text(f">new\n{explore.entry_page(db, accessions[0]).sequence[5:]}\n")
    yield "entry page", lambda: explore.page(db, accessions[-1])
    yield "search, two words", lambda: explore.search(db, "malate dehydrogenase")
    yield "search, two typos", lambda: explore.search(db, "malatte dehidrogenase")
    yield "search, a common word", lambda: explore.search(db, "subunit")
    for group in (usual, largest):
        for function in (explore.page, explore.alignment, explore.phylogeny, explore.network):
            yield f"{function.__name__} of {group.size:,}", lambda f=function, group=group: f(db, group)
    yield f"alignment of a list of {len(accessions)}", lambda: explore.alignment_of(db, accessions)
    yield f"linkage tree of {superfamily.size:,}", lambda: explore.linkage_tree(db, superfamily)
    yield f"distance graph of {superfamily.size:,}", lambda: explore.network(db, superfamily)
    for cluster in place("cluster", 1):
        yield f"species table of {cluster.size:,}", lambda cluster=cluster: explore.species_table(db, cluster)
    yield "classify one protein", lambda: protclust.classify(db, folder / "one.fasta")


def main(path):
    with tempfile.TemporaryDirectory() as folder:
        db = protclust.Database(shutil.copy(path, folder))
        print("task", "first", "again", "CPU again", sep="\t")
        for name, task in tasks(db, Path(folder)):
            seconds = []
            for _ in range(2):
                start, cpu = time.perf_counter(), time.process_time()
                task()
                seconds.append(time.perf_counter() - start)
            print(name, *(f"{value:.2f}" for value in [*seconds, time.process_time() - cpu]), sep="\t", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
