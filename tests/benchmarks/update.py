"""Times `protclust update` with 2% new sequences against a fresh build, and checks that the results are equal.

python -m tests.benchmarks.update INPUT [--entries 100000]
"""

import argparse
import random
import tempfile
from pathlib import Path

import pyarrow as pa

from protclust import Database, read
from tests.benchmarks.inputs import write_table
from tests.benchmarks.peers import BUILD, run

NEW = 0.02
COMPARED = {
    "hits": "SELECT count(*), bit_xor(hash(query, target, evalue)) FROM hits",
    "families": "SELECT list(accession ORDER BY accession) FROM memberships GROUP BY family ORDER BY ALL",
    "superfamilies": "SELECT list(accession ORDER BY accession) FROM memberships GROUP BY superfamily ORDER BY ALL",
    "other memberships": "SELECT * EXCLUDE (family, superfamily) FROM memberships ORDER BY ALL",
    "findings": "SELECT kind, priority, summary, suggested_name FROM findings ORDER BY ALL",
}


def timed(verb, source, path):
    """Wall and CPU seconds."""
    wall, cpu, _ = run(BUILD[0], verb, *BUILD[2:], source, "--db", path)
    stages = ", ".join(f"{stage['stage']} {stage['seconds']:.1f}" for stage in Database(path).runs()[-1]["stages"])
    print(f"{verb} {source.name}: {wall:.1f} s, {cpu:.1f} CPU s ({stages})", flush=True)
    return wall, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("--entries", type=int, default=100_000)
    options = parser.parse_args()

    table, rng = pa.Table.from_batches(read.read_entries([options.input])), random.Random(1)
    rows = table.take(rng.sample(range(table.num_rows), min(options.entries, table.num_rows))).to_pylist()
    old = rows[round(NEW * len(rows)) :]
    print(f"{len(rows):,} entries, {len(rows) - len(old):,} of them new")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        before, after = write_table(old, folder / "before.tsv"), write_table(rows, folder / "after.tsv")
        updated, fresh = folder / "updated.duckdb", folder / "fresh.duckdb"
        timed("build", before, updated)
        update = timed("update", after, updated)
        build = timed("build", after, fresh)
        print(f"The update is {build[0] / update[0]:.1f} times as fast, and {build[1] / update[1]:.1f} in CPU time.")
        for what, query in COMPARED.items():
            print(
                f"{what}: {'equal' if Database(updated).query(query) == Database(fresh).query(query) else 'DIFFERENT'}"
            )


if __name__ == "__main__":
    main()
