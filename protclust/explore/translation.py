"""The proteins that a nucleotide sequence could code for."""

import re
from collections.abc import Iterator

import numpy as np

from protclust.read.limits import MAX_RESIDUES

MIN_CODONS = 20
_BASES = np.full(256, 4)
_BASES[list(b"TUCAG")] = [0, 0, 1, 2, 3]
_COMPLEMENT = np.array([2, 3, 0, 1, 4])
# The standard code, which differs from the bacterial one only in its start codons. An unknown base gives X.
_CODE = np.full((5, 5, 5), ord("X"), np.uint8)
_CODE[:4, :4, :4] = np.reshape(list(b"FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"), (4, 4, 4))
_OPEN_FRAME = re.compile(f"[^*X][^*]{{{MIN_CODONS - 1},{MAX_RESIDUES - 1}}}")


def open_frames(sequence: str) -> Iterator[tuple[str, int, int]]:
    """Each stretch between stop codons in the six frames, with its first and last base, counted from 1.

    On the reverse strand the first is the higher number.
    """
    forward = _BASES[np.frombuffer(sequence.encode(), np.uint8)]
    for bases in (forward, _COMPLEMENT[forward[::-1]]):
        for frame in range(3):
            codons = bases[frame : frame + (len(bases) - frame) // 3 * 3].reshape(-1, 3)
            for found in _OPEN_FRAME.finditer(_CODE[tuple(codons.T)].tobytes().decode()):
                first, last = frame + 3 * found.start() + 1, frame + 3 * found.end()
                if bases is not forward:
                    first, last = len(bases) + 1 - first, len(bases) + 1 - last
                yield found[0], first, last
