"""Slow, obvious twins of the search kernels."""

from protclust.search.scoring import BLOSUM62, GAP_EXTEND, GAP_OPEN, encode


def smith_waterman(query, target):
    """The best local score under BLOSUM62 with affine gaps (Gotoh 1982)."""
    scores, target_codes = BLOSUM62.tolist(), encode(target).tolist()
    above, down, best = [0] * (len(target) + 1), [0] * (len(target) + 1), 0
    for residue in encode(query).tolist():
        row, across = [0], 0
        for j, other in enumerate(target_codes, 1):
            down[j] = max(down[j], above[j] - GAP_OPEN) - GAP_EXTEND
            across = max(across, row[-1] - GAP_OPEN) - GAP_EXTEND
            row.append(max(0, above[j - 1] + scores[residue][other], down[j], across))
        above, best = row, max(best, *row)
    return best
