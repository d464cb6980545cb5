"""Build each input five times from the command line, and print the detectors' share of the time.

python -m tests.benchmarks.detector_share INPUT...
"""

import statistics
import sys
import tempfile
from pathlib import Path

from protclust.store import Database
from tests.benchmarks.peers import BUILD, run

REPEATS = 5


def seconds(source):
    """Of the whole command, and of its detectors."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "timed.duckdb"
        whole, _, _ = run(*BUILD, source, "--db", database)
        stages = {stage["stage"]: stage["seconds"] for stage in Database(database).runs()[-1]["stages"]}
    return whole, stages["findings"]


def main():
    for source in sys.argv[1:]:
        runs = [seconds(source) for _ in range(REPEATS)]
        whole, detectors = (statistics.median(column) for column in zip(*runs, strict=True))
        shares = " ".join(f"{part / total:.0%}" for total, part in runs)
        print(f"{Path(source).name:24} medians: {detectors:5.2f} of {whole:5.1f} s; shares: {shares}")


if __name__ == "__main__":
    main()
