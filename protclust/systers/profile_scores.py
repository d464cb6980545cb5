"""Turns a profile's columns into the scores with which it is aligned."""

import numpy as np

from protclust.kernel import kernel
from protclust.search.composition import REACH
from protclust.search.scoring import BACKGROUND, BLOSUM62, PADDING, PADDING_SCORE, UNGAPPED_LAMBDA, UNKNOWN
from protclust.systers.columns import AMINO_ACIDS, FULL

# BLOSUM62's weight in a column's scores. As in PSI-BLAST, the members weigh the amino acids of a mean column, less one.
PSEUDOCOUNTS = 3.0

# Scores come from tables of integers, which spares a logarithm for each.
_STEP = 16  # to a unit of BLOSUM62
_ONE = 256  # odds of 1
_ODDS = np.round(_ONE * np.exp(UNGAPPED_LAMBDA * BLOSUM62[:AMINO_ACIDS, :AMINO_ACIDS])).astype(np.int32)
_OWN_ODDS = np.round(_ONE / BACKGROUND).astype(np.int32)
_SCORE_OF_ODDS = np.round(_STEP * np.log(np.arange(1, 100 * _ONE) / _ONE) / UNGAPPED_LAMBDA).astype(np.int32)
_USUAL = np.round(FULL * BACKGROUND).astype(np.int32)


@kernel
def write_scores(
    columns: np.ndarray,
    occupancy: np.ndarray,
    conservation: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    origins: np.ndarray,
    strides: np.ndarray,
    out: np.ndarray,
) -> None:
    """`out[origin + letter * stride + i]` scores a letter at column i, less what it gains from the local bias."""
    for i in range(len(out)):
        out[i] = PADDING_SCORE
    odds, excess = np.empty(AMINO_ACIDS, np.int32), np.empty(AMINO_ACIDS, np.int32)
    for profile in range(len(starts)):
        start, length, stride = starts[profile], lengths[profile], strides[profile]
        present = conserved = 1e-9
        for i in range(start, start + length):
            present, conserved = present + occupancy[i], conserved + occupancy[i] * conservation[i]
        variety = present / conserved - 1
        for a in range(AMINO_ACIDS):
            excess[a] = 0
        owed = 0  # the bias that rounding has left for the next column
        for i in range(-REACH, length):
            if i + REACH < length:
                _shift(columns[start + i + REACH], occupancy[start + i + REACH], 1, excess)
            if i > REACH:
                _shift(columns[start + i - REACH - 1], occupancy[start + i - REACH - 1], -1, excess)
            if i < 0:
                continue
            column, share, place = columns[start + i], occupancy[start + i], origins[profile] + i
            if share == 0:  # masked
                for a in range(PADDING):
                    out[np.uint64(place + a * stride)] = -1
                continue
            for b in range(AMINO_ACIDS):
                odds[b] = 0
            for a in range(AMINO_ACIDS):
                if column[a]:
                    for b in range(AMINO_ACIDS):
                        odds[b] += np.int32(column[a]) * _ODDS[a, b]
            borrowed = PSEUDOCOUNTS / (PSEUDOCOUNTS + variety * share)
            theirs, own = np.float32(borrowed / share / FULL), np.float32((1 - borrowed) / share / FULL)
            for a in range(AMINO_ACIDS):
                odds[a] = np.int32(theirs * np.float32(odds[a]) + own * np.float32(column[a] * _OWN_ODDS[a]))
            for a in range(AMINO_ACIDS):
                odds[a] = _SCORE_OF_ODDS[np.uint32(odds[a])]
                owed -= (excess[a] - column[a] + np.int32(share * _USUAL[a])) * odds[a]
            bias = owed // (2 * REACH * FULL)
            owed -= bias * 2 * REACH * FULL
            for a in range(AMINO_ACIDS):
                out[np.uint64(place + a * stride)] = (odds[a] + bias + _STEP // 2) // _STEP
            out[np.uint64(place + UNKNOWN * stride)] = -1


@kernel
def _shift(column: np.ndarray, share: float, sign: int, excess: np.ndarray) -> None:
    """Let a column enter or leave the window, whose `excess` is its amino acids above their usual shares."""
    for a in range(AMINO_ACIDS):
        excess[a] += sign * (column[a] - np.int32(share * _USUAL[a]))
