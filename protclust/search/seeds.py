"""Finds the pairs worth aligning: those that share a spaced seed with similar surroundings.

For each shape, seeds are sorted into buckets, and the members of a bucket are compared with each other.
The outcome is one bit for each pair, and depends on the pair's two sequences alone.
"""

from collections.abc import Callable, Iterator

import numpy as np

from protclust.search.kernel import in_threads, kernel
from protclust.search.packing import SPACING, Packed
from protclust.search.scoring import BLOSUM62, LETTERS, PADDING, RESIDUES, UNKNOWN
from protclust.search.simd import count_equal, load, prefetch, set_bits

# Seven residues each, in at most 16, chosen to overlap each other as little as possible.
SHAPES = (
    "110100001010011",
    "1100110100000101",
    "1100001000101011",
    "1110010010011",
    "1010001001000111",
    "1010100100001011",
    "111010100011",
    "1101100010001001",
    "1011000010000111",
    "1010010001001011",
    "1100001101010001",
    "110010100100011",
    "1001100000111001",
    "1110000010100011",
    "1100010010010101",
    "10101000011101",
)
GROUPS = ("LVIM", "C", "A", "G", "ST", "P", "FYW", "EDNQ", "KR", "H")  # Murphy et al. 2000
MIN_MATCHES = 22  # of the 64 residues around a seed, by group
MIN_UNGAPPED_SCORE = 42

_GROUP_OF = np.zeros(LETTERS, np.uint8)
_GROUP_OF[:UNKNOWN] = [next(g for g, group in enumerate(GROUPS) if residue in group) for residue in RESIDUES]
_NO_GROUP = 14
# Padding matches padding, which lets short peptides reach MIN_MATCHES.
_GROUP_OF[[UNKNOWN, PADDING]] = _NO_GROUP, _NO_GROUP + 1

_PARTITION_BITS = 9
_LOW_HALF = np.uint64(0xFFFFFFFF)
_HALF = np.uint64(32)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PAIRS_PER_BATCH = 16384


