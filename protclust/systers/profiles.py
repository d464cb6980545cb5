"""Profiles of groups of sequences, which grow as the groups merge.

A group goes by one of its leaves, whose residues are its columns. In a merge the guest is aligned to the host and
mixed into it, so a tree takes one alignment for each merge, however many pairs it has.
"""

import math
from collections import Counter

import numpy as np

from protclust.kernel import in_threads
from protclust.search.align import align_profiles
from protclust.search.bands import profile_sizes
from protclust.search.packing import Packed
from protclust.search.scoring import LETTERS, UNGAPPED_LAMBDA
from protclust.search.simd import WIDE
from protclust.systers.columns import AMINO_ACIDS, FULL, WHOLE_SHARE, blend, write_consensus
from protclust.systers.comparison import COMPARISON, compare_columns
from protclust.systers.profile_scores import write_scores
from protclust.systers.scan import DIAGONALS, scan

MIN_UNGAPPED_SCORE, AT_LENGTH = 48, 150  # what a sequence reaches by chance in one scan of four
_COLUMN_OF = FULL * np.eye(LETTERS, AMINO_ACIDS, dtype=np.uint8)
# A guest with less is left out of the profile, so that the stragglers of a huge family fit in one wave.
_MIN_SHARE = WHOLE_SHARE // 16
_COLUMNS_PER_BATCH = 250_000


