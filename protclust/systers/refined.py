"""Refined families."""

import numpy as np

from protclust.systers.average_linkage import Adjacency, average_linkage
from protclust.systers.union_find import components


def refined_clusters(graph: Adjacency) -> tuple[np.ndarray, np.ndarray]:
    count = len(graph.offsets) - 1
    merges = average_linkage(graph, np.ones(count))
    kept = [merges[merges["similarity"] >= level * 10000] for level in (0.01, 0.08)]
    superfamily, family = (components(count, part["first"], part["second"]) for part in kept)
    return superfamily, family
