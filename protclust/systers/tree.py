"""The single linkage tree. Merges at one E-value make one node with several children."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from protclust.systers.union_find import join, roots

Edges = tuple[np.ndarray, ...]  # first leaf, second leaf, E-value


@dataclass(frozen=True)
class Tree:
    """Leaves come first, children before their parents, and the artificial root last."""

    parent: np.ndarray  # -1 for the root
    evalue: np.ndarray  # NaN for a leaf
    size: np.ndarray
    first_leaf: np.ndarray
    hits: np.ndarray  # for each child of the root, the edges in that connected component


def single_linkage_tree(leaves: int, edges_by_evalue: Iterable[Edges]) -> Tree:
    """Kruskal's algorithm over batches of edges, best first. Only the spanning forest is held in memory."""
    sets, degree = np.arange(leaves), np.zeros(leaves, np.int64)
    forest: list[tuple[int, int, float]] = []
    for firsts, seconds, evalues in edges_by_evalue:
        joined = np.empty(len(firsts), bool)
        join(sets, firsts.astype(np.int64), seconds.astype(np.int64), joined)
        forest += zip(firsts[joined].tolist(), seconds[joined].tolist(), evalues[joined].tolist(), strict=True)
        degree += np.bincount(firsts, minlength=leaves)
    parent, evalue = _merge(leaves, forest)

    root = len(parent) - 1
    size, first_leaf = [1] * leaves + [0] * (root + 1 - leaves), [0] * (root + 1)
    for node, above in enumerate(parent[:root].tolist()):
        first_leaf[node] = size[above]  # for now, within its parent
        size[above] += size[node]
    for node, above in reversed(list(enumerate(parent[:root].tolist()))):
        first_leaf[node] += first_leaf[above]
    component = roots(np.where(parent[:root] == root, np.arange(root), parent[:root]))
    hits = np.bincount(component[:leaves], degree, minlength=root + 1)
    return Tree(parent, evalue, np.array(size), np.array(first_leaf), hits)


def _merge(leaves: int, forest: list[tuple[int, int, float]]) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent and E-value. Nodes are numbered the same whichever of several tied edges came first."""
    root = leaves + len(forest)
    parent, shortcut, lowest_leaf = [root] * (root + 1), list(range(root + 1)), list(range(root + 1))
    for node, (*ends, _) in enumerate(forest, leaves):
        for top in ends:
            while shortcut[top] != top:
                shortcut[top] = shortcut[shortcut[top]]
                top = shortcut[top]
            parent[top] = shortcut[top] = node
            lowest_leaf[node] = min(lowest_leaf[node], lowest_leaf[top])
    above = np.array(parent)
    evalue = np.concatenate([np.full(leaves, np.nan), [edge[2] for edge in forest], [np.inf]])
    nodes = np.arange(root + 1)
    absorbed_by = roots(np.where(evalue == evalue[above], above, nodes))
    kept = nodes[absorbed_by == nodes]
    kept = kept[np.lexsort((np.array(lowest_leaf)[kept], np.nan_to_num(evalue[kept], nan=-1)))]
    number = np.empty(root + 1, np.int64)
    number[kept] = np.arange(len(kept))
    return np.append(number[absorbed_by[above[kept[:-1]]]], -1), evalue[kept]
