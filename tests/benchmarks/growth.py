"""Builds samples of Swiss-Prot up to all of it, and estimates DIAMOND's time on a database from sampled queries.

    python -m tests.benchmarks.growth WORK build [SIZE...]
    python -m tests.benchmarks.growth WORK diamond DATABASE

Debian's copy of Swiss-Prot has no names. So that CLAN and the detectors have work to do, each enzyme borrows the name
that its mnemonic has in the shared tables, or else the mnemonic itself.
"""

import csv
import gzip
import random
import subprocess
import sys
from pathlib import Path

from protclust import Database
from tests.benchmarks.inputs import SHARED, swissprot, write_fasta
from tests.benchmarks.peers import BUILD, diamond, run

QUERIES = (1000, 5000)


def rows(name):
    with gzip.open(SHARED / "data" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def named_table(sequences, path):
    names, lineages = {}, {}
    for row in (*rows("enzymes"), *rows("synonyms")):
        mnemonic, code = row["Entry Name"].split("_")
        names.setdefault(mnemonic, row["Protein names"].replace(" (Fragment)", "").split(" (EC")[0].split(" [Incl")[0])
        lineages[code] = row["Taxonomic lineage"]
    species = {row["code"]: (row["name"], row["taxon_id"]) for row in rows("reference/species")}
    enzymes = {row["accession"]: (*row["entry_name"].split("_"), row["ec"]) for row in rows("reference/ec_2018")}
    with path.open("w", encoding="utf-8") as file:
        file.write("Entry\tProtein names\tOrganism\tOrganism (ID)\tTaxonomic lineage\tEC number\tSequence\n")
        for accession, sequence in sequences:
            mnemonic, code, ec = enzymes.get(accession, ("", "", ""))
            name = names.get(mnemonic, f"{mnemonic.title()} enzyme") if mnemonic else "Uncharacterized protein"
            organism = species.get(code, ("", ""))
            print(accession, name, *organism, lineages.get(code, ""), ec, sequence, sep="\t", file=file)
    return path


def build(work, *sizes):
    everything = list(swissprot(work).items())
    for size in map(int, sizes or (5000, 50_000, len(everything))):
        table = named_table(random.Random(1).sample(everything, size), work / f"growth{size}.tsv")
        path = table.with_suffix(".duckdb")
        subprocess.run(["rm", "-rf", path, f"{path}.protclust"], check=True)
        wall, cpu, peak = run(*BUILD, table, "--db", path)
        counts = Database(path).query("SELECT count(*) AS hits FROM hits")
        print(
            f"{size} entries: {wall:.0f} s, {cpu:.0f} CPU s, {peak:.0f} MB, {path.stat().st_size / 1e6:.0f} MB on disk"
        )
        print(counts, Database(path).runs()[-1]["stages"], flush=True)


def estimate_diamond(work, path):
    """Two samples of queries separate the cost of each query from that of indexing the targets."""
    query = "SELECT accession, sequence FROM sequences JOIN redundancy USING (seq_id) WHERE reason = 'representative'"
    targets = dict(tuple(row.values()) for row in Database(path).query(f"{query} ORDER BY accession"))
    fasta, costs = write_fasta(work / "targets.fasta", targets), []
    for size in QUERIES:
        queries = write_fasta(work / "queries.fasta", dict(random.Random(size).sample(list(targets.items()), size)))
        costs.append(diamond(queries, fasta, "--sensitive", work / "sampled.tsv")[:2])
    for unit, few, many in zip(("s", "CPU s"), *costs, strict=True):
        whole = few + (many - few) / (QUERIES[1] - QUERIES[0]) * (len(targets) - QUERIES[0])
        print(f"{few:.0f} and {many:.0f} {unit} for {QUERIES} queries: {whole:.0f} {unit} for all {len(targets)}")


if __name__ == "__main__":
    {"build": build, "diamond": estimate_diamond}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
