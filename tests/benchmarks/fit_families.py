"""Fit the weights of refined families, by the cross-entropy method.

    python -m tests.benchmarks.fit_families DB:TABLE:COLUMN:JACCARD:BCUBED...

Each argument is a built database, the table that it was built from, the column of labels, and the scores to beat.
The search starts from the current weights, and prints better ones. It leaves out adoption, which moves few entries.
"""

import sys
from dataclasses import dataclass

import duckdb
import numpy as np

from protclust.steps import sql
from protclust.systers import refined
from protclust.systers.merges import Merges
from protclust.systers.stage import average_linkage_merges

ROUNDS, TRIALS, ELITE = 40, 60, 10


@dataclass
class Labelled:
    merges: Merges
    features: np.ndarray
    leaf: np.ndarray
    label: np.ndarray
    to_beat: np.ndarray

    def scores(self, weights):
        cluster = refined.families(self.merges, self.features @ weights)[self.leaf]
        cells, shared = np.unique(cluster << 32 | self.label, return_counts=True)
        found, true = np.bincount(cluster), np.bincount(self.label)
        both, in_found, in_true = ((n * (n - 1)).sum() for n in (shared, found, true))
        precision, recall = ((shared**2 / n).sum() for n in (found[cells >> 32], true[cells & 0xFFFFFFFF]))
        return np.array([both / (in_found + in_true - both), 2 / (1 / precision + 1 / recall) / len(cluster)])


def load(argument):
    database, table, column, *to_beat = argument.split(":")
    connection = duckdb.connect(database, read_only=True)
    connection.execute(sql("systers/leaves"))
    merges = average_linkage_merges(connection)
    leaf, label = (
        connection.execute(
            f"""SELECT leaf, dense_rank() OVER (ORDER BY t."{column}") FROM read_csv(?, quote = '') AS t
            JOIN entries ON entries.accession = t.Entry JOIN redundancy USING (seq_id)
            JOIN leaves ON leaves.seq_id = rep_id WHERE t."{column}" NOT LIKE '%;%'""",
            [table],
        )
        .fetchnumpy()
        .values()
    )
    return Labelled(merges, np.column_stack(list(refined.features(merges).values())), leaf, label, np.double(to_beat))


def main(arguments):
    sets, rng = [load(argument) for argument in arguments], np.random.default_rng(0)
    start = np.array(list(refined.WEIGHTS.values()))
    doubtful = sets[0].features[np.abs(sets[0].features @ start) < 4, 1:]

    def weights(step):
        slopes = step[1:] / doubtful.std(axis=0)
        return (start + np.r_[step[0] - slopes @ doubtful.mean(axis=0), slopes]).round(1)

    def merit(step):
        # Falling short anywhere costs more than a lead gains. Jaccard is the noisier measure.
        lead = np.array([each.scores(weights(step)) - each.to_beat for each in sets]) * [0.4, 1]
        return 4 * np.minimum(lead, 0).sum() + np.minimum(lead, 0.005).sum() + lead[0].sum() - 3e-4 * step @ step

    mean, spread = np.zeros(len(start)), np.full(len(start), 0.4)
    for _ in range(ROUNDS):
        elite = np.array(sorted(rng.normal(mean, spread, (TRIALS, len(start))), key=merit)[-ELITE:])
        mean, spread = elite.mean(axis=0), 0.8 * spread + 0.2 * elite.std(axis=0) + 0.008
    print(dict(zip(refined.WEIGHTS, weights(mean).tolist(), strict=True)))
    for argument, each in zip(arguments, sets, strict=True):
        print(argument, each.scores(weights(mean)).round(3))


if __name__ == "__main__":
    main(sys.argv[1:])
