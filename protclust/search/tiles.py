"""Cuts the all-against-all search into tiles: one block of sequences against itself or another.

A finished tile is a Parquet file named after all that decides its content, so a later build can resume from it.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, product
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from protclust.progress import SILENT, Progress
from protclust.search.local import HIT, MAX_BLOCK_RESIDUES, search_packed, split_into_blocks
from protclust.search.packing import Packed
from protclust.search.seeds import SHAPES

# Raise this with any change to which pairs are found or how they score, so that stored hits are not reused.
SEARCH_VERSION = 3
TILE_SCHEMA = pa.schema([(name, pa.from_numpy_dtype(HIT[name])) for name in HIT.names or ()])


def result_name(method: object, blocks: Iterable[pa.Table]) -> str:
    """A file name that changes with the method and with the sequences, so that no stale result is resumed."""
    members = [block.select(["seq_id", "checksum"]).to_pydict() for block in blocks]
    return hashlib.sha256(repr((method, members)).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Tile:
    """`blocks` are one or two tables of (seq_id, checksum, length, sequence)."""

    blocks: tuple[pa.Table, ...]

    @cached_property
    def name(self) -> str:
        return result_name(SEARCH_VERSION, self.blocks)

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.parquet"

    def search(self, threads: int, progress: Progress = SILENT) -> Iterator[pa.RecordBatch]:
        members = pa.concat_tables(self.blocks)
        ids, packed = members["seq_id"].to_numpy(), Packed.corrected(members["sequence"], threads)
        split = len(self.blocks[0]) if len(self.blocks) == 2 else None
        for hits in search_packed(packed, ids, split, threads, progress):
            yield pa.record_batch([hits[name] for name in TILE_SCHEMA.names], TILE_SCHEMA)

    def save(self, folder: Path, batches: Iterator[pa.RecordBatch]) -> None:
        partial = self.path(folder).with_suffix(".partial")
        with pq.ParquetWriter(partial, TILE_SCHEMA, use_dictionary=False, write_statistics=False) as writer:
            for batch in batches:
                writer.write_batch(batch)
        partial.replace(self.path(folder))


def block_residues(memory: int, threads: int) -> int:
    """The largest block such that a tile of two takes two fifths of `memory`."""
    bytes_per_residue = 12 + 22 * min(threads, len(SHAPES))  # each thread sorts its own seeds
    return min(memory // (5 * bytes_per_residue), MAX_BLOCK_RESIDUES)


def plan_tiles(representatives: pa.Table, max_residues: int) -> list[Tile]:
    """Tiles that cover each pair once, apart from pairs of two sequences that are both `searched` already."""

    def blocks(table: pa.Table) -> list[pa.Table]:
        return [table.take(rows) for rows in split_into_blocks(table["length"].to_numpy(), max_residues)]

    searched = representatives["searched"]
    old, new = blocks(representatives.filter(searched)), blocks(representatives.filter(pc.invert(searched)))
    pairs = [*combinations_with_replacement(new, 2), *product(old, new)]
    return [Tile((first,) if first is second else (first, second)) for first, second in pairs]
