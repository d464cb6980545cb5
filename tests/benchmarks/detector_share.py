"""Build each input three times from the command line, and print the detectors' share of the median build.

python -m tests.benchmarks.detector_share INPUT...
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from protclust.store import Database
from tests.benchmarks.peers import BUILD

REPEATS = 3


def seconds(source):
    """Of the whole command, and of its detectors."""
    with tempfile.TemporaryDirectory() as folder:
        database, started = Path(folder) / "timed.duckdb", time.perf_counter()
        subprocess.run([*map(str, BUILD), source, "--db", database], check=True, capture_output=True)
        whole = time.perf_counter() - started
        stages = {stage["stage"]: stage["seconds"] for stage in Database(database).runs()[-1]["stages"]}
    return whole, stages["findings"]


def main():
    for source in sys.argv[1:]:
        whole, detectors = sorted(seconds(source) for _ in range(REPEATS))[REPEATS // 2]
        print(f"{Path(source).name:24} {detectors:5.2f} of {whole:5.1f} s, {detectors / whole:.0%}")


if __name__ == "__main__":
    main()
