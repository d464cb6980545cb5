"""Sets aside the sequences that a longer one can stand for: 80% identical over 80% of their length (SYSTERS).

Sequences are taken longest first. Shared words pick a few representatives to try, and an alignment decides.
"""

import numpy as np
import pyarrow as pa

from protclust.kernel import in_threads, kernel
from protclust.progress import Progress
from protclust.search.align import ALIGNMENT, align_packed
from protclust.search.packing import Packed
from protclust.search.simd import prefetch

MIN_LENGTH = 11  # a shorter sequence cannot reach a significant score
MIN_IDENTITY = MIN_COVERAGE = 0.8

_WORD = 6
_STRIDE = 3  # a representative is indexed by every third word, and a sequence looks up all of its own
_MIN_SHARED_WORDS = 0.16  # 80% identity over 80% leaves about a fifth of the words intact
_MAX_HASH_BITS = 24
_TRIES = 3
_SEQUENCES_PER_WAVE = 512
_NO_PAIRS = np.empty(0, np.int64)
_FIRST = 1 << 31  # marks a word's first posting, and a word that has none yet
_MAX_POSTINGS = 2000  # read for one word: more than that says little, and would take quadratic time


def find_redundancy(
    packed: Packed, threads: int, progress: Progress, known_misses: np.ndarray = _NO_PAIRS
) -> tuple[pa.Table, pa.Table]:
    """For sequences sorted longest first: each one's representative, with its alignment there as the target.

    Also returns the pairs that were tried and missed the rule, as `longer << 32 | shorter`. Given back as
    `known_misses`, sorted, they are not aligned again.
    """
    misses, known_misses = [_NO_PAIRS], np.append(known_misses, -1)
    index = _WordIndex(packed, threads)
    everyone = np.arange(len(packed))
    representative, alignment = everyone.copy(), np.zeros(len(packed), ALIGNMENT)

    def matches(members: np.ndarray, earliest: int, tries: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pairs that meet the rule, each member's best first."""
        longer, shorter = index.candidates(members, earliest, tries)
        pairs = longer << 32 | shorter
        untried = known_misses[np.searchsorted(known_misses[:-1], pairs)] != pairs
        aligned = np.zeros(len(pairs), ALIGNMENT)
        aligned[untried] = align_packed(packed, longer[untried], shorter[untried], threads=threads)
        coverage = (aligned["target_end"] - aligned["target_start"] + 1) / packed.lengths[shorter]
        order = np.lexsort((longer, -aligned["bitscore"], shorter))
        passed = (aligned["identity"] >= np.float32(MIN_IDENTITY)) & (coverage >= MIN_COVERAGE)
        misses.append(pairs[~passed])
        order = order[passed[order]]
        return longer[order], shorter[order], aligned[order]

    long_enough = everyone[packed.lengths >= MIN_LENGTH]
    for first in range(0, len(long_enough), _SEQUENCES_PER_WAVE):
        wave = long_enough[first : first + _SEQUENCES_PER_WAVE]
        longer, shorter, aligned = matches(wave, 0, _TRIES)
        redundant, best = np.unique(shorter, return_index=True)
        representative[redundant], alignment[redundant] = longer[best], aligned[best]
        # The rest may still be redundant among themselves, which has to be settled in order.
        rest = wave[representative[wave] == wave]
        index.add(rest)
        longer, shorter, aligned = matches(rest, first, len(rest))
        for k, (candidate, member) in enumerate(zip(longer.tolist(), shorter.tolist(), strict=True)):
            if representative[member] == member and representative[candidate] == candidate:
                representative[member], alignment[member] = candidate, aligned[k]
        if len(redundant := rest[representative[rest] != rest]):
            last_added = rest[rest >= redundant[0]]
            index.withdraw(last_added, keep=last_added[representative[last_added] == last_added])
        progress.advance(len(wave))
    columns = {name: alignment[name] for name in ALIGNMENT.names or ()}
    found = pa.table({"seq_id": everyone.astype(np.int32), "rep_id": representative.astype(np.int32), **columns})
    return found, pa.table({"pair": np.concatenate(misses)})


class _WordIndex:
    """For each hashed word, the representatives that hold it, oldest first."""

    def __init__(self, packed: Packed, threads: int) -> None:
        self.arrays = packed.residues, packed.starts, packed.lengths
        self.threads = threads
        self.bits = min((len(packed.residues) // _STRIDE).bit_length(), _MAX_HASH_BITS)
        self.slots = np.zeros(1 << self.bits, np.uint32)  # where each word's postings end
        self.postings = np.empty(0, np.uint32)
        self._post(np.arange(len(packed)), 0)
        self.postings = np.empty(_make_room(self.slots) + 1, np.uint32)

    def _post(self, members: np.ndarray, change: int) -> None:
        _post_words(*self.arrays, members, self.bits, self.slots, self.postings, change)

    def add(self, members: np.ndarray) -> None:
        self._post(members, 1)

    def withdraw(self, last_added: np.ndarray, keep: np.ndarray) -> None:
        self._post(last_added, -1)
        self._post(keep, 1)

    def candidates(self, members: np.ndarray, earliest: int, tries: int) -> np.ndarray:
        """Pairs (longer, member): for each member, the `tries` that share most words, from index `earliest` on."""

        def look_up(part: np.ndarray) -> np.ndarray:
            pairs = np.empty((2, len(part) * tries), np.int64)
            counts, touched = np.zeros((2, len(self.arrays[1]) + 1), np.int32)
            index = self.bits, self.slots, self.postings
            return pairs[:, : _look_up(*self.arrays, part, *index, earliest, tries, counts, touched, pairs)]

        return np.hstack(list(in_threads(look_up, np.array_split(members, self.threads), self.threads)))


@kernel
def _word_at(residues: np.ndarray, position: int, bits: int) -> np.uint64:
    word = np.uint64(0)
    for i in range(_WORD):
        word = word << np.uint64(8) | np.uint64(residues[np.uint64(position + i)])
    return word * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits)


@kernel
def _post_words(
    residues: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    members: np.ndarray,
    bits: int,
    slots: np.ndarray,
    postings: np.ndarray,
    change: int,
) -> None:
    """A `change` of 1 adds their words, -1 takes back the last added, and 0 only counts them."""
    for member in members:
        for position in range(starts[member], starts[member] + lengths[member] - _WORD + 1, _STRIDE):
            prefetch(slots, np.int64(_word_at(residues, position + 16 * _STRIDE, bits)))
            word = _word_at(residues, position, bits)
            end = slots[word] & ~_FIRST
            if change > 0:
                postings[end] = member | slots[word] & _FIRST
            slots[word] = end + 1 if change >= 0 else end - 1 | postings[end - 1] & _FIRST


@kernel
def _make_room(slots: np.ndarray) -> int:
    """Turn counts into empty lists with that much room, and return the sum."""
    total = 0
    for word in range(len(slots)):
        slots[word], total = total | _FIRST, total + slots[word]
    return total


@kernel
def _look_up(
    residues: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    members: np.ndarray,
    bits: int,
    slots: np.ndarray,
    postings: np.ndarray,
    earliest: int,
    tries: int,
    counts: np.ndarray,
    touched: np.ndarray,
    pairs: np.ndarray,
) -> int:
    found, hashes = 0, np.empty(lengths[0] + 32, np.uint32)
    for member in members:
        words, seen = lengths[member] - _WORD + 1, 0
        for i in range(words + 32):
            hashes[i] = _word_at(residues, starts[member] + i, bits)
        for i in range(words):
            prefetch(slots, np.int64(hashes[np.uint64(i + 32)]))
            prefetch(postings, np.int64(slots[hashes[np.uint64(i + 16)]] & ~_FIRST) - 1)
            posting = end = np.int64(slots[hashes[i]])
            previous, k = np.int64(-1), end
            while posting < _FIRST and k > end - _MAX_POSTINGS:
                k -= 1
                posting = np.int64(postings[np.uint64(k)])
                other = posting & ~_FIRST
                if other < earliest:
                    break
                touched[np.uint64(seen)] = other
                seen += counts[np.uint32(other)] == 0 and other != previous
                counts[np.uint32(other)] += other != previous  # a repeated word counts once
                previous = other
        first, needed = found, int(_MIN_SHARED_WORDS * words / _STRIDE + 0.5)
        for other in touched[:seen]:
            if counts[other] >= needed and other < member:
                place = found
                found += found - first < tries
                while place > first and (counts[pairs[0, place - 1]], other) < (counts[other], pairs[0, place - 1]):
                    if place < found:
                        pairs[0, place] = pairs[0, place - 1]
                    place -= 1
                if place < found:
                    pairs[0, place], pairs[1, found - 1] = other, member
        for other in touched[:seen]:
            counts[other] = 0
    return found
