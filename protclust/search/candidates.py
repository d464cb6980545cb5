"""Brings equal seeds together, to find the pairs worth aligning.

Two large sets are sorted by seed. A small set is indexed instead, and the other streams past it. Both find the same.
"""

import threading
from collections.abc import Callable, Iterator

import numpy as np

from protclust.kernel import in_threads, kernel
from protclust.search.packing import Packed, pairs_of
from protclust.search.seeds import (
    BEHIND,
    HALF,
    KEYS,
    LOW_HALF,
    MIN_SIMILAR,
    SHAPES,
    SHORT_SHAPES,
    Pairing,
    Shape,
    confirm,
    list_seeds,
)
from protclust.search.simd import (
    BLOCK,
    PLANES,
    WIDE,
    agreeing,
    both,
    count_bits,
    count_equal,
    load,
    prefetch,
    splat,
    store_planes,
)

MAX_INDEXED_RESIDUES = 1_500_000  # a larger index leaves the processor's cache
_PAIRS_PER_PART = 2_000_000
_BLOCKS_PER_BATCH = 512
# While seeds are sorted, each takes 32 bits: its key without the partition, and its position within its chunk.
_PARTITION_BITS, _POSITION_BITS = 11, 19
_SORTED_CHUNK, _STREAMED_CHUNK = 1 << 18, 1 << 12
_ONE, _AHEAD = np.uint64(1), np.uint64(24)


