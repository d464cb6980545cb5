"""Runs one stage of a build as a program of its own, so that peers.py can time it like a peer, start-up included."""

import sys
from pathlib import Path

import pyarrow as pa

from protclust.progress import SILENT
from tests.benchmarks.inputs import read_fasta

THREADS = 2


def longest_first(fasta):
    names, sequences = zip(*sorted(read_fasta(Path(fasta).read_text()).items(), key=lambda x: -len(x[1])), strict=True)
    return pa.array(names), pa.array(sequences)


def redundancy(fasta):
    from protclust.search.packing import Packed
    from protclust.search.redundancy import find_redundancy

    find_redundancy(Packed.plain(longest_first(fasta)[1]), THREADS, SILENT)


def search(fasta, out):
    """Write every pair with E <= 0.05."""
    import numpy as np
    from pyarrow import csv

    from protclust.search.packing import Packed
    from protclust.search.tiles import Planner
    from tests.search.evalues import evalues

    names, sequences = longest_first(fasta)
    packed = Packed.corrected(sequences, THREADS)
    lengths, tiles = packed.lengths, Planner(packed.lengths, 2_000_000_000, THREADS).within(np.arange(len(names)))
    found = np.concatenate([batch for tile in tiles for batch in tile.search(packed, THREADS)])
    hits = pa.table({name: found[name] for name in found.dtype.names})
    pair_lengths = (lengths[hits[side].to_numpy()] for side in ("query", "target"))
    hits = hits.filter(evalues(hits["bitscore"], *pair_lengths, lengths.sum()) <= 0.05)
    for index, column in enumerate(("query", "target")):
        hits = hits.set_column(index, column, names.take(hits[column]))
    csv.write_csv(hits, out, csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none"))


def families(database, method):
    """The tree, superfamilies and families, from a built database's hits."""
    import duckdb

    from protclust.settings import Settings
    from protclust.steps import Workspace
    from protclust.systers import stage

    connection = duckdb.connect(config={"threads": THREADS})
    connection.execute(f"ATTACH '{database}' AS built (READ_ONLY)")
    for table in ("entries", "sequences", "redundancy", "sampling", "sequence_hits"):
        connection.execute(f"CREATE VIEW {table} AS FROM built.{table}")
    stage.run(Workspace(connection, Settings(families=method, threads=THREADS), SILENT, Path(database).parent))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
