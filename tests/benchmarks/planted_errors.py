"""Plant known errors in the enzymes, build, and score the queue with the independent scorer.

    python tests/benchmarks/planted_errors.py FOLDER [--seeds 301 302 ... 320]

The detectors were tuned on other seeds. Each build goes over the last one in FOLDER, and reuses its alignments.
"""

import argparse
import importlib
import statistics
import sys
from pathlib import Path

import protclust
from protclust.store import Database
from protclust.store.text import write_rows

SHARED = Path(__file__).resolve().parents[3] / "shared"


def measures(planted, folder, seed):
    planted.plant(SHARED / "data/enzymes.tsv.gz", SHARED / "data/enzymes.paralogs.tsv.gz", seed, folder)
    protclust.build(folder / "entries.tsv", folder / "planted.duckdb")
    with (folder / "queue.tsv").open("w", encoding="utf-8", newline="") as queue:
        write_rows(Database(folder / "planted.duckdb").arrow(planted.QUERY), queue, "tsv")
    score = planted.score(folder, folder / "queue.tsv")
    return {
        **{f"found: {error}": share for error, share in score["found"].items()},
        "suggested name right": score["suggested_name_right"],
        **{f"unplanted per 1,000: {kind}": rate for kind, rate in score["unplanted_per_1000"].items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(301, 321))
    args = parser.parse_args()
    sys.path.append(str(SHARED / "tools"))
    planted = importlib.import_module("planted")
    runs = [measures(planted, args.folder, seed) for seed in args.seeds]
    print(f"{'':36}  mean  " + " ".join(f"{seed:>5}" for seed in args.seeds))
    for measure in runs[0]:
        values = [run[measure] for run in runs]
        print(f"{measure:36} {statistics.mean(values):.3f}  " + " ".join(f"{value:.3f}" for value in values))


if __name__ == "__main__":
    main()
