"""Times a report of every finding in a database, in each format.

python tests/benchmarks/reports.py FILE.duckdb
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from protclust.report import FORMATS, write_report
from protclust.store import Database


def main(path):
    database = Database(path)
    print("format  findings   wall s    CPU s       MB")
    with TemporaryDirectory() as folder:
        for format in FORMATS:
            wall, cpu = time.perf_counter(), time.process_time()
            written = write_report(database, Path(folder, f"report.{format}"), statuses=None)
            figures = (time.perf_counter() - wall, time.process_time() - cpu, written.path.stat().st_size / 1e6)
            print(f"{format:6}{written.findings:10,}" + "".join(f"{figure:9.1f}" for figure in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
