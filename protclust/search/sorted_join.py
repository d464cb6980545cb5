"""Brings equal seeds together when both sets are large, by sorting them in two passes that each stay in the cache."""

import numpy as np

from protclust.kernel import kernel
from protclust.search.packing import SPACING
from protclust.search.seeds import BEHIND, HALF, KEYS, LOW_HALF, MIN_SIMILAR, Pairing, Shape, confirm, list_seeds
from protclust.search.simd import BLOCK, PLANES, WIDE, agreeing, count_bits, load, prefetch, store_planes

# While seeds are sorted, each takes 32 bits: its key without the partition, and its position within its chunk.
_PARTITION_BITS, _POSITION_BITS = 11, 19
CHUNK = 1 << 18  # positions; no sequence may be as long
_BLOCKS_PER_BATCH = 512
_AHEAD = 48  # seeds whose surroundings are being fetched
_ONE = np.uint64(1)


def join(pairing: Pairing, shape: Shape, seeds: np.ndarray) -> None:
    """`seeds` is room for one for each residue."""
    chunks, room = pairing.chunks(np.arange(len(pairing.lengths)), CHUNK)
    edges = np.zeros((len(chunks) - 1, (1 << _PARTITION_BITS) + 1), np.uint32)
    _partition(pairing, shape, chunks, np.empty((2, room), np.uint32), seeds, edges)
    _join_partitions(pairing, shape, seeds, edges.T.copy(), pairing.starts[chunks[:-1]])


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
    stretches = np.empty((2, most + 1), np.int32)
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
        _compare_runs(pairing, shape, positions[:total], places, planes, stretches, blocks, hits)


@kernel
def _compare_runs(
    pairing: Pairing,
    shape: Shape,
    positions: np.ndarray,
    ends: np.ndarray,
    planes: np.ndarray,
    stretches: np.ndarray,
    blocks: np.ndarray,
    hits: np.ndarray,
) -> None:
    """Compare the surroundings within each run of equal seeds.

    `blocks` collects a seed's position with the index of the first of `BLOCK` others, and a bit for each that is alike.
    """
    letters, boundary = pairing.letters, pairing.starts[pairing.first_column] if pairing.first_column else 0
    groups, group_ends, is_grouped = stretches[0], stretches[1], pairing.is_grouped
    if is_grouped:
        _mark_groups(pairing, positions, groups, group_ends)
    start, last, passing = np.int64(0), len(positions) - 1, np.uint64(0)
    for run in range(len(ends)):
        end, partners = np.int64(ends[run]), start
        for i in range(start, end):
            coming, position = positions[np.uint64(min(i + _AHEAD, last))] - BEHIND, positions[np.uint64(i)]
            prefetch(letters, coming)
            prefetch(letters, coming + WIDE - 1)
            store_planes(planes, i - start, load(letters, position - BEHIND))
            partners += position < boundary
        for i in range(start, partners if boundary else end - 1):
            position = positions[np.uint64(i)]
            own, most = np.uint64(position) << HALF, shape.max_similar[letters[position]]
            j = partners if boundary else i + 1
            while j < end:
                if is_grouped and groups[j] == groups[i]:
                    j = np.int64(group_ends[j])
                    continue
                alike = agreeing(planes, i - start, j - start, MIN_SIMILAR, most)
                alike &= (1 << min(int(end) - j, BLOCK)) - 1
                blocks[passing, 0], blocks[passing, 1] = own | np.uint64(j), alike
                passing, j = passing + np.uint64(alike != 0), j + BLOCK
            if passing >= _BLOCKS_PER_BATCH:
                _confirm_blocks(pairing, positions, blocks[:passing], hits)
                passing = np.uint64(0)
        start = end
    _confirm_blocks(pairing, positions, blocks[:passing], hits)


@kernel
def _mark_groups(pairing: Pairing, positions: np.ndarray, groups: np.ndarray, ends: np.ndarray) -> None:
    """Each seed's group, and where the seeds of that group end that follow it."""
    for i in range(len(positions)):
        groups[i] = pairing.groups[np.uint32(pairing.owners[positions[i] // np.uint32(SPACING)])]
    groups[len(positions)] = -1
    for i in range(len(positions) - 1, -1, -1):
        ends[i] = ends[i + 1] if groups[i + 1] == groups[i] else i + 1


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
