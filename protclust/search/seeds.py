"""What makes a pair worth aligning: a shared spaced seed with similar surroundings.

The outcome is one bit for each pair, and depends on the pair's two sequences alone.
"""

from typing import NamedTuple, Self

import numpy as np

from protclust.kernel import kernel
from protclust.search.packing import SPACING, Packed
from protclust.search.scoring import BLOSUM62, LETTERS, PADDING, UNKNOWN, encode, length_handicaps
from protclust.search.simd import (
    LANES,
    WIDE,
    both,
    count_equal,
    larger,
    load,
    prefetch,
    set_bits,
    smaller,
    splat,
    store,
    subtract,
)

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
# Two short sequences offer few seeds, so they get shapes of five residues too.
SHORT_SHAPES = ("1101011", "110010011", "1010000111", "11000101001")
SHORT_LENGTH = 150
GROUPS = ("LVIM", "EDNQ", "C", "A", "G", "ST", "P", "FYW", "KR", "H")  # Murphy et al. 2000; the two common ones first
MAX_COMMON = 5  # seeds with more residues of the common groups are 3% of all, but a quarter of the chance hits

# Of the 64 residues around a seed: those of one group, and those plus the identical ones.
MIN_SIMILAR = 22
MIN_SIMILAR_PLUS_IDENTICAL = 35
MIN_UNGAPPED_SCORE = 43
# Most seeds that pass are in close pairs, which the first shapes have found. So later shapes leave out the most alike,
# unless the seed ends in K or R: differences at regular steps may defeat any few shapes.
MAX_SIMILAR, THINNED_SHAPES, NEVER_THINNED = 40, SHAPES[3:], "KR"

# Here a residue is one byte: its group in the low half, and its place in the group in the high half.
# Padding matches padding, which lets short peptides pass.
_NO_GROUP = 14
_BYTE_OF = np.zeros(LETTERS, np.uint8)
_BYTE_OF[[UNKNOWN, PADDING]] = _NO_GROUP, _NO_GROUP + 1
for _group, _members in enumerate(GROUPS):
    _BYTE_OF[encode(_members)] = _group + 16 * np.arange(len(_members))
_SCORES = np.zeros((64, 64), np.int8)
_SCORES[np.ix_(_BYTE_OF, _BYTE_OF)] = BLOSUM62

WEIGHT = 7
KEYS = len(GROUPS) ** WEIGHT  # a seed's key is its groups, read as a number
BEHIND = 38  # where the surroundings begin, counted back from a seed's last residue
_OVERHANG = 8  # of an ungapped extension, on each side of the surroundings
_EXTENDED, _ZERO = WIDE + 2 * _OVERHANG, 1 << 14
HALF, LOW_HALF, _STRETCH = np.uint64(32), np.uint64(0xFFFFFFFF), np.uint64(SPACING)