def candidate_pairs(
    packed: Packed,
    members: np.ndarray,
    split: int | None,
    threads: int,
    advance: Callable[[float], None],
    patterns: tuple[str, ...] = SHAPES + SHORT_SHAPES,
) -> Iterator[tuple[np.ndarray, float]]:
    """Pairs of `members`, in sorted parts, each with its share of all the pairs.

    With `split`, only pairs of a member before that index and one from it on.
    """
    found = _seeded_bits(Pairing.of(packed, members, split), threads, advance, patterns).view(np.uint64)
    counts = np.zeros(len(found), np.int64)
    _count_rows(found, counts)
    so_far, top = np.cumsum(counts), 0
    for last in np.flatnonzero(np.diff(-(-so_far // _PAIRS_PER_PART), append=-1)).tolist():
        ends = np.empty((2, counts[top : last + 1].sum()), np.int64)
        _list_bits(found[top : last + 1], members[top:], members[split:], ends)
        if ends.size:
            yield np.sort(pairs_of(*ends)), ends.shape[1] / so_far[-1]
        top = last + 1


def _seeded_bits(
    pairing: Pairing, threads: int, advance: Callable[[float], None], patterns: tuple[str, ...]
) -> np.ndarray:
    everyone, lengths, starts = np.arange(len(pairing.lengths)), pairing.lengths, pairing.starts
    sides = np.split(everyone, [pairing.first_column]) if pairing.first_column else [everyone] * 2
    smaller, larger = sorted(sides, key=lambda side: lengths[side].sum())
    indexing = lengths[smaller].sum() <= MAX_INDEXED_RESIDUES or lengths.max() >= _SORTED_CHUNK
    chunks = _chunks(starts, larger, _STREAMED_CHUNK) if indexing else _chunks(starts, everyone, _SORTED_CHUNK)
    room = int(np.diff(np.append(starts, len(pairing.letters))[chunks]).max()) + WIDE
    own = threading.local()  # fresh memory is slow, so each thread keeps its array of seeds

    def join(pattern: str) -> None:
        shape, scratch = Shape.of(pattern), np.empty((4, room), np.uint32)
        if indexing:
            seeds = np.empty((2, lengths[smaller].sum() + WIDE), np.uint32)
            count = list_seeds(pairing, shape, smaller[0], smaller[-1] + 1, seeds[0], seeds[1])
            _stream(pairing, shape, chunks, scratch, *_index(seeds[0, :count], seeds[1, :count]))
        else:
            seeds = vars(own).setdefault("seeds", np.empty(lengths.sum(), np.uint32))
            edges = np.zeros((len(chunks) - 1, (1 << _PARTITION_BITS) + 1), np.uint32)
            _partition(pairing, shape, chunks, scratch, seeds, edges)
            _join_partitions(pairing, shape, seeds, edges.T.copy(), starts[chunks[:-1]])

    for _ in in_threads(join, patterns, threads):
        advance(1 / len(patterns))
    return pairing.found


def _chunks(starts: np.ndarray, members: np.ndarray, size: int) -> np.ndarray:
    """Where runs of sequences with about `size` positions begin, and where the last ends."""
    return np.append(members[np.diff(starts[members] // size, prepend=-1) > 0], members[-1] + 1)


@kernel
def _count_rows(words: np.ndarray, counts: np.ndarray) -> None:
    for row in range(len(words)):
        total = 0
        for column in range(words.shape[1]):
            total += count_bits(words[row, column])
        counts[row] = total


@kernel
def _list_bits(words: np.ndarray, rows: np.ndarray, columns: np.ndarray, ends: np.ndarray) -> None:
    listed = 0
    for row in range(len(words)):
        for column in range(words.shape[1]):
            word = words[row, column]
            while word:
                ends[0, listed], ends[1, listed] = rows[row], columns[64 * column + count_bits(~word & word - _ONE)]
                word, listed = word & word - _ONE, listed + 1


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


@kernel
def _partition(
    pairing: Pairing, shape: Shape, chunks: np.ndarray, scratch: np.ndarray, seeds: np.ndarray, edges: np.ndarray
) -> None:
    """Sort each chunk's seeds by the low bits of their keys. `edges[chunk]` gets where each partition starts."""
    keys, positions, mask, total = scratch[0], scratch[1], np.uint32((1 << _PARTITION_BITS) - 1), 0
    for chunk in range(len(chunks) - 1):
        count = list_seeds(pairing, shape, chunks[chunk], chunks[chunk + 1], keys, positions)
        places, origin = edges[chunk, 1:], pairing.starts[chunks[chunk]]
        edges[chunk, 0] = total
        for i in range(np.uint64(count)):
            places[keys[i] & mask] += 1
        for partition in range(len(places)):
            places[partition], total = total, total + places[partition]
        for i in range(np.uint64(count)):
            home = keys[i] & mask
            seeds[places[home]] = keys[i] >> _PARTITION_BITS << _POSITION_BITS | positions[i] - origin
            places[home] += 1


@kernel
def _join_partitions(pairing: Pairing, shape: Shape, seeds: np.ndarray, edges: np.ndarray, origins: np.ndarray) -> None:
    places, most = np.empty((KEYS >> _PARTITION_BITS) + 1, np.uint32), 0
    for partition in range(len(edges) - 1):
        size = 0
        for chunk in range(len(origins)):
            size += edges[partition + 1, chunk] - edges[partition, chunk]
        most = max(most, size)
    positions, planes = np.empty(most, np.uint32), np.empty((PLANES, most + BLOCK), np.uint64)
    blocks = np.empty((most // BLOCK + 1 + _BLOCKS_PER_BATCH, 2), np.uint64)
    hits = np.empty(BLOCK * len(blocks), np.uint64)
    for partition in range(len(edges) - 1):
        for key in range(len(places)):
            places[key] = 0
        for chunk in range(len(origins)):
            prefetch(seeds, np.int64(edges[partition, min(chunk + 4, len(origins) - 1)]))
            for k in range(edges[partition, chunk], edges[partition + 1, chunk]):
                places[np.uint32(seeds[k] >> _POSITION_BITS)] += 1
        total = 0
        for key in range(len(places)):
            places[key], total = total, total + places[key]
        for chunk in range(len(origins)):
            for k in range(edges[partition, chunk], edges[partition + 1, chunk]):
                run = np.uint32(seeds[k] >> _POSITION_BITS)
                positions[places[run]] = origins[chunk] + (seeds[k] & (1 << _POSITION_BITS) - 1)
                places[run] += 1
        _compare_runs(pairing, shape, positions[:total], places, planes, blocks, hits)


@kernel
def _compare_runs(
    pairing: Pairing,
    shape: Shape,
    positions: np.ndarray,
    ends: np.ndarray,
    planes: np.ndarray,
    blocks: np.ndarray,
    hits: np.ndarray,
) -> None:
    """Compare the surroundings within each run of equal seeds.

    `blocks` collects a seed's position with the index of the first of `BLOCK` others, and a bit for each that is alike.
    """
    letters, boundary = pairing.letters, pairing.starts[pairing.first_column] if pairing.first_column else 0
    start, last, passing = np.int64(0), len(positions) - 1, np.uint64(0)
    for run in range(len(ends)):
        end, partners = np.int64(ends[run]), start
        for i in range(start, end):
            coming, position = positions[np.uint64(min(i + 48, last))] - BEHIND, positions[np.uint64(i)]
            prefetch(letters, coming)
            prefetch(letters, coming + WIDE - 1)
            store_planes(planes, i - start, load(letters, position - BEHIND))
            partners += position < boundary
        for i in range(start, partners if boundary else end - 1):
            position = positions[np.uint64(i)]
            own, most = np.uint64(position) << HALF, shape.max_similar[letters[position]]
            for j in range(partners if boundary else i + 1, end, BLOCK):
                alike = agreeing(planes, i - start, j - start, MIN_SIMILAR, most)
                alike &= (1 << min(int(end) - j, BLOCK)) - 1
                blocks[passing, 0], blocks[passing, 1] = own | np.uint64(j), alike
                passing += np.uint64(alike != 0)
            if passing >= _BLOCKS_PER_BATCH:
                _confirm_blocks(pairing, positions, blocks[:passing], hits)
                passing = np.uint64(0)
        start = end
    _confirm_blocks(pairing, positions, blocks[:passing], hits)


@kernel
def _confirm_blocks(pairing: Pairing, positions: np.ndarray, blocks: np.ndarray, hits: np.ndarray) -> None:
    listed, left = np.uint64(0), np.uint64(len(blocks))
    while left:  # each round takes one more bit of each block
        kept = np.uint64(0)
        for k in range(left):
            block, alike = blocks[k, 0], blocks[k, 1]
            other = (block & LOW_HALF) + np.uint64(count_bits(~alike & alike - _ONE))
            hits[listed] = block & ~LOW_HALF | np.uint64(positions[other])
            blocks[kept, 0], blocks[kept, 1] = block, alike & alike - _ONE
            listed, kept = listed + _ONE, kept + np.uint64(alike & alike - _ONE != 0)
        left = kept
    confirm(pairing, hits[:listed])
