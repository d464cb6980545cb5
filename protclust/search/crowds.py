"""Chooses which pairs of crowded sequences are aligned beyond the samples: the nearest, and links between groups."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from protclust.kernel import in_threads
from protclust.progress import Progress
from protclust.search.frames import MAX_GUESTS, likely_best
from protclust.search.packing import Packed, ends_of, pairs_of

NEAREST = 100
# Estimates err, and programs rank close scores differently. So what comes near the last of those is aligned too.
MIN_SHARE_OF_LAST = 0.9
MIN_PARTNERS, MAX_PARTNERS = 120, 400
MIN_LINKED_GROUP = 32  # the members of a smaller group find its best links among their own nearest
# A family is cut at its links under the first of these scores that leaves so few strong hits between the groups.
# The first is about E = 1e-35, and the last cuts nothing.
CUT_BITS, MAX_HITS_BETWEEN = (145, 110, 85, 70, 0), 4  # for each member
_ROWS_PER_BATCH, _HITS_PER_BATCH = 4096, 2_000_000
_LOW_HALF = 0xFFFFFFFF


class Ranked(NamedTuple):
    """Hits from the side of `own`, sorted by that and then best first."""

    own: np.ndarray
    other: np.ndarray
    bitscore: np.ndarray


def nearest_pairs(
    packed: Packed,
    sampled: Ranked,
    tiers: np.ndarray,
    depths: np.ndarray,
    hashes: np.ndarray,
    threads: int,
    progress: Progress,
) -> np.ndarray:
    """Each crowded sequence with its likely best partners. `sampled` are their hits on sampled ones."""
    crowded = np.flatnonzero(depths)
    best = np.zeros((len(crowded), MAX_PARTNERS), np.int64)
    frames = list(_frames(sampled, tiers, depths, hashes))
    progress.start("Choosing pairs in large families", sum(len(guests) for _, guests, _ in frames))
    estimates = in_threads(lambda frame: likely_best(packed, *frame, MAX_PARTNERS), frames, threads)
    for (_, guests, owners), found in zip(frames, estimates, strict=True):
        rows = np.searchsorted(crowded, guests[owners])
        for part in _batches(len(rows)):
            best[rows[part]] = _merged(best[rows[part]], found[part])
        progress.advance(len(guests))
    pairs, filled = best.reshape(-1), 0  # they take the place of the rows that have been read
    for part in _batches(len(crowded)):
        scores = best[part] >> 32
        near = (scores >= MIN_SHARE_OF_LAST * scores[:, NEAREST - 1, None]) | (np.arange(MAX_PARTNERS) < MIN_PARTNERS)
        row, column = np.nonzero(near & (scores > 0))
        pairs[filled : filled + len(row)] = pairs_of(crowded[part][row], best[part][row, column] & _LOW_HALF)
        filled += len(row)
    pairs = pairs[:filled]
    pairs.sort()
    return pairs[np.append(True, pairs[1:] != pairs[:-1])[:filled]]


def _frames(
    sampled: Ranked, tiers: np.ndarray, depths: np.ndarray, hashes: np.ndarray
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each frame, its guests, and which of those look for their partners there.

    A sequence takes its best hit in its own sample, and in each sparser one: its partners may have met only those.
    """
    own, other, bitscore = sampled
    owning = np.zeros(len(own), bool)
    for sparser in range(int(tiers.max()) + 1):
        eligible = np.flatnonzero(tiers[other] >= depths[own] + sparser)
        owning[eligible[np.diff(own[eligible], prepend=-1) > 0]] = True
    by_frame = np.lexsort((-bitscore, other))
    for hits in np.split(by_frame, np.flatnonzero(np.diff(other[by_frame])) + 1):
        owners, half = hits[owning[hits]], MAX_GUESTS // 2
        for first in range(0, len(owners), half):  # in the largest families, only the guests nearest to the frame
            guests = np.union1d(own[hits[:half]], own[owners[first : first + half]]).astype(np.int64)
            guests = guests[np.argsort(hashes[guests], kind="stable")]
            yield int(other[hits[0]]), guests, np.flatnonzero(np.isin(guests, own[owners[first : first + half]]))


def _merged(known: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Row by row, the best of both, best first. A partner keeps its highest estimate."""

    def swapped(keys: np.ndarray) -> np.ndarray:
        return (keys & _LOW_HALF) << 32 | keys >> 32

    by_partner = np.sort(swapped(np.hstack([known, found])))
    by_partner[:, :-1][by_partner[:, :-1] >> 32 == by_partner[:, 1:] >> 32] = 0
    return np.sort(swapped(by_partner))[:, : -MAX_PARTNERS - 1 : -1]


def weak_links(hits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of these pairs, best first: the single linkage tree, and those in it that join two large groups."""
    from scipy.cluster.hierarchy import DisjointSet
    from scipy.sparse import coo_array, csgraph

    tree = hits[:0]
    for first in range(0, len(hits), _HITS_PER_BATCH):
        pairs = np.append(tree, hits[first : first + _HITS_PER_BATCH])
        lower, higher = ends_of(pairs)
        ranks = coo_array((np.arange(1.0, len(pairs) + 1), (lower, higher)), (higher.max() + 1,) * 2)
        tree = pairs[np.sort(csgraph.minimum_spanning_tree(ranks).data).astype(np.int64) - 1]
    lower, higher = ends_of(tree)
    groups, large = DisjointSet(np.union1d(lower, higher).tolist()), []
    for one, other in zip(lower.tolist(), higher.tolist(), strict=True):
        large.append(min(groups.subset_size(one), groups.subset_size(other)) >= MIN_LINKED_GROUP)
        groups.merge(one, other)
    return tree, tree[np.array(large, bool)]


def separate_groups(hits: np.ndarray, bits: np.ndarray, sampled: Ranked, weights: np.ndarray) -> np.ndarray:
    """For each sequence, a group that is cheap to search against all others. `hits` are as for `weak_links`.

    `weights` say for how many hits one sampled hit of each sequence stands: 0 unless it is crowded.
    """
    from scipy.sparse import coo_array, csgraph

    def components(pairs: np.ndarray) -> np.ndarray:
        graph = coo_array((np.ones(len(pairs), bool), ends_of(pairs)), (len(weights),) * 2)
        return csgraph.connected_components(graph, directed=False)[1]

    tree, links = weak_links(hits)
    family, groups, link_bits = components(tree), np.full(len(weights), -1), bits[np.isin(hits, links)]
    own, other = (ends[weights[sampled.other] > 0] for ends in sampled[:2])
    for cut, least in enumerate(CUT_BITS):
        group = components(np.setdiff1d(tree, links[link_bits < least]))
        between = np.bincount(family[own], weights[own] * (group[own] != group[other]), len(weights)) / 2
        is_cheap = between[family] <= MAX_HITS_BETWEEN * np.bincount(family)[family]
        groups = np.where((groups < 0) & is_cheap, group + cut * len(weights), groups)
    return groups


def _batches(count: int) -> list[slice]:
    return [slice(first, first + _ROWS_PER_BATCH) for first in range(0, count, _ROWS_PER_BATCH)]
