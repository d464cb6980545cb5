"""Score superfamilies beside MCL, and time a whole build of SCOPe beside MMseqs2's profile search with MCL.

    python -m tests.benchmarks.superfamilies WORK [--profiles]

WORK is shared with fit_families. Scores are Jaccard, B-cubed F and specificity.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np

from protclust.systers import refined
from tests.benchmarks.inputs import write_fasta
from tests.benchmarks.labelled_sets import INFLATIONS, agreement, labelled, labelled_table, mcl_scores, read_clusters
from tests.benchmarks.peers import BUILD, mcl, run

SEARCH = ("--num-iterations", 3, "-s", 7.5, "-e", 0.01, "--threads", 2)


def show_best(title, scores):
    best = np.argmax(scores[:, 0])
    print(f"  {title} at {INFLATIONS[best]}", scores[best].round(3), f"best B-cubed F {scores[:, 1].max():.3f}")


def beside_profiles(folder):
    table, column = labelled_table("scope", folder)
    sequences, labels = duckdb.read_csv(table, quotechar="").select(f'Sequence, "{column}"').fetchnumpy().values()
    fasta, hits, edges = write_fasta(folder / "in.fasta", dict(enumerate(sequences))), folder / "hits", folder / "e.abc"
    search = run("mmseqs", "easy-search", fasta, fasta, hits, folder / "tmp", *SEARCH)[1]
    weights = duckdb.read_csv(hits, header=False).filter("column00 <> column01")
    weights.select("column00, column01, -log10(greatest(column10, 1e-181))").write_csv(
        str(edges), sep="\t", header=False
    )
    label, scores, seconds = np.unique(labels, return_inverse=True)[1], [], []
    for inflation in INFLATIONS:
        seconds.append(search + mcl(edges, inflation)[1])
        scores.append(agreement(label, read_clusters(edges.with_suffix(".mcl"), len(label))))
    show_best("MMseqs2 with three profile rounds, MCL", np.array(scores))
    ours = run(*BUILD, fasta, "--db", folder / "scope.duckdb")[1]
    print(f"  CPU seconds: MMseqs2 and MCL {min(seconds):.1f}, protclust build {ours:.1f}, {min(seconds) / ours:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--profiles", action="store_true", help="run MMseqs2 too, which takes minutes")
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    for name in ("pfam", "supfam", "orthobench", "scope"):
        each = labelled(name, options.work)
        print(name, len(each.label), each.scores(refined.odds(each.merges), "superfamily").round(3))
        show_best("MCL", mcl_scores(name, options.work))
    if options.profiles:
        with TemporaryDirectory(dir=options.work) as folder:
            beside_profiles(Path(folder))


if __name__ == "__main__":
    main()
