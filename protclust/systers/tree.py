"""The single linkage tree. Merges at one E-value make one node with several children."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from protclust.kernel import kernel
from protclust.systers.union_find import find, roots

Edges = tuple[np.ndarray, ...]  # first leaf, second leaf, E-value


@dataclass(frozen=True)
class Tree:
    """Leaves come first, children before their parents, and the artificial root last."""

    parent: np.ndarray  # -1 for the root
    evalue: np.ndarray  # NaN for a leaf
    size: np.ndarray
    first_leaf: np.ndarray
    hits: np.ndarray  # for each child of the root, the edges in that connected component


def single_linkage_tree(leaves: int, edges: Iterable[Edges]) -> Tree:
    """From batches of edges in any order, each pair once. Only the minimum spanning forest is held in memory."""
    forest: Edges = (np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
    degree = np.zeros(leaves, np.int64)
    for batch in edges:
        forest = _spanning(leaves, tuple(map(np.concatenate, zip(forest, batch, strict=True))))[0]
        degree += np.bincount(batch[0], minlength=leaves)
    parent, evalue = _nodes(leaves, forest)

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


def _spanning(leaves: int, edges: Edges) -> tuple[Edges, np.ndarray, np.ndarray]:
    """The minimum spanning forest, best edge first. Each edge is a node too: all nodes' parents, and lowest leaves."""
    firsts, seconds, evalues = edges
    order, (parent, shortcut, lowest_leaf) = np.argsort(evalues), np.tile(np.arange(2 * leaves + 1), (3, 1))
    joining = order[: _join(firsts, seconds, order, leaves, parent, shortcut, lowest_leaf)]
    return tuple(column[joining] for column in edges), parent, lowest_leaf


@kernel
def _join(
    firsts: np.ndarray,
    seconds: np.ndarray,
    order: np.ndarray,
    leaves: int,
    parent: np.ndarray,
    shortcut: np.ndarray,
    lowest_leaf: np.ndarray,
) -> int:
    """Kruskal's algorithm. Moves the edges that join two trees to the front of `order`, and counts them."""
    joined = 0
    for edge in order:
        a, b, node = find(shortcut, firsts[edge]), find(shortcut, seconds[edge]), leaves + joined
        if a != b:
            parent[a] = parent[b] = shortcut[a] = shortcut[b] = node
            lowest_leaf[node], order[joined] = min(lowest_leaf[a], lowest_leaf[b]), edge
            joined += 1
    return joined


def _nodes(leaves: int, edges: Edges) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent and E-value. Nodes are numbered the same whichever of several tied edges came first."""
    (_, _, evalues), above, lowest_leaf = _spanning(leaves, edges)
    evalue = np.concatenate([np.full(leaves, np.nan), evalues, [np.inf]])
    nodes = np.arange(len(evalue))
    above = np.where(above[nodes] == nodes, nodes[-1], above[nodes])
    absorbed_by = roots(np.where(evalue == evalue[above], above, nodes))
    kept = nodes[absorbed_by == nodes]
    kept = kept[np.lexsort((lowest_leaf[kept], np.nan_to_num(evalue[kept], nan=-1)))]
    number = np.empty_like(nodes)
    number[kept] = np.arange(len(kept))
    return np.append(number[absorbed_by[above[kept[:-1]]]], -1), evalue[kept]
