"""Superfamilies as published: each leaf's ancestor below the largest jump in size, and of those the largest."""

import numpy as np

from protclust.systers.tree import Tree
from protclust.systers.union_find import roots

DENSE = 0.25  # a component in which this share of all pairs are hits has no twilight zone to cut at


def superfamily_nodes(tree: Tree) -> np.ndarray:
    """For each leaf, the node that is its superfamily."""
    root, leaves = len(tree.parent) - 1, tree.size[-1]
    parent, size = tree.parent[:root], tree.size[:root]
    jump = (tree.size[parent] - size) / size

    # The jump to the artificial root says more about the input's size than about a component.
    components = np.flatnonzero(parent == root)
    dense = tree.hits[components] >= DENSE * size[components] * (size[components] - 1) / 2
    jump[components[np.argmax(size[components])]] = 0
    jump[components[dense]] = np.inf

    best = list(range(root))  # the node with the largest jump on the way up; the higher one in a tie
    jumps = jump.tolist()
    for node, above in reversed(list(enumerate(parent.tolist()))):
        if above != root and jumps[best[above]] >= jumps[node]:
            best[node] = best[above]

    inside = np.zeros(root + 1, bool)
    inside[best[:leaves]] = True
    for node, above in reversed(list(enumerate(parent.tolist()))):
        inside[node] |= inside[above]
    return roots(np.where(inside[parent], parent, np.arange(root)))[:leaves]
