"""Brings equal seeds together when one set is small: that is indexed, and the other streams past it."""

import numpy as np

from protclust.kernel import kernel
from protclust.search.seeds import BEHIND, HALF, KEYS, MIN_SIMILAR, Pairing, Shape, confirm, list_seeds
from protclust.search.simd import WIDE, both, count_bits, count_equal, load, prefetch, splat

_CHUNK = 1 << 12  # positions that are streamed at once
_ONE, _AHEAD = np.uint64(1), np.uint64(24)


def join(pairing: Pairing, shape: Shape, indexed: np.ndarray, streamed: np.ndarray) -> None:
    """Each side is a run of the pairing's sequences."""
    seeds = np.empty((2, pairing.lengths[indexed].sum() + WIDE), np.uint32)
    count = list_seeds(pairing, shape, indexed[0], indexed[-1] + 1, seeds[0], seeds[1])
    chunks, room = pairing.chunks(streamed, _CHUNK)
    _stream(pairing, shape, chunks, np.empty((4, room), np.uint32), *_index(seeds[0, :count], seeds[1, :count]))


def _index(keys: np.ndarray, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A bit for each key that occurs; the bits set before each word; where each key's positions start; those."""
    ordered = np.sort(keys.astype(np.uint64) << HALF | positions)
    present, before = np.zeros(KEYS // 64 + 1, np.uint64), np.zeros(KEYS // 64 + 1, np.uint32)
    edges = np.empty(len(keys) + 1, np.uint32)
    _mark_keys(ordered, present, before, edges)
    return present, before, edges, ordered.astype(np.uint32)


@kernel
def _mark_keys(ordered: np.ndarray, present: np.ndarray, before: np.ndarray, edges: np.ndarray) -> None:
    distinct, previous = 0, np.uint64(KEYS)
    for i in range(len(ordered)):
        key = ordered[i] >> HALF
        if not present[key >> np.uint64(6)]:
            before[key >> np.uint64(6)] = distinct
        present[key >> np.uint64(6)] |= _ONE << (key & np.uint64(63))
        edges[distinct] = i
        distinct += key != previous
        previous = key
    edges[distinct] = len(ordered)


@kernel
def _stream(
    pairing: Pairing,
    shape: Shape,
    chunks: np.ndarray,
    scratch: np.ndarray,
    present: np.ndarray,
    before: np.ndarray,
    edges: np.ndarray,
    indexed: np.ndarray,
) -> None:
    """Each step is a loop of its own, without branches, so that its look-ups overlap."""
    keys, positions, ends, others = scratch[0], scratch[1], scratch[2], scratch[3]
    letters, hits = pairing.letters, np.empty(len(keys), np.uint64)
    low_halves, two_sets = splat(letters, 15), pairing.first_column > 0
    for chunk in range(len(chunks) - 1):
        left = np.uint64(0)
        for i in range(np.uint64(list_seeds(pairing, shape, chunks[chunk], chunks[chunk + 1], keys, positions))):
            key = np.uint64(keys[i])
            keys[left], positions[left] = key, positions[i]
            left += present[key >> np.uint64(6)] >> (key & np.uint64(63)) & _ONE
        for i in range(left):
            word, bit = np.uint64(keys[i]) >> np.uint64(6), np.uint64(keys[i]) & np.uint64(63)
            rank = np.uint64(before[word] + count_bits(present[word] & (_ONE << bit) - _ONE))
            keys[i], ends[i] = edges[rank], edges[rank + _ONE]
        while left:  # each round takes one more partner of each seed
            for i in range(left):
                others[i] = indexed[keys[i]]
            kept = passing = np.uint64(0)
            for i in range(left):
                coming = np.int64(others[min(i + _AHEAD, left - _ONE)]) - BEHIND
                prefetch(letters, coming)
                prefetch(letters, coming + WIDE - 1)
                one, other, place, end = positions[i], others[i], keys[i] + np.uint32(1), ends[i]
                mine, theirs = load(letters, np.int64(one) - BEHIND), load(letters, np.int64(other) - BEHIND)
                wanted = two_sets | (other < one)
                hits[passing] = np.uint64(min(one, other)) << HALF | np.uint64(max(one, other))
                similar = count_equal(both(mine, low_halves), both(theirs, low_halves))
                passing += np.uint64(wanted & (similar >= MIN_SIMILAR) & (similar <= shape.max_similar[letters[one]]))
                keys[kept], positions[kept], ends[kept] = place, one, end
                kept += np.uint64(wanted & (place < end))
            if passing:
                confirm(pairing, hits[:passing])
            left = kept
