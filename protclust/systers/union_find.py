"""Disjoint sets, as an array of parents in which a set's root is its own parent."""

import numpy as np

from protclust.kernel import kernel


@kernel
def find(parents: np.ndarray, item: int) -> int:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


def roots(parents: np.ndarray) -> np.ndarray:
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return parents


def components(count: int, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """For each of `count` nodes, the lowest node that edges connect it to."""
    parents = np.arange(count)
    _unite(parents, firsts.astype(np.int64), seconds.astype(np.int64))
    return roots(parents)


@kernel
def _unite(parents: np.ndarray, firsts: np.ndarray, seconds: np.ndarray) -> None:
    for edge in range(len(firsts)):
        a, b = find(parents, firsts[edge]), find(parents, seconds[edge])
        parents[max(a, b)] = min(a, b)
