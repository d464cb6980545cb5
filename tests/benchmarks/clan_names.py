"""Time CLAN's first level on as many names as Swiss-Prot has.

    python tests/benchmarks/clan_names.py [--entries 570000] [--threads 2]

The real descriptions of four data sets are repeated. Each repeat respells their rare words, so that the number of
distinct descriptions grows with the size, while common words are shared as widely as in the real ones.
"""

import argparse
import itertools
import time
from collections import Counter
from pathlib import Path

import duckdb
import pyarrow as pa

from protclust.clan.stage import cluster_annotations
from protclust.progress import SILENT
from protclust.read import read_entries
from protclust.settings import Settings
from protclust.steps import Workspace

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SOURCES = ("synonyms.tsv.gz", "proteomes.fasta.gz", "toxins_recent.tsv.gz", "unreviewed.tsv.gz")
RARE = 20  # distinct descriptions


def descriptions():
    batches = (batch for source in SOURCES for batch in read_entries([DATA / source]))
    real = [text for batch in batches for text in batch["description"].to_pylist() if text]
    uses = Counter(word for text in set(real) for word in set(text.split()))
    for repeat in itertools.count():
        for text in real:
            yield " ".join(f"r{repeat}{word}" if repeat and uses[word] <= RARE else word for word in text.split())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entries", type=int, default=570_000)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    texts = list(itertools.islice(descriptions(), args.entries))
    connection = duckdb.connect(config={"threads": args.threads})
    connection.execute("SET enable_progress_bar = false")
    table = pa.table({"accession": [f"A{n}" for n in range(len(texts))], "description": texts})
    connection.from_arrow(table).select("*, false AS is_fragment").create("entries")

    wall, cpu = time.perf_counter(), time.process_time()
    cluster_annotations(Workspace(connection, Settings(), SILENT, Path()))
    connection.execute("CREATE TABLE clustered AS FROM clan_clusters(1e-2)")
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    [(clusters,)] = connection.sql("SELECT count(DISTINCT clan_cluster) FROM clustered").fetchall()
    print(f"{len(texts):,} entries, {len(set(texts)):,} distinct descriptions, {clusters:,} clusters")
    print(f"{wall:.1f} s wall, {cpu:.1f} s CPU")


if __name__ == "__main__":
    main()
