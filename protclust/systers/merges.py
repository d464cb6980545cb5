"""The merges that lead from representatives to superfamilies, and what is known of each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from protclust.kernel import kernel
from protclust.systers.union_find import components


@dataclass(frozen=True)
class Merges:
    """One element for each merge, children first. Pairs of columns hold its host's side, and its guest's."""

    hosts: np.ndarray  # the leaf that each side goes by
    guests: np.ndarray
    similarity: np.ndarray  # 0 where only their profiles join the sides
    profiles: np.ndarray  # how those compare; zeros for sides too alike to need it
    lengths: np.ndarray  # of each leaf
    entries: np.ndarray  # that each leaf stands for

    @property
    def leaves(self) -> int:
        return len(self.lengths)

    @cached_property
    def children(self) -> np.ndarray:
        """The merge that made each side; -1 for a leaf."""
        latest, children = [-1] * self.leaves, []
        for merge, (host, guest) in enumerate(zip(self.hosts.tolist(), self.guests.tolist(), strict=True)):
            children.append((latest[host], latest[guest]))
            latest[host] = merge
        return np.array(children, np.int64).reshape(-1, 2)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each side, the sum of its leaves' values."""
        sides = np.empty((len(self.hosts), 2))
        _sum_sides(self.hosts, self.guests, values.astype(np.float64), sides)
        return sides

    def clusters(self, kept: np.ndarray | slice = slice(None)) -> np.ndarray:
        return components(self.leaves, self.hosts[kept], self.guests[kept])


@kernel
def _sum_sides(hosts: np.ndarray, guests: np.ndarray, totals: np.ndarray, sides: np.ndarray) -> None:
    for merge in range(len(hosts)):
        sides[merge, 0], sides[merge, 1] = totals[hosts[merge]], totals[guests[merge]]
        totals[hosts[merge]] += totals[guests[merge]]


def hosts_and_guests(merged: np.ndarray, leaves: int) -> tuple[np.ndarray, np.ndarray]:
    """For the merges of `average_linkage`. The larger side is the host, and their union goes by its leaf."""
    goes_by, size, sides = list(range(leaves)), [1] * leaves, []
    for first, second, _ in merged.tolist():
        larger, smaller = (first, second) if size[first] >= size[second] else (second, first)
        sides.append((goes_by[larger], goes_by[smaller]))
        goes_by[first], size[first] = goes_by[larger], size[first] + size[second]
    hosts, guests = np.array(sides, np.int64).reshape(-1, 2).T.copy()
    return hosts, guests
