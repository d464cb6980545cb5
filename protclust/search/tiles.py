"""Cuts the search into tiles: a block of sequences against itself or another, or a list of pairs.

A finished tile is a Parquet file named after all that decides its content, so a later build can resume from it.
"""

import hashlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from protclust.kernel import in_threads
from protclust.progress import SILENT, Progress
from protclust.search.align import HIT, PAIRS_PER_BATCH, hits_among, in_batches
from protclust.search.candidates import candidate_pairs
from protclust.search.packing import SPACING, Packed, ends_of, pairs_of
from protclust.search.seeds import SHAPES

# Raise this with any change to which pairs are found or how they score, so that stored hits are not reused.
SEARCH_VERSION = 4
TILE_SCHEMA = pa.schema([(name, pa.from_numpy_dtype(HIT[name])) for name in HIT.names or ()])
MAX_BLOCK_RESIDUES = 60_000_000  # an interruption loses minutes at most, and positions fit 32 bits
MAX_PAIRS = 1_000_000
# Smaller tiles would spend more on getting started than on searching.
MIN_BLOCK_RESIDUES, MIN_PAIRS = 100_000, PAIRS_PER_BATCH
_SEEDING_SHARE = 0.5  # of the progress bar


def result_name(method: object, *contents: np.ndarray) -> str:
    """A file name that changes with the method and with the sequences, so that no stale result is resumed."""
    digest = hashlib.sha256(repr((method, [content.shape for content in contents])).encode())
    for content in contents:
        digest.update(content.tobytes())
    return digest.hexdigest()[:32]


@dataclass(frozen=True)
class Tile:
    """`members` with each other, or those before `split` with the rest, or just some `pairs` of them."""

    members: np.ndarray
    split: int | None = None
    pairs: np.ndarray | None = None
    groups: np.ndarray | None = None  # of the members, if pairs within a group are left out

    def path(self, folder: Path, hashes: np.ndarray) -> Path:
        contents = [each for each in (self.members, hashes[self.members], self.pairs, self.groups) if each is not None]
        return folder / f"{result_name((SEARCH_VERSION, self.split, self.pairs is None), *contents)}.parquet"

    def search(self, packed: Packed, threads: int, progress: Progress = SILENT) -> Iterator[np.ndarray]:
        """Batches of `HIT`s. Progress advances by 1 in all."""
        parts: Iterable[tuple[np.ndarray, float]]
        if self.pairs is None:
            whole, seeded = 1 - _SEEDING_SHARE, lambda share: progress.advance(_SEEDING_SHARE * share)
            parts = candidate_pairs(packed, self.members, self.split, threads, seeded, groups=self.groups)
        else:
            whole, parts = 1, [(self.pairs, 1)]
        left = whole
        for pairs, share in parts:
            batches = in_batches(pairs)
            for hits in in_threads(lambda batch: hits_among(packed, batch), batches, threads):
                progress.advance(step := whole * share / len(batches))
                left -= step
                yield hits
        progress.advance(max(left, 0))

    def alone(self, packed: Packed) -> tuple[Self, Packed, np.ndarray]:
        """The same tile with only its own sequences, in the same order, and the numbers that those had."""
        numbers = np.sort(self.members)
        pairs = None if self.pairs is None else pairs_of(*np.searchsorted(numbers, ends_of(self.pairs)))
        return replace(self, members=np.searchsorted(numbers, self.members), pairs=pairs), packed.take(numbers), numbers


def save(path: Path, batches: Iterable[np.ndarray]) -> None:
    partial = path.with_suffix(".partial")
    with pq.ParquetWriter(partial, TILE_SCHEMA, use_dictionary=False, write_statistics=False) as writer:
        for found in batches:
            hits = found[np.argsort(found["bitscore"], kind="stable")]  # DuckDB stores a run of one value as one
            writer.write_batch(pa.record_batch([hits[name] for name in TILE_SCHEMA.names], TILE_SCHEMA))
    partial.replace(path)


@dataclass(frozen=True)
class Planner:
    """Makes tiles that fit `memory` when `threads` search each, and `wanted` of them if there is that much work."""

    lengths: np.ndarray
    memory: int
    threads: int
    wanted: int = 1

    def within(self, members: np.ndarray) -> list[Tile]:
        if len(members) < 2:
            return []
        count = self._counts(members, members, 2 * self.wanted - 1)[0]
        pairs = combinations_with_replacement(_blocks(members, count), 2)
        return [Tile(first) if first is second else _between(first, second) for first, second in pairs]

    def between(self, rows: np.ndarray, columns: np.ndarray) -> list[Tile]:
        if not len(rows) or not len(columns):
            return []
        row_count, column_count = self._counts(rows, columns, self.wanted)
        return [_between(*blocks) for blocks in product(_blocks(rows, row_count), _blocks(columns, column_count))]

    def listed(self, pairs: np.ndarray) -> list[Tile]:
        size = min(max(len(pairs) // self.wanted + 1, MIN_PAIRS), MAX_PAIRS)
        parts = (pairs[first : first + size] for first in range(0, len(pairs), size))
        return [Tile(np.flatnonzero(np.bincount(np.concatenate(ends_of(part)))), pairs=part) for part in parts]

    def _counts(self, rows: np.ndarray, columns: np.ndarray, wanted: int) -> list[int]:
        """Into how many blocks each side is cut."""
        bytes_per_residue = 2 + 4 * min(self.threads, len(SHAPES))  # each thread sorts its own seeds
        totals = [int((self.lengths[side] + SPACING).sum()) for side in (rows, columns)]
        size = min(max(totals), MAX_BLOCK_RESIDUES)
        while True:
            counts = [-(-total // size) for total in totals]
            residues = sum(total / count for total, count in zip(totals, counts, strict=True))
            needed = bytes_per_residue * residues + len(rows) * len(columns) / math.prod(counts) / 8  # a bit for a pair
            if size <= MIN_BLOCK_RESIDUES or (needed <= self.memory and math.prod(counts) >= wanted):
                return counts
            size = size * 19 // 20


def _blocks(members: np.ndarray, count: int) -> list[np.ndarray]:
    """Dealt like cards, so that each gets long and short sequences."""
    return [members[first::count] for first in range(min(count, len(members)))]


def _between(rows: np.ndarray, columns: np.ndarray) -> Tile:
    return Tile(np.concatenate([rows, columns]), len(rows))
