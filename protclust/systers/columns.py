"""Kernels on the columns of profiles. A column holds each amino acid's share of a group, in parts of `FULL`.

The shares fall short of `FULL` where members have a gap, or a masked repeat.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.search.scoring import UNKNOWN

FULL, WHOLE_SHARE = 255, 256
AMINO_ACIDS = UNKNOWN
_GOLDEN_STEP = 159  # spreads successive numbers evenly over a share


@kernel
def write_consensus(columns: np.ndarray, letters: np.ndarray, occupancy: np.ndarray, conservation: np.ndarray) -> None:
    """For each column, its commonest amino acid, the members that have it, and the chance that two of them agree."""
    for i in range(len(columns)):
        total = squares = top = np.int32(0)
        for a in range(AMINO_ACIDS):
            share = np.int32(columns[i, a])
            total, squares = np.int32(total + share), np.int32(squares + share * share)
            top = max(top, np.int32(share * 32 + a))
        letters[i] = top & 31 if total else UNKNOWN
        occupancy[i], conservation[i] = total / FULL, squares / (total * total) if total else 0


@kernel
def blend(columns: np.ndarray, spans: np.ndarray, partners: np.ndarray, shares: np.ndarray, seeds: np.ndarray) -> None:
    """Mix each guest into its host's columns, for its share of `WHOLE_SHARE`.

    `seeds` vary the point at which a column rounds. If it were always a half, small values would never fade.
    """
    offset = 0
    for pair in range(len(spans)):
        host, host_length, guest, share = spans[pair, 0], spans[pair, 1], spans[pair, 2], shares[pair]
        for i in range(host_length):
            j = partners[offset + i] - 1
            own, other, taken = columns[host + i], columns[guest + max(j, 0)], share * (j >= 0)
            rounding = (seeds[pair] + i) * _GOLDEN_STEP % WHOLE_SHARE
            for a in range(AMINO_ACIDS):
                own[a] = (own[a] * (WHOLE_SHARE - share) + other[a] * taken + rounding) // WHOLE_SHARE
        offset += host_length
