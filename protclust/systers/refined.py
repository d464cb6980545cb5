"""Refined families: a superfamily's merges, undone where the two sides are unlikely to share a function.

docs/families.md gives the reasons, and tests/benchmarks/fit_families.py fits the weights.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.systers.merges import Merges

SURE_SIMILARITY = 0.45  # about 55% identity. Closer sides are one family, and their profiles are not compared.
LINEAGE_SIMILARITY = 0.15  # about 30% identity
CHANCE_SIGNATURE, USUAL_SIGNATURE = 0.01, 0.085  # at the second, a function is as often kept as not
# Close relatives align end to end. Sides this alike that both align over less share a domain, and no more.
CLOSE_IDENTITY, MIN_CLOSE_COVERAGE = 0.45, 0.62

# The log odds that a merge makes the families better.
WEIGHTS = {
    "constant": -3.32,
    "signature": 2.26,
    "signature_by_size": 0.61,
    "kept": 6.6,
    "gaps": -15.9,
    "larger_side": 0.29,
    "variety": 1.0,
    "rivals": -0.38,
    "rivals_by_size": -0.14,
}


def odds(merges: Merges) -> np.ndarray:
    return np.sum([WEIGHTS[name] * values for name, values in features(merges).items()], axis=0)


def features(merges: Merges) -> dict[str, np.ndarray]:
    profiles, sequences = merges.profiles, merges.sums(np.ones(merges.leaves))
    length = np.exp(merges.sums(np.log(merges.lengths)).sum(axis=1) / sequences.sum(axis=1))
    signature = np.log((profiles["signature"] + CHANCE_SIGNATURE) / USUAL_SIGNATURE)
    variety, rivals = _entropies(merges, sequences)
    return {
        "constant": np.ones(len(sequences)),
        "signature": signature,
        # What many sequences conserve is surer than what a straggler has.
        "signature_by_size": signature * np.log(sequences.min(axis=1)),
        "kept": profiles["kept"] - _shortness(length),
        "gaps": profiles["gaps"],
        "larger_side": np.log(sequences.max(axis=1)),
        # A side that is varied already has a function that tolerates change.
        "variety": variety.max(axis=1),
        # Where many lineages live side by side, functions change easily, and two full ones are likely paralogues.
        "rivals": rivals,
        "rivals_by_size": rivals * np.log(merges.sums(merges.entries).min(axis=1)),
    }


def _entropies(merges: Merges, sequences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The entropy of the lineages on each side of a merge, and in its superfamily."""
    lineage, superfamily = merges.clusters(merges.similarity >= LINEAGE_SIMILARITY), merges.clusters()
    log_lineage, size = np.log(np.bincount(lineage)[lineage]), np.bincount(superfamily)[superfamily]
    sides = np.log(sequences) - merges.sums(log_lineage) / sequences
    whole = np.bincount(superfamily, (np.log(size) - log_lineage) / size)
    return sides.clip(0), whole[superfamily[merges.hosts]]


def _shortness(length: np.ndarray) -> np.ndarray:
    """The further identity that short proteins need for the same conclusion (Rost 1999)."""
    length = length.clip(12, 450)
    return np.minimum(4.8 * length ** (-0.32 * (1 + np.exp(-length / 1000))) - 0.195, 0.5)


def families(merges: Merges, log_odds: np.ndarray) -> np.ndarray:
    """Each leaf's family: the cut through the tree that is expected to put the most pairs of entries right."""
    profiles = merges.profiles
    allowed = (profiles["identity"] < CLOSE_IDENTITY) | (profiles["higher_coverage"] >= MIN_CLOSE_COVERAGE)
    kept = np.zeros(len(log_odds) + 1, bool)
    gain = np.where(merges.similarity >= SURE_SIMILARITY, 1, np.round(np.tanh(log_odds / 2), 6))
    _best_cut(gain * merges.sums(merges.entries).prod(axis=1), allowed, merges.children, np.zeros((2, len(kept))), kept)
    return merges.clusters(kept[:-1])


@kernel
def _best_cut(gain: np.ndarray, allowed: np.ndarray, children: np.ndarray, work: np.ndarray, kept: np.ndarray) -> None:
    """The last element of `work` and `kept` stands for any leaf."""
    whole, best = work[0], work[1]
    for merge in range(len(gain)):
        a, b = children[merge, 0], children[merge, 1]
        whole[merge], best[merge] = whole[a] + whole[b] + gain[merge], best[a] + best[b]
        if allowed[merge] and whole[merge] > best[merge]:
            best[merge], kept[merge] = whole[merge], True
    for merge in range(len(gain) - 1, -1, -1):
        if kept[merge]:
            kept[children[merge, 0]] = kept[children[merge, 1]] = True
