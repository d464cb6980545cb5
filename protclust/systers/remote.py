"""Joins groups of remote homologues by their profiles, in rounds: each union's profile reaches further.

A group joins one host, and gives up its own columns. So a protein with two domains links no groups that have one each.
"""

from dataclasses import dataclass

import numpy as np

from protclust.systers.comparison import COMPARISON
from protclust.systers.profiles import Profiles
from protclust.systers.union_find import roots

# These limits were chosen on the labels of SCOPe, Pfam and OrthoBench.
# The risk of a merge is its E-value times the size of its smaller side to the power 1.5: a large one spoils more.
MAX_RISK, MAX_RISK_WITH_HIT = 0.01, 0.3
MIN_COVERAGE = 0.28  # of each side's conserved columns
HOSTS_TRIED = 4  # by a group in a round: those that it hits best
MAX_ROUNDS = 8
# The profiles with the most members for their length, up to this many columns, are scanned against all groups.
# Without a limit, time would grow with the square of the groups.
SCANNED_COLUMNS = 100_000
# A much longer group may be a fusion. It hosts only if it is so much larger that the other may be its fragments.
FUSION_LENGTH, FUSION_SIZE = 1.6, 3

LINK = np.dtype([("first", "i8"), ("second", "i8"), ("strength", "i8"), ("is_hit", "?")])


def as_links(*columns: np.ndarray) -> np.ndarray:
    return np.rec.fromarrays(columns, dtype=LINK)


@dataclass
class _Groups:
    profiles: Profiles
    group: np.ndarray  # of each leaf
    merges: list[tuple[np.ndarray, np.ndarray, np.ndarray]]

    def join(self, links: np.ndarray) -> None:
        """Merge along `links`, until no profile has anything new to try."""
        changed = np.ones(len(self.group), bool)
        for _ in range(MAX_ROUNDS):
            tried = self._best_links(links)
            tried = tried[changed[tried["first"]] | changed[tried["second"]]]
            changed[:] = False
            joined: dict[int, int] = {}
            for host, guest in self._confirmed(tried)[["first", "second"]].tolist():
                if host in joined:
                    changed[guest] = True
                else:
                    joined.setdefault(guest, host)
            if not joined:
                return
            hosts, guests = np.array(list(joined.values())), np.array(list(joined))
            self.merges.append((hosts, guests, self.profiles.merge(hosts, guests)))
            changed[hosts], self.group[guests] = True, hosts
            self.group = roots(self.group)

    def scanned_links(self) -> np.ndarray:
        groups, sizes = np.unique(self.group, return_counts=True)
        worth = (sizes - 1) / self.profiles.lengths[groups]
        largest = groups[np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]]
        largest = largest[np.cumsum(self.profiles.lengths[largest]) <= SCANNED_COLUMNS]
        first, second, scores = self.profiles.scan(largest, groups)
        return as_links(first, second, scores, np.zeros(len(first), bool))

    def _best_links(self, links: np.ndarray) -> np.ndarray:
        """One link for a pair of today's groups, with the host first, and only each guest's strongest."""
        links = links[self.group[links["first"]] != self.group[links["second"]]]
        sizes, lengths = np.bincount(self.group), self.profiles.lengths
        pairs = np.sort([self.group[links["first"]], self.group[links["second"]]], axis=0)
        keys, which = np.unique(pairs[0] << 32 | pairs[1], return_inverse=True)
        a, b = keys >> 32, keys & 0xFFFFFFFF
        a, b = np.where(sizes[a] >= sizes[b], (a, b), (b, a))
        fused = (lengths[a] > FUSION_LENGTH * lengths[b]) & (sizes[a] < FUSION_SIZE * sizes[b]) & (sizes[b] > 1)
        hosts, guests = np.where(fused, (b, a), (a, b))
        strength, hits = (np.bincount(which, links[name]) for name in ("strength", "is_hit"))
        best = as_links(hosts, guests, strength, hits > 0)[np.lexsort((hosts, -strength, guests))]
        return best[np.arange(len(best)) - np.searchsorted(best["second"], best["second"]) < HOSTS_TRIED]

    def _confirmed(self, links: np.ndarray) -> np.ndarray:
        """Those whose profiles agree, best first."""
        hosts, guests, lengths = links["first"], links["second"], self.profiles.lengths
        compared = self.profiles.compare(hosts, guests)
        sizes = np.bincount(self.group)
        log_evalue = np.log2(1.0 * np.count_nonzero(sizes) * lengths[hosts] * lengths[guests]) - compared["bitscore"]
        risk = np.where(links["is_hit"], MAX_RISK_WITH_HIT, MAX_RISK)
        confirmed = log_evalue <= np.log2(risk / np.minimum(sizes[hosts], sizes[guests]) ** 1.5)
        confirmed &= compared["lower_coverage"] >= MIN_COVERAGE
        return links[confirmed][np.argsort(log_evalue[confirmed], kind="stable")]


def remote_merges(profiles: Profiles, group: np.ndarray, hits: np.ndarray) -> tuple[np.ndarray, ...]:
    """Hosts, guests and each `COMPARISON`. `group` has the leaf that each leaf's group goes by; `hits` are `LINK`s."""
    none = np.empty(0, np.int64)
    groups = _Groups(profiles, group.copy(), [(none, none, np.empty(0, COMPARISON))])
    groups.join(hits)
    groups.join(groups.scanned_links())
    return tuple(np.concatenate(column) for column in zip(*groups.merges, strict=True))
