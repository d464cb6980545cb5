"""Estimates the scores among the many sequences that align to one, hundreds of times as fast as aligning them.

Each is written in the columns of that one, the frame. Two such rows are scored as they stand, without new gaps.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.search.align import align_profiles, aligned_partners
from protclust.search.bands import profile_sizes
from protclust.search.packing import Packed
from protclust.search.scoring import BACKGROUND, BLOSUM62, LETTERS, PADDING, PADDING_SCORE, UNGAPPED_LAMBDA, UNKNOWN
from protclust.search.simd import LANES, WIDE, add, aligned_empty, larger, load_widened, splat, store

_GAP = PADDING
_SCORES = BLOSUM62.copy()
_SCORES[_GAP, :] = _SCORES[:, _GAP] = -2
_SCORES[_GAP, _GAP] = 0
_FLOOR = -(1 << 15)  # stands for 0, so that saturation restarts a local score
_CELLS_PER_BATCH = 500_000
MAX_GUESTS = 1 << 16  # they are numbered in 16 bits

_PROFILED_GUESTS = 64
_MAX_WEIGHT, _PSEUDOCOUNTS = 15, 8  # what a column's residues count for at most, and what BLOSUM62 counts for
_MUTATIONS = BACKGROUND * np.exp(UNGAPPED_LAMBDA * BLOSUM62[:UNKNOWN, :UNKNOWN])
_MUTATIONS /= _MUTATIONS.sum(axis=1, keepdims=True)


def likely_best(packed: Packed, frame: int, guests: np.ndarray, owners: np.ndarray, keep: int) -> np.ndarray:
    """For each of `guests[owners]`, the `keep` other guests with the best estimates, as `estimate << 32 | guest`.

    The first guests shape the frame's profile, so they should be a random sample.
    """
    length = packed.lengths[frame]
    profile = _profile(packed, frame, guests[:_PROFILED_GUESTS])
    rows = np.empty((len(guests), length), np.uint8)
    step = _CELLS_PER_BATCH // length + 1
    for first in range(0, len(guests), step):
        batch = guests[first : first + step]
        partners = np.zeros((len(batch), length), np.int32)
        origins, frames = np.full(len(batch), WIDE), np.full(len(batch), frame)
        align_profiles(profile, origins, packed, frames, packed, batch, 0, partners.ravel())
        _write_rows(partners, packed.scored, packed.starts[batch], packed.lengths[batch], rows[first:])
    keep = min(keep, len(guests))
    best, table = np.empty((len(owners), keep), np.int64), aligned_empty(length * LETTERS * WIDE, np.int8)
    ranked = np.empty((WIDE, len(guests)), np.uint32)
    for first in range(0, len(owners), WIDE):
        block = owners[first : first + WIDE]
        _estimate(rows, block, table, ranked)
        ranked[np.arange(len(block)), block] &= 0xFFFF
        ranked[: len(block)].partition(-keep)
        top = ranked[: len(block), -keep:].astype(np.int64)
        best[first : first + WIDE] = top >> 16 << 32 | guests[top & 0xFFFF]
    return best


def _profile(packed: Packed, frame: int, guests: np.ndarray) -> np.ndarray:
    """Log-odds scores, as in PSI-BLAST. Remote guests agree better on their columns with these than with BLOSUM62."""
    members, length = np.append(frame, guests), packed.lengths[frame]
    partners = aligned_partners(packed, np.full(len(members), frame), members).reshape(-1, length)
    letters = packed.scored[packed.starts[members, None] + partners - 1]  # no partner gives padding
    counts = (letters[:, :, None] == np.arange(UNKNOWN)).sum(axis=0) + 1e-3 * BACKGROUND
    totals = counts.sum(axis=1, keepdims=True)
    seen, weight = counts / totals, np.clip(totals - 1, 0, _MAX_WEIGHT)
    expected = (weight * seen + _PSEUDOCOUNTS * np.einsum("ca,ab->cb", seen, _MUTATIONS)) / (weight + _PSEUDOCOUNTS)
    profile = np.full(profile_sizes(length), PADDING_SCORE, np.int8)
    by_letter = profile[WIDE:].reshape(LETTERS, -1)[:, :length]
    by_letter[:UNKNOWN], by_letter[UNKNOWN] = np.round(np.log(expected / BACKGROUND) / UNGAPPED_LAMBDA).T, -1
    return profile


@kernel
def _write_rows(
    partners: np.ndarray, scored: np.ndarray, starts: np.ndarray, lengths: np.ndarray, rows: np.ndarray
) -> None:
    """Beyond its alignment, a sequence goes on without gaps: it may well match its own relatives there."""
    for guest in range(len(partners)):
        places, row = partners[guest], rows[guest]
        first, last = 0, len(row) - 1
        while first < last and not places[first]:
            first += 1
        while last > first and not places[last]:
            last -= 1
        for column in range(len(row)):
            nearest = min(max(column, first), last)
            place = places[nearest] + column - nearest
            row[column] = scored[starts[guest] + place - 1] if 0 < place <= lengths[guest] else _GAP


@kernel
def _estimate(rows: np.ndarray, owners: np.ndarray, table: np.ndarray, ranked: np.ndarray) -> None:
    """`ranked[k, guest]` gets `score << 16 | guest`, for the best stretch of that row against row `owners[k]`."""
    for column in range(rows.shape[1]):
        for k in range(len(owners)):
            scores, cells = _SCORES[rows[owners[k], column]], table[column * LETTERS * WIDE + k :]
            for letter in range(LETTERS):
                cells[letter * WIDE] = scores[letter]
    out = np.empty(WIDE * LANES, np.int16)
    floor = splat(out, _FLOOR)
    for first in range(0, len(rows), LANES):
        count = min(LANES, len(rows) - first)
        for guest in range(0, count, 2):  # two at once, so that neither waits for its sums
            one, other = rows[first + guest], rows[first + min(guest + 1, count - 1)]
            a = b = c = d = best_a = best_b = best_c = best_d = floor
            for column in range(len(one)):
                mine, theirs = (column * LETTERS + one[column]) * WIDE, (column * LETTERS + other[column]) * WIDE
                a, b = add(a, load_widened(table, mine, floor)), add(b, load_widened(table, mine + LANES, floor))
                c, d = add(c, load_widened(table, theirs, floor)), add(d, load_widened(table, theirs + LANES, floor))
                best_a, best_b = larger(best_a, a), larger(best_b, b)
                best_c, best_d = larger(best_c, c), larger(best_d, d)
            for part, best in enumerate((best_a, best_b, best_c, best_d)):
                store(out, guest * WIDE + part * LANES, best)
        for k in range(len(owners)):
            for guest in range(count):
                ranked[k, np.uint64(first + guest)] = out[guest * WIDE + k] - _FLOOR << 16 | first + guest
