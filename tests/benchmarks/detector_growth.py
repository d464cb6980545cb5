"""Time CLAN and the detectors alone, on a built database and on one that is many copies of it.

    python tests/benchmarks/detector_growth.py enzymes.duckdb [--copies 1 13] [--threads 2] [--memory 4GB]

Each copy has its own accessions, names and hits, so no search is needed.
"""

import argparse
import tempfile
import time
from pathlib import Path

import duckdb

from protclust.clan import stage as clan
from protclust.detect import stage as detect
from protclust.progress import SILENT
from protclust.schedule import work_catalog
from protclust.search.align import lend_align
from protclust.settings import Settings
from protclust.steps import Workspace

COPY = r"""
CREATE TABLE tags AS SELECT range::INTEGER AS copy, 'q' || chr(97 + copy // 26) || chr(97 + copy % 26) AS tag
FROM range(getvariable('copies'));
CREATE MACRO copied(id, copy) AS id * getvariable('copies') + copy;
CREATE MACRO respelled(name, tag) AS regexp_replace(name, '([a-z]{6})([a-z]{3})', '\1' || tag || '\2', 'g');
CREATE TABLE entries AS SELECT e.* REPLACE (accession || tag AS accession, copied(seq_id, copy) AS seq_id,
    respelled(name, tag) || '-' || tag AS name, respelled(description, tag) || '-' || tag AS description)
FROM built.entries AS e, tags;
CREATE TABLE sequences AS SELECT s.* REPLACE (copied(seq_id, copy) AS seq_id) FROM built.sequences AS s, tags;
CREATE TABLE redundancy AS SELECT r.* REPLACE (copied(seq_id, copy) AS seq_id, copied(rep_id, copy) AS rep_id)
FROM built.redundancy AS r, tags;
CREATE TABLE sequence_hits AS
SELECT h.* REPLACE (copied(query_id, copy) AS query_id, copied(target_id, copy) AS target_id)
FROM built.sequence_hits AS h, tags;
CREATE TABLE sequence_families AS
SELECT copied(seq_id, copy) AS seq_id, superfamily || tag AS superfamily, family || tag AS family
FROM built.sequence_families, tags;
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 13])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--memory", default="4GB")
    args = parser.parse_args()
    for copies in args.copies:
        config = {"threads": args.threads, "memory_limit": args.memory}
        with tempfile.TemporaryDirectory() as folder, duckdb.connect(f"{folder}/copy.duckdb", config=config) as db:
            db.execute(f"ATTACH '{args.database}' AS built (READ_ONLY); SET search_path = 'copy.main,built.main'")
            db.execute(f"SET enable_progress_bar = false; SET VARIABLE copies = {copies}; {COPY}")
            workspace = Workspace(db, Settings(threads=args.threads), SILENT, Path(folder))
            lend_align(workspace)
            [(entries, hits)] = db.sql("SELECT (SELECT count(*) FROM entries), count(*) FROM sequence_hits").fetchall()
            print(f"{entries:,} entries, {hits:,} hits")
            with work_catalog(workspace):
                for name, stage in (("CLAN", clan), ("detectors", detect)):
                    wall, cpu = time.perf_counter(), time.process_time()
                    stage.run(workspace)
                    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                    print(f"  {name:10} {wall:6.1f} s wall {cpu:6.1f} s CPU")


if __name__ == "__main__":
    main()