def candidate_pairs(
    packed: Packed, split: int | None, threads: int, shape_done: Callable[[], None]
) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Batches of pairs (first < second), each with its share of all the pairs.

    With `split`, only pairs of a sequence before that index and one from it on.
    """
    groups = _GROUP_OF[packed.scored]
    # Sequences lie SPACING apart, so each stretch of that many positions has one owner.
    owners = np.searchsorted(packed.starts, np.arange(1, len(groups) // SPACING + 2) * SPACING).astype(np.int32) - 1
    first_column = split or 0
    found = np.zeros((split or len(packed), (len(packed) - first_column + 7) // 8), np.uint8)
    boundary = packed.starts[split] if split else 0

    def scan(shape: str) -> None:
        mask = np.uint64(int(shape.replace("1", "f"), 16))
        seeds, ends = np.empty(len(groups), np.uint64), np.zeros(1 << _PARTITION_BITS, np.int64)
        _partition(groups, mask, ends, seeds, False)
        largest = int(ends.max())
        ends = np.cumsum(ends) - ends
        _partition(groups, mask, ends, seeds, True)
        bucketed, counts = np.empty(largest, np.uint64), np.empty(4 * largest + 2, np.uint32)
        _join(seeds, ends, bucketed, counts, groups, packed.scored, owners, boundary, first_column, found)

    for _ in in_threads(scan, SHAPES, threads):
        shape_done()
    pairs_so_far = np.cumsum([np.bitwise_count(row).sum() for row in found], dtype=np.int64)
    top = 0
    for bottom in np.flatnonzero(np.diff(-(-pairs_so_far // _PAIRS_PER_BATCH), append=-1)) + 1:
        rows, cells = np.nonzero(found[top:bottom])
        cell, bit = np.nonzero(np.unpackbits(found[top + rows, cells][:, None], axis=1, bitorder="little"))
        if len(cell):
            yield top + rows[cell], first_column + 8 * cells[cell] + bit, len(cell) / pairs_so_far[-1]
        top = bottom


@kernel
def _partition(groups: np.ndarray, mask: np.uint64, ends: np.ndarray, seeds: np.ndarray, write: bool) -> None:
    """Count, or write, each seed as its hash and its last position. A partition then fits the cache."""
    window = gaps = np.uint64(0)
    for position in range(len(groups)):
        window = window << np.uint64(4) | np.uint64(groups[position])
        gaps = gaps << np.uint64(4) | np.uint64(groups[position] >= _NO_GROUP)
        if not gaps & mask:
            mixed = (window & mask) * _MIXER
            mixed = (mixed ^ mixed >> _HALF) * _MIXER
            partition = mixed >> np.uint64(64 - _PARTITION_BITS)
            if write:
                seeds[np.uint64(ends[partition])] = mixed << np.uint64(_PARTITION_BITS) & ~_LOW_HALF | np.uint64(
                    position
                )
            ends[partition] += 1


@kernel
def _bucket(seeds: np.ndarray, bucketed: np.ndarray, counts: np.ndarray) -> int:
    """Bring equal seeds together, in order of position, and drop those that are alone. Returns how many stay."""
    bits = 1
    while 1 << bits < 2 * len(seeds):
        bits += 1
    shift = np.uint64(64 - bits)
    for slot in range(1 << bits):
        counts[slot] = 0
    for i in range(len(seeds)):
        counts[seeds[i] >> shift] += 1
    kept = 0
    for slot in range(1 << bits):
        count = counts[slot]
        counts[slot] = kept if count > 1 else len(seeds) - 1  # a lone seed lands past all that stay
        kept += count if count > 1 else 0
    for i in range(len(seeds)):
        bucket = seeds[i] >> shift
        bucketed[counts[bucket]] = seeds[i]
        counts[bucket] += 1
    for i in range(1, kept):  # a bucket may hold a few different seeds
        seed, j = bucketed[i], i
        while j > 0 and bucketed[j - 1] > seed:
            bucketed[j] = bucketed[j - 1]
            j -= 1
        bucketed[j] = seed
    return kept


@kernel
def _join(
    seeds: np.ndarray,
    ends: np.ndarray,
    bucketed: np.ndarray,
    counts: np.ndarray,
    groups: np.ndarray,
    scored: np.ndarray,
    owners: np.ndarray,
    boundary: int,
    first_column: int,
    found: np.ndarray,
) -> None:
    passed = np.empty(len(bucketed), np.uint32)
    for partition in range(len(ends)):
        kept = _bucket(seeds[ends[partition - 1] if partition else 0 : ends[partition]], bucketed, counts)
        run_start = run_end = 0
        for i in range(kept):
            ahead = np.int64(bucketed[min(i + 12, kept - 1)] & _LOW_HALF)
            prefetch(groups, ahead - 38)
            prefetch(groups, ahead + 25)
            position = np.int64(bucketed[i] & _LOW_HALF)
            if i == 0 or (bucketed[i] ^ bucketed[i - 1]) >> _HALF:
                run_start = run_end = i
            partners_end = run_end
            if position < boundary or not boundary:
                run_end = i + 1
            if position < boundary or partners_end == run_start:
                continue
            surroundings = load(groups, position - 38)
            passing = np.uint64(0)
            for j in range(np.uint64(run_start), np.uint64(partners_end)):
                other = np.int64(bucketed[j] & _LOW_HALF)
                passed[passing] = other
                passing += np.uint64(count_equal(surroundings, load(groups, other - 38)) >= MIN_MATCHES)
            second = owners[position // SPACING]
            cell, bit = np.uint64((second - first_column) >> 3), 1 << ((second - first_column) & 7)
            for j in range(passing):
                first = np.uint32(owners[passed[j] // np.uint32(SPACING)])
                if found[first, cell] & bit or first == second:
                    continue
                score = best = 0
                for step in range(-54, 42):
                    pair = BLOSUM62[scored[np.uint64(position + step)], scored[np.uint64(passed[j] + step)]]
                    score = max(score + pair, 0)
                    best = max(best, score)
                if best >= MIN_UNGAPPED_SCORE:
                    set_bits(found, first * found.shape[1] + np.int64(cell), bit)
