"""Finds the pairs worth aligning, by joining the sequences' seeds, shape by shape. Both joins find the same."""

import threading
from collections.abc import Callable, Iterator

import numpy as np

from protclust.kernel import in_threads, kernel
from protclust.search import indexed_join, sorted_join
from protclust.search.packing import Packed, pairs_of
from protclust.search.seeds import SHAPES, SHORT_SHAPES, Pairing, Shape
from protclust.search.simd import count_bits

MAX_INDEXED_RESIDUES = 600_000  # a larger index leaves the processor's cache, and sorting is quicker
_PAIRS_PER_PART = 1_000_000
_ONE = np.uint64(1)


def candidate_pairs(
    packed: Packed,
    members: np.ndarray,
    split: int | None,
    threads: int,
    advance: Callable[[float], None],
    patterns: tuple[str, ...] = SHAPES + SHORT_SHAPES,
    groups: np.ndarray | None = None,
) -> Iterator[tuple[np.ndarray, float]]:
    """Pairs of `members`, in sorted parts, each with its share of all the pairs.

    With `split`, only pairs of a member before that index and one from it on. With the members' `groups`, only pairs
    of two groups.
    """
    found = _seeded_bits(Pairing.of(packed, members, split, groups), threads, advance, patterns).view(np.uint64)
    counts = np.zeros(len(found), np.int64)
    _count_rows(found, counts)
    so_far, top = np.cumsum(counts), 0
    for last in np.flatnonzero(np.diff(-(-so_far // _PAIRS_PER_PART), append=-1)).tolist():
        ends = np.empty((2, counts[top : last + 1].sum()), np.int64)
        _list_bits(found[top : last + 1], members[top:], members[split:], ends)
        if ends.size:
            yield np.sort(pairs_of(*ends)), ends.shape[1] / so_far[-1]
        top = last + 1


def _seeded_bits(
    pairing: Pairing, threads: int, advance: Callable[[float], None], patterns: tuple[str, ...]
) -> np.ndarray:
    everyone, lengths = np.arange(len(pairing.lengths)), pairing.lengths
    sides = np.split(everyone, [pairing.first_column]) if pairing.first_column else [everyone] * 2
    smaller, larger = sorted(sides, key=lambda side: lengths[side].sum())
    is_small = lengths[smaller].sum() <= MAX_INDEXED_RESIDUES and not pairing.is_grouped  # only sorting skips a group
    own = threading.local()  # fresh memory is slow, so each thread keeps its array of seeds

    def join(shape: Shape) -> None:
        if is_small or lengths.max() >= sorted_join.CHUNK:
            indexed_join.join(pairing, shape, smaller, larger)
        else:
            sorted_join.join(pairing, shape, vars(own).setdefault("seeds", np.empty(lengths.sum(), np.uint32)))

    for _ in in_threads(join, map(Shape.of, patterns), threads):
        advance(1 / len(patterns))
    return pairing.found


@kernel
def _count_rows(words: np.ndarray, counts: np.ndarray) -> None:
    for row in range(len(words)):
        total = 0
        for column in range(words.shape[1]):
            total += count_bits(words[row, column])
        counts[row] = total


@kernel
def _list_bits(words: np.ndarray, rows: np.ndarray, columns: np.ndarray, ends: np.ndarray) -> None:
    listed = 0
    for row in range(len(words)):
        for column in range(words.shape[1]):
            word = words[row, column]
            while word:
                ends[0, listed], ends[1, listed] = rows[row], columns[64 * column + count_bits(~word & word - _ONE)]
                word, listed = word & word - _ONE, listed + 1
