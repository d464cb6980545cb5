"""Sequences laid end to end in arrays, which is how kernels take them."""

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from protclust.kernel import in_threads, kernel
from protclust.search.composition import correct_composition
from protclust.search.scoring import CODES, PADDING, UNKNOWN
from protclust.search.simd import WIDE

Sequences: TypeAlias = list[str] | pa.Array | pa.ChunkedArray

SPACING = WIDE  # so that a window around any residue stays clear of the next sequence
_SEQUENCES_PER_TASK = 512


def pairs_of(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A pair of sequences is one number, `lower << 32 | higher`. The lower is the query."""
    return np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)


def ends_of(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def as_arrow(sequences: Sequences) -> pa.ChunkedArray:
    chunks = sequences.chunks if isinstance(sequences, pa.ChunkedArray) else [pa.array(sequences, pa.large_string())]
    return pa.chunked_array([chunk.cast(pa.large_string()) for chunk in chunks], pa.large_string())


@dataclass(frozen=True)
class Packed:
    residues: np.ndarray
    scored: np.ndarray  # the residues, with repeats masked
    bias: np.ndarray  # added to each score of a query's residue
    starts: np.ndarray
    lengths: np.ndarray
    periodic: np.ndarray  # whether a sequence has long repeats

    @classmethod
    def plain(cls, sequences: Sequences) -> Self:
        """For plain BLOSUM62 scores."""
        sequences = as_arrow(sequences)
        packed, done = cls.blank(pc.binary_length(sequences).to_numpy().copy()), 0
        for chunk in sequences.chunks:
            packed.write(np.arange(done, done + len(chunk)), chunk)
            done += len(chunk)
        return packed

    @classmethod
    def corrected(cls, sequences: Sequences, threads: int) -> Self:
        """For scores that repeats and biased composition do not inflate."""
        return cls.plain(sequences).as_corrected(threads)

    @classmethod
    def blank(cls, lengths: np.ndarray) -> Self:
        """Plain, with room to `write` sequences of these lengths."""
        starts, residues = _blank(lengths)
        return cls(residues, residues, np.zeros(len(residues), np.int8), starts, lengths, np.zeros(len(lengths), bool))

    def write(self, which: np.ndarray, sequences: pa.Array) -> None:
        if len(sequences):
            _, offsets, text = (sequences := sequences.cast(pa.large_string())).buffers()
            offsets = np.frombuffer(offsets, np.int64, len(sequences) + 1, 8 * sequences.offset).copy()
            _encode(np.frombuffer(memoryview(text).toreadonly(), np.uint8), offsets, self.starts[which], self.residues)

    def as_corrected(self, threads: int) -> Self:
        packed = replace(self, scored=self.residues.copy())
        packed.correct(np.arange(len(packed)), threads)
        return packed

    def correct(self, which: np.ndarray, threads: int) -> None:
        """Correct these sequences in place. `scored` must be an array of its own."""

        def correct_some(first: int) -> None:
            part = which[first : first + _SEQUENCES_PER_TASK]
            periodic = np.zeros(len(part), bool)
            correct_composition(self.residues, self.starts[part], self.lengths[part], self.scored, self.bias, periodic)
            self.periodic[part] = periodic

        list(in_threads(correct_some, range(0, len(which), _SEQUENCES_PER_TASK), threads))

    def take(self, which: np.ndarray) -> Self:
        (starts, residues), (_, scored) = (self.laid_out(array, which) for array in (self.residues, self.scored))
        bias = self.laid_out(self.bias.view(np.uint8), which, padding=0)[1].view(np.int8)
        return type(self)(residues, scored, bias, starts, self.lengths[which], self.periodic[which])

    def laid_out(self, array: np.ndarray, which: np.ndarray, padding: int = PADDING) -> tuple[np.ndarray, np.ndarray]:
        """Where these sequences would start if packed alone, and their parts of `array` in that layout."""
        starts, out = _blank(self.lengths[which], padding)
        _copy(array, self.starts[which], self.lengths[which], out, starts)
        return starts, out

    def mirrored(self) -> Self:
        """Each sequence backwards."""
        residues, scored, bias = (array[::-1].copy() for array in (self.residues, self.scored, self.bias))
        return replace(self, residues=residues, scored=scored, bias=bias, starts=len(bias) - self.starts - self.lengths)

    def unmasked_lengths(self) -> np.ndarray:
        """The residues of each sequence that can add to a score."""
        counts = np.zeros(len(self), np.int32)
        _count_known(self.scored, self.starts, self.lengths, counts)
        return counts

    def __len__(self) -> int:
        return len(self.lengths)


def _blank(lengths: np.ndarray, padding: int = PADDING) -> tuple[np.ndarray, np.ndarray]:
    """Where sequences of these lengths start, and padding to write them into."""
    size = lengths.sum() + SPACING * (len(lengths) + 1)
    return np.cumsum(lengths + SPACING) - lengths, np.full(size, padding, np.uint8)


@kernel
def _copy(source: np.ndarray, origins: np.ndarray, lengths: np.ndarray, out: np.ndarray, starts: np.ndarray) -> None:
    for sequence in range(len(starts)):
        old, new = source[origins[sequence] :], out[starts[sequence] :]
        for i in range(lengths[sequence]):
            new[i] = old[i]


@kernel
def _count_known(scored: np.ndarray, starts: np.ndarray, lengths: np.ndarray, counts: np.ndarray) -> None:
    for sequence in range(len(starts)):
        for letter in scored[starts[sequence] : starts[sequence] + lengths[sequence]]:
            counts[sequence] += letter < UNKNOWN


@kernel
def _encode(text: np.ndarray, offsets: np.ndarray, starts: np.ndarray, residues: np.ndarray) -> None:
    for sequence in range(len(offsets) - 1):
        letters, out = text[offsets[sequence] : offsets[sequence + 1]], residues[starts[sequence] :]
        for i in range(len(letters)):
            out[i] = CODES[letters[i]]
