"""Lays relatives under a subject, one column for each of its residues.

Each relative is aligned with the subject alone, by the search's aligner. No multiple alignment is needed.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from protclust.kernel import in_threads, kernel
from protclust.search.align import aligned_partners
from protclust.search.packing import Packed, as_arrow
from protclust.search.scoring import PADDING, UNKNOWN

GAP = PADDING  # the relative lacks this residue. Beyond the ends of its alignment, a row has UNKNOWN.
_CELLS_PER_BATCH = 1_000_000

Result = TypeVar("Result")
Column: TypeAlias = pa.Array | pa.ChunkedArray


@dataclass(frozen=True)
class Anchored:
    """Some subjects with their relatives. `rows` holds one matrix after another, each with a row for each relative."""

    subjects: np.ndarray  # the subjects' residues, end to end
    lengths: np.ndarray
    sizes: np.ndarray  # for each subject and side, how many relatives
    rows: np.ndarray  # the relatives' residues

    def each(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each subject's residues and rows."""
        start = first = 0
        for length, count in zip(self.lengths.tolist(), self.sizes.sum(axis=1).tolist(), strict=True):
            yield (
                self.subjects[start : start + length],
                self.rows[first : first + count * length].reshape(count, length),
            )
            start, first = start + length, first + count * length


def anchored(
    subjects: Column, sides: Sequence[Column], use: Callable[[Anchored], Result], threads: int = 1
) -> list[Result]:
    """What `use` makes of each batch of subjects, in order. A side has a list of sequences for each subject."""
    packed, indices = packed_once([subjects, *(pc.list_flatten(side) for side in sides)])
    sizes = np.stack([pc.list_value_length(side).fill_null(0).to_numpy() for side in sides], axis=1).astype(np.int64)
    owners = np.concatenate([np.repeat(np.arange(len(subjects)), counts) for counts in sizes.T])
    own, relatives = indices[: len(subjects)], indices[len(subjects) :][np.argsort(owners, kind="stable")]
    counts = sizes.sum(axis=1)
    firsts = np.concatenate([[0], np.cumsum(counts)])

    def run(batch: np.ndarray) -> Result:
        queries, targets = np.repeat(own[batch], counts[batch]), relatives[firsts[batch[0]] : firsts[batch[-1] + 1]]
        partners, lengths = aligned_partners(packed, queries, targets), packed.lengths[own[batch]]
        rows = _rows(partners, packed.lengths[queries], packed.residues, packed.starts[targets])
        spans = zip(packed.starts[own[batch]].tolist(), lengths.tolist(), strict=True)
        residues = np.concatenate([packed.residues[start : start + length] for start, length in spans])
        return use(Anchored(residues, lengths, sizes[batch], rows))

    return list(in_threads(run, batches(packed.lengths[own] * (counts + 1)), threads))


def packed_once(columns: Sequence[Column]) -> tuple[Packed, np.ndarray]:
    """The distinct sequences of these columns, and the index among them of each value, column after column."""
    text = pa.chunked_array([chunk for column in columns for chunk in as_arrow(column).chunks], pa.large_string())
    distinct = text.combine_chunks().fill_null("").dictionary_encode()
    return Packed.plain(distinct.dictionary), distinct.indices.to_numpy().astype(np.int64)


def batches(cells: np.ndarray) -> list[np.ndarray]:
    """Runs of indices, each with a bounded number of cells."""
    numbers = np.cumsum(cells) // _CELLS_PER_BATCH
    return np.split(np.arange(len(cells)), np.flatnonzero(np.diff(numbers)) + 1) if len(cells) else []


@kernel
def _rows(partners: np.ndarray, lengths: np.ndarray, residues: np.ndarray, starts: np.ndarray) -> np.ndarray:
    rows = np.empty(len(partners), np.uint8)
    first = 0
    for pair in range(len(lengths)):
        path, row = partners[first : first + lengths[pair]], rows[first : first + lengths[pair]]
        last, blank = -1, UNKNOWN
        for i in range(len(path)):
            if path[i]:
                row[i], last, blank = residues[starts[pair] + path[i] - 1], i, GAP
            else:
                row[i] = blank
        for i in range(last + 1, len(path)):
            row[i] = UNKNOWN
        first += len(path)
    return rows