class Pairing(NamedTuple):
    """All the sequences with each other or, if `first_column` is not 0, those before that index with the rest."""

    letters: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray
    owners: np.ndarray  # sequences lie SPACING apart, so each stretch of that many positions has one owner
    handicaps: np.ndarray
    groups: np.ndarray  # two sequences of one group are no pair. A group's members come one after another.
    is_grouped: bool  # or else each is a group of its own
    first_column: int
    found: np.ndarray  # the bit of a pair is in the row of its first sequence

    @classmethod
    def of(cls, packed: Packed, members: np.ndarray, split: int | None, groups: np.ndarray | None) -> Self:
        (starts, letters), lengths = packed.laid_out(packed.scored, members), packed.lengths[members]
        _translate(letters)
        owners = np.searchsorted(starts, np.arange(1, len(letters) // SPACING + 2) * SPACING).astype(np.int32) - 1
        found = np.zeros((split or len(members), 8 * -(-(len(members) - (split or 0)) // 64)), np.uint8)
        handicaps = length_handicaps(lengths).astype(np.int8)
        labels = (np.arange(len(members)) if groups is None else groups).astype(np.int32)
        return cls(letters, starts, lengths, owners, handicaps, labels, groups is not None, split or 0, found)

    def chunks(self, members: np.ndarray, size: int) -> tuple[np.ndarray, int]:
        """Where runs of about `size` positions begin and the last ends, and the room that listing one's seeds takes."""
        edges = np.append(members[np.diff(self.starts[members] // size, prepend=-1) > 0], members[-1] + 1)
        return edges, int(np.diff(np.append(self.starts, len(self.letters))[edges]).max()) + WIDE


class Shape(NamedTuple):
    offsets: np.ndarray  # back from the seed's last residue. A light shape repeats that one.
    max_common: int
    max_length: int
    max_similar: np.ndarray  # by the seed's last letter

    @classmethod
    def of(cls, pattern: str) -> Self:
        offsets = [offset for offset, mark in enumerate(reversed(pattern)) if mark == "1"]
        padded = np.array(offsets + [0] * (WEIGHT - len(offsets)))
        limits = (WEIGHT, SHORT_LENGTH) if pattern in SHORT_SHAPES else (MAX_COMMON, 2**31)
        max_similar = np.full(len(_SCORES), MAX_SIMILAR if pattern in THINNED_SHAPES else WIDE)
        max_similar[_BYTE_OF[encode(NEVER_THINNED)]] = WIDE
        return cls(padded, *limits, max_similar)


@kernel
def _translate(letters: np.ndarray) -> None:
    for i in range(len(letters)):
        letters[i] = _BYTE_OF[letters[i]]


@kernel
def list_seeds(pairing: Pairing, shape: Shape, first: int, end: int, keys: np.ndarray, positions: np.ndarray) -> int:
    """Write the key and last position of each seed of these sequences, and return their number."""
    letters, count, max_common = pairing.letters, np.uint64(0), np.uint8(shape.max_common)
    a, b, c, d, e, f, g = shape.offsets
    for sequence in range(first, end):
        start, length = pairing.starts[sequence], pairing.lengths[sequence]
        if length > shape.max_length:
            continue
        listed = count
        for i in range(np.uint64(-(-length // WIDE) * WIDE)):  # whole vectors; the rest lies in the padding
            key, common, highest = np.uint32(0), np.uint8(0), np.uint8(0)
            for offset in (a, b, c, d, e, f, g):
                group = np.uint8(letters[np.uint64(start - offset) + i] & 15)
                key = np.uint32(key * np.uint32(len(GROUPS)) + group)
                common, highest = np.uint8(common + (group < 2)), max(highest, group)
            keys[listed + i] = key if (highest < _NO_GROUP) & (common <= max_common) else np.uint32(KEYS)
        for i in range(np.uint64(length)):
            key = keys[listed + i]
            keys[count], positions[count] = key, np.uint64(start) + i
            count += np.uint64(key < KEYS)
    return np.int64(count)  # type: ignore[return-value]


@kernel
def confirm(pairing: Pairing, hits: np.ndarray) -> None:
    """Set the bits of those `hits` (two positions each, the lower first) that extend well. Uses `hits` up."""
    letters, owners, found, handicaps = pairing.letters, pairing.owners, pairing.found, pairing.handicaps
    groups = pairing.groups
    low_halves, kept = splat(letters, 15), np.uint64(0)
    for hit in hits:
        one, other = load(letters, np.int64(hit >> HALF) - BEHIND), load(letters, np.int64(hit & LOW_HALF) - BEHIND)
        alike = count_equal(both(one, low_halves), both(other, low_halves)) + count_equal(one, other)
        hits[kept] = hit
        kept += np.uint64(alike >= MIN_SIMILAR_PLUS_IDENTICAL)
    # Each step is a loop of its own, without branches, so that its look-ups overlap.
    for hit in hits[:kept]:
        prefetch(owners, (hit >> HALF) // _STRETCH)
        prefetch(owners, (hit & LOW_HALF) // _STRETCH)
    pairs = np.empty((3, kept), np.int64)
    bits, alone, needed, left = pairs[0], pairs[1], pairs[2], np.uint64(0)
    for k in range(kept):
        first, second = owners[(hits[k] >> HALF) // _STRETCH], owners[(hits[k] & LOW_HALF) // _STRETCH]
        bits[k] = 8 * first * found.shape[1] + second - pairing.first_column
        alone[k] = groups[np.uint32(first)] == groups[np.uint32(second)] if pairing.is_grouped else first == second
        needed[k] = MIN_UNGAPPED_SCORE + handicaps[np.uint32(first)] + handicaps[np.uint32(second)]
    for k in range(kept):
        prefetch(found, bits[k] >> 3)
    flat = found.reshape(-1)
    for k in range(kept):
        hits[left], bits[left], needed[left] = hits[k], bits[k], needed[k]
        left += np.uint64(1 - (flat[np.uint64(bits[k] >> 3)] >> (bits[k] & 7) & 1 | alone[k]))
    for hit in hits[:left]:
        for position in (np.int64(hit >> HALF), np.int64(hit & LOW_HALF)):
            prefetch(letters, position - BEHIND - _OVERHANG)
            prefetch(letters, position - BEHIND - _OVERHANG + _EXTENDED - 1)
    scores = np.empty(_EXTENDED * LANES, np.int16)
    for batch in range(0, np.int64(left), LANES):
        some = hits[batch : min(batch + LANES, np.int64(left))]
        _extend(letters, some, scores)
        for k in range(len(some)):
            if scores[k] >= needed[batch + k]:
                set_bits(found, bits[batch + k] >> 3, 1 << (bits[batch + k] & 7))


@kernel
def _extend(letters: np.ndarray, hits: np.ndarray, sums: np.ndarray) -> None:
    """`sums` ends up starting with the best ungapped score around each of up to `LANES` hits."""
    for k in range(len(hits)):
        one, other = np.int64(hits[k] >> HALF) - BEHIND - _OVERHANG, np.int64(hits[k] & LOW_HALF) - BEHIND - _OVERHANG
        total = _ZERO
        for step in range(_EXTENDED):
            total += _SCORES[letters[np.uint64(one + step)], letters[np.uint64(other + step)]]
            sums[np.uint64(step * LANES + k)] = total
    lowest, best = splat(sums, _ZERO), splat(sums, 0)
    for step in range(_EXTENDED):
        lowest = smaller(lowest, load(sums, step * LANES))
        best = larger(best, subtract(load(sums, step * LANES), lowest))
    store(sums, 0, best)
