"""Average linkage (UPGMA) on a sparse graph: the mean over the pairs that were compared, with zero for a miss.

In a crowded family the search compares a sequence with a random sample: those whose tier is at least its depth.
Pairs are counted in both directions, and a hit that the samples do not call for adds one pair of its own.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self

import numpy as np

from protclust.kernel import kernel
from protclust.systers.union_find import find

MERGE = np.dtype([("first", "i8"), ("second", "i8"), ("similarity", "f8")])
# Weights are integers, so that their sums do not depend on their order. `unsampled` counts hits outside the samples.
EDGE = np.dtype([("weight", "i8"), ("neighbour", "i4"), ("unsampled", "i4")])


@dataclass(frozen=True)
class Graph:
    """Each node's edges. Node a was compared with node b if `tier[b] >= depth[a]`; with depths of 0, that is all."""

    offsets: np.ndarray
    edges: np.ndarray
    tier: np.ndarray
    depth: np.ndarray

    @classmethod
    def from_batches(
        cls,
        batches: Iterable[tuple[np.ndarray, ...]],
        degrees: np.ndarray,
        tier: np.ndarray,
        depth: np.ndarray,
        spill: Path | None = None,
    ) -> Self:
        """A batch has first nodes, second nodes and weights. With a `spill` folder, edges are kept in a file there."""
        offsets = np.concatenate([[0], np.cumsum(degrees, dtype=np.int64)])
        if spill is None:
            edges = np.empty(offsets[-1], EDGE)
        else:
            with TemporaryFile(dir=spill) as file:
                edges = np.asarray(np.memmap(file, EDGE, shape=offsets[-1] + 1))
        free = offsets[:-1].copy()
        for batch in batches:
            _insert(*batch, tier, depth, free, edges)
        return cls(offsets, edges, tier, depth)


@kernel
def _insert(
    firsts: np.ndarray,
    seconds: np.ndarray,
    weights: np.ndarray,
    tier: np.ndarray,
    depth: np.ndarray,
    free: np.ndarray,
    edges: np.ndarray,
) -> None:
    for k in range(len(firsts)):
        a, b = firsts[k], seconds[k]
        samples = int(tier[b] >= depth[a]) + int(tier[a] >= depth[b])
        for node, other in ((a, b), (b, a)):
            edge = edges[free[node]]
            edge["neighbour"], edge["weight"], edge["unsampled"] = other, weights[k] * max(samples, 1), samples == 0
            free[node] += 1


def average_linkage(graph: Graph) -> np.ndarray:
    """Every `MERGE`, each after those within its two clusters. A cluster goes by its lowest node. Uses up `graph`."""
    count = len(graph.offsets) - 1
    merges = np.empty(count, MERGE)
    work = np.zeros((8, count), np.int64)
    work[0] = work[1] = np.arange(count)
    work[2], work[3] = -1, graph.offsets[1:]
    levels = np.arange(graph.depth.max(initial=0) + 1)
    at_depth = (graph.depth[:, None] == levels).astype(np.int64)
    in_tier = (graph.tier[:, None] >= levels).astype(np.int64)
    return merges[: _follow_chains(graph.offsets, graph.edges, at_depth, in_tier, work, merges)]


@kernel
def _follow_chains(
    offsets: np.ndarray,
    edges: np.ndarray,
    at_depth: np.ndarray,
    in_tier: np.ndarray,
    work: np.ndarray,
    merges: np.ndarray,
) -> int:
    """Go from nearest neighbour to nearest neighbour, and merge two that are each other's.

    A cluster's edges stay in its members' stretches of `edges`, which are linked into a list.
    """
    parents, last, following, ends = work[0], work[1], work[2], work[3]
    total, extra, touched, chain = work[4], work[5], work[6], work[7]
    merged = 0
    for start in range(len(parents)):
        depth = 0
        while depth or (parents[start] == start and ends[start] > offsets[start]):
            if depth == 0:
                chain[0], depth = start, 1
            cluster, seen = chain[depth - 1], 0
            stretch = cluster
            while stretch >= 0:
                for edge in edges[offsets[stretch] : ends[stretch]]:
                    other = find(parents, np.int64(edge["neighbour"]))
                    if other != cluster:
                        touched[seen] = other
                        seen += total[other] == 0
                        total[other] += edge["weight"]
                        extra[other] += edge["unsampled"]
                stretch = following[stretch]

            # Write the edges back, one for each neighbour, so that the next visit is shorter.
            nearest, best, stretch, place = -1, 0.0, cluster, offsets[cluster]
            for other in touched[:seen]:
                while place == offsets[stretch + 1]:
                    ends[stretch], stretch = place, following[stretch]
                    place = offsets[stretch]
                edge = edges[place]
                edge["neighbour"], edge["weight"], edge["unsampled"] = other, total[other], extra[other]
                pairs = extra[other]
                for level in range(at_depth.shape[1]):
                    pairs += at_depth[cluster, level] * in_tier[other, level]
                    pairs += at_depth[other, level] * in_tier[cluster, level]
                similarity = total[other] / pairs
                if similarity > best or (similarity == best and other < nearest):
                    nearest, best = other, similarity
                total[other], extra[other], place = 0, 0, place + 1
            ends[stretch], following[stretch], last[cluster] = place, -1, stretch

            if nearest < 0:
                depth -= 1
            elif depth > 1 and nearest == chain[depth - 2]:
                first, second = min(cluster, nearest), max(cluster, nearest)
                merge = merges[merged]
                merge["first"], merge["second"], merge["similarity"] = first, second, best
                parents[second], following[last[first]], last[first] = first, second, last[second]
                for level in range(at_depth.shape[1]):
                    at_depth[first, level] += at_depth[second, level]
                    in_tier[first, level] += in_tier[second, level]
                merged, depth = merged + 1, depth - 2
            else:
                chain[depth], depth = nearest, depth + 1
    return merged
