"""Times `protclust update` with 2% new sequences against a fresh build, and checks that the results are equal.

python -m tests.benchmarks.update INPUT [--entries 100000] [--threads 2]
"""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

import pyarrow as pa

from protclust import Database, read
from tests.releases import command

NEW = 0.02
COMPARED = {
    "hits": "SELECT count(*), bit_xor(hash(query, target, evalue)) FROM hits",
    "families": "SELECT list(accession ORDER BY accession) FROM memberships GROUP BY family ORDER BY ALL",
    "superfamilies": "SELECT list(accession ORDER BY accession) FROM memberships GROUP BY superfamily ORDER BY ALL",
    "other memberships": "SELECT * EXCLUDE (family, superfamily) FROM memberships ORDER BY ALL",
    "findings": "SELECT kind, priority, summary, suggested_name FROM findings ORDER BY ALL",
}


def write_table(rows, path):
    with path.open("w", encoding="utf-8") as file:
        print("Entry", "Protein names", "Organism", "Taxonomic lineage", "Fragment", "Sequence", sep="\t", file=file)
        for row in rows:
            fields = [row["accession"], row["description"], row["organism"], ", ".join(row["lineage"])]
            fields += ["fragment" if row["is_fragment"] else "", row["sequence"]]
            print(*(field or "" for field in fields), sep="\t", file=file)
    return path


def timed(verb, source, path, threads):
    started = time.perf_counter()
    subprocess.run(command(verb, source, "--db", path, "--threads", threads), check=True, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    stages = ", ".join(f"{stage['stage']} {stage['seconds']:.1f}" for stage in Database(path).runs()[-1]["stages"])
    print(f"{verb} {source.name}: {seconds:.1f} s ({stages})", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    table, rng = pa.Table.from_batches(read.read_entries([options.input])), random.Random(1)
    rows = table.take(rng.sample(range(table.num_rows), min(options.entries, table.num_rows))).to_pylist()
    old = rows[round(NEW * len(rows)) :]
    print(f"{len(rows):,} entries, {len(rows) - len(old):,} of them new, {options.threads} threads")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        before, after = write_table(old, folder / "before.tsv"), write_table(rows, folder / "after.tsv")
        updated, fresh = folder / "updated.duckdb", folder / "fresh.duckdb"
        timed("build", before, updated, options.threads)
        update = timed("update", after, updated, options.threads)
        build = timed("build", after, fresh, options.threads)
        print(f"The update is {build / update:.1f} times as fast.")
        for what, query in COMPARED.items():
            print(
                f"{what}: {'equal' if Database(updated).query(query) == Database(fresh).query(query) else 'DIFFERENT'}"
            )


if __name__ == "__main__":
    main()