class Profiles:
    def __init__(self, leaves: Packed, threads: int) -> None:
        self.lengths = leaves.lengths
        self._letters, self._starts, self._threads = leaves.scored, leaves.starts, threads
        self._members = [1] * len(leaves)
        self._columns: dict[int, np.ndarray] = {}  # of the groups with more than one member

    def compare(self, hosts: np.ndarray, guests: np.ndarray) -> np.ndarray:
        """One `COMPARISON` for each pair of groups."""
        return self._in_batches(hosts, guests, np.zeros(len(hosts), np.int32))

    def merge(self, hosts: np.ndarray, guests: np.ndarray) -> np.ndarray:
        """Merge each pair in turn, and compare its sides as they were then."""
        waves, shares = self._plan(hosts, guests)
        compared, order = np.empty(len(hosts), COMPARISON), np.argsort(waves, kind="stable")
        for wave in np.split(order, np.flatnonzero(np.diff(waves[order])) + 1):
            compared[wave] = self._in_batches(hosts[wave], guests[wave], shares[wave])
            for guest in guests[wave].tolist():
                self._columns.pop(guest, None)
        return compared

    def _plan(self, hosts: np.ndarray, guests: np.ndarray) -> np.ndarray:
        """Rows of each merge's wave, within which none depends on another, and of its guest's share."""
        changed: Counter[int] = Counter()  # the last wave that changes a group
        used: Counter[int] = Counter()
        plan = np.empty((2, len(hosts)), np.int32)
        for merge, (host, guest) in enumerate(zip(hosts.tolist(), guests.tolist(), strict=True)):
            # Members of one side are alike, so they count for less than their number.
            share = round(WHOLE_SHARE / (1 + math.sqrt(self._members[host] / self._members[guest])))
            self._members[host] += self._members[guest]
            if share >= _MIN_SHARE:
                wave = changed[host] = max(used[host], used[guest]) + 1
            else:
                wave, share = max(changed[host], used[guest]) + 1, 0
            used[host], plan[:, merge] = max(used[host], wave), (wave, share)
        return plan

    def scan(self, hosts: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """Rows of the hosts, groups and scores of the pairs that are worth aligning."""
        found = [np.empty((3, 0), np.int64)]
        if len(hosts):
            hosts = hosts[np.argsort(self.lengths[hosts], kind="stable")]
            described, laid = self._laid_out(hosts)
            margin = 2 * laid.lengths[-1]
            groups = groups[self.lengths[groups] <= margin]
            owners = np.pad(np.repeat(np.arange(len(hosts)), laid.lengths), (margin, margin + 2 * DIAGONALS), "edge")
            scores, strides = np.empty(LETTERS * len(owners), np.int8), np.full(len(hosts), len(owners))
            write_scores(*described, laid.starts, laid.lengths, margin + laid.starts, strides, scores)

            def slide(batch: np.ndarray) -> np.ndarray:
                consensus, best = self._laid_out(groups[batch])[1], np.zeros((len(batch), len(hosts)), np.uint8)
                needed = MIN_UNGAPPED_SCORE + (np.log(consensus.lengths / AT_LENGTH) / UNGAPPED_LAMBDA).astype(np.int64)
                scan(scores, owners, laid.lengths, consensus.scored, consensus.starts, consensus.lengths, needed, best)
                rows, columns = np.nonzero(best)
                return np.array([hosts[columns], groups[batch][rows], best[rows, columns]])

            found += in_threads(slide, _batches(np.arange(len(groups)), self.lengths[groups]), self._threads)
        return np.hstack(found)

    def _in_batches(self, hosts: np.ndarray, guests: np.ndarray, shares: np.ndarray) -> np.ndarray:
        batches = _batches(np.argsort(hosts, kind="stable"), self.lengths[hosts] + self.lengths[guests])
        compared = np.empty(len(hosts), COMPARISON)

        def align(batch: np.ndarray) -> None:
            compared[batch] = self._align(hosts[batch], guests[batch], shares[batch])

        list(in_threads(align, batches, self._threads) if len(batches) > 1 else map(align, batches))
        return compared

    def _columns_of(self, group: int) -> np.ndarray:
        if group in self._columns:
            return self._columns[group]
        return _COLUMN_OF.take(self._letters[self._starts[group] :][: self.lengths[group]], axis=0)

    def _laid_out(self, groups: np.ndarray) -> tuple[tuple[np.ndarray, ...], Packed]:
        """The groups end to end: their columns with occupancy and conservation, and their consensus sequences."""
        columns, lengths = np.concatenate([self._columns_of(group) for group in groups.tolist()]), self.lengths[groups]
        letters, (occupancy, conservation) = np.empty(len(columns), np.uint8), np.empty((2, len(columns)), np.float32)
        write_consensus(columns, letters, occupancy, conservation)
        starts, unused = np.cumsum(lengths) - lengths, np.empty(0)
        return (columns, occupancy, conservation), Packed(letters, letters, unused, starts, lengths, unused)

    def _align(self, hosts: np.ndarray, guests: np.ndarray, shares: np.ndarray) -> np.ndarray:
        groups, places = np.unique(np.concatenate([hosts, guests]), return_inverse=True)
        described, consensus = self._laid_out(groups)
        host, guest = places.reshape(2, -1)
        columns, starts, lengths = described[0], consensus.starts, consensus.lengths

        scored, which = np.unique(host, return_inverse=True)
        sizes = profile_sizes(lengths[scored])
        origins, scores = np.cumsum(sizes) - sizes + WIDE, np.empty(sizes.sum(), np.int8)
        write_scores(*described, starts[scored], lengths[scored], origins, lengths[scored] + WIDE, scores)
        partners = np.zeros(lengths[host].sum(), np.int32)
        aligned = align_profiles(scores, origins[which], consensus, host, consensus, guest, 0, partners)

        spans = np.column_stack([starts[host], lengths[host], starts[guest], lengths[guest]])
        compared = np.empty(len(hosts), COMPARISON)
        compare_columns(*described, spans, partners, compared)
        compared["bitscore"] = aligned["bitscore"]
        if shares.any():
            blend(columns, spans, partners, shares, guests)
            for group, start, length in np.column_stack([hosts, spans[:, :2]])[shares > 0].tolist():
                self._columns[group] = columns[start : start + length].copy()
        return compared


def _batches(order: np.ndarray, columns: np.ndarray) -> list[np.ndarray]:
    load = np.cumsum(columns[order]) // _COLUMNS_PER_BATCH
    return list(filter(len, np.split(order, np.flatnonzero(np.diff(load)) + 1)))
