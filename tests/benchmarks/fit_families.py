"""Fit the weights of refined families, and score them beside MCL.

    python -m tests.benchmarks.fit_families WORK [--all-pairs] [--without FEATURE...]

Each set is scored by a fit on the others. The weights that are printed come from all of them. The first run builds
the databases and runs MCL, in WORK.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from protclust.systers import refined
from tests.benchmarks.labelled_sets import INFLATIONS, Labelled, labelled, mcl_scores

# Toxins' labels go down to sub-subfamilies, which are finer than functions, so they weigh less.
FITTED = {"enzymes": 1, "all kingdoms": 1, "other": 1, "recent": 1, "unseen": 1, "toxins": 0.3}
NEVER_FITTED = ("pfam enzymes", "orthobench", "genes")
JACCARD_WEIGHT = 0.3  # against 1 for B-cubed F, which is less noisy
USUAL_JACCARD = 0.6
RECALL_WEIGHT = (0.95 / 0.8) ** 2  # in F, against 1 for precision, at their usual values
LARGE_STAKE = 5e-4  # beyond this a merge weighs only its square root, or a few families would decide the fit
UNEXPLAINED = 0.1  # the chance of labels that no evidence foretells, such as one EC number for two subunits
RIDGE = 2e-4


@dataclass
class Examples:
    """A set's merges, and what each would add to the scores."""

    set: Labelled
    features: np.ndarray
    stakes: np.ndarray

    def scores(self, weights):
        return self.set.scores(self.features @ weights)


def stakes(each):
    """To first order, what each merge adds to B-cubed F and to Jaccard, if both its sides are whole."""
    sizes = np.bincount(each.label).tolist()
    true_pairs = sum(size * (size - 1) / 2 for size in sizes)
    counts = [Counter() for _ in range(each.merges.leaves)]
    for leaf, label in zip(each.leaf.tolist(), each.label.tolist(), strict=True):
        counts[leaf][label] += 1

    def precision(count):
        return sum(n * n for n in count.values()) / max(count.total(), 1)

    found = []
    for host, guest in zip(each.merges.hosts.tolist(), each.merges.guests.tolist(), strict=True):
        a, b = counts[host], counts[guest]
        counts[host] = a + b
        right = {label: n * a[label] for label, n in b.items()}
        recall = RECALL_WEIGHT * sum(2 * pairs / sizes[label] for label, pairs in right.items())
        bcubed = (recall + precision(counts[host]) - precision(a) - precision(b)) / (2 * len(each.label))
        wrong = a.total() * b.total() - sum(right.values())
        found.append(bcubed + JACCARD_WEIGHT * (sum(right.values()) - USUAL_JACCARD * wrong) / true_pairs)
    return np.where(each.merges.similarity < refined.SURE_SIMILARITY, found, 0)


def fit(sets):
    """A logistic regression in which each merge weighs its stake."""
    features = np.concatenate([each.features for each in sets])
    gains = np.concatenate([each.stakes for each in sets])
    weight = np.concatenate([np.full(len(each.stakes), FITTED[each.set.name]) for each in sets])
    weight = weight * np.minimum(np.abs(gains), np.sqrt(np.abs(gains) * LARGE_STAKE))
    weight /= weight.sum()
    penalty = RIDGE * weight @ (features - weight @ features) ** 2
    signed = (np.sign(gains) * features.T).T

    def loss(weights):
        right = expit(signed @ weights)
        value = penalty @ weights**2 - weight @ np.log(right + UNEXPLAINED)
        return value, 2 * penalty * weights - weight * right * (1 - right) / (right + UNEXPLAINED) @ signed

    return minimize(loss, np.zeros(features.shape[1]), jac=True).x.round(2)


def show(title, scores):
    print(f"{title:<18}", "  ".join(f"{row[0]:.3f} / {row[1]:.3f}" for row in [*scores, np.mean(scores, axis=0)]))


def show_mcl(names, work):
    for inflation, *scores in zip(INFLATIONS, *(mcl_scores(name, work) for name in names), strict=True):
        show(f"MCL {inflation}", scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--all-pairs", action="store_true")
    parser.add_argument("--without", nargs="+", default=[], choices=list(refined.WEIGHTS)[1:])
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    names = [name for name in refined.WEIGHTS if name not in options.without]

    def examples(name):
        each = labelled(name, options.work, options.all_pairs)
        features = refined.features(each.merges)
        return Examples(each, np.column_stack([features[name] for name in names]), stakes(each))

    sets = [examples(name) for name in FITTED]
    weights = fit(sets)
    print(dict(zip(names, weights.tolist(), strict=True)), "\n\nFamilies:", ", ".join([*FITTED, "mean"]))
    show("left out", [each.scores(fit([other for other in sets if other is not each])) for each in sets])
    show("fitted on all", [each.scores(weights) for each in sets])
    show_mcl(FITTED, options.work)

    print("\nFamilies, never fitted:", ", ".join([*NEVER_FITTED, "mean"]))
    show("refined", [examples(name).scores(weights) for name in NEVER_FITTED])
    show_mcl(NEVER_FITTED, options.work)


if __name__ == "__main__":
    main()
