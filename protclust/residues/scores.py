"""Scores an entry on the residues that its namesakes keep, and on those that tell them from their rivals."""

import numpy as np
import pyarrow as pa

from protclust.kernel import kernel
from protclust.residues.anchoring import Anchored, Column, anchored
from protclust.residues.conservation import CONSERVED, shares, telling_strengths, weights
from protclust.search.scoring import UNKNOWN

_SIDE = (
    ("conserved", "INTEGER"),  # positions where the side keeps one residue
    ("broken", "INTEGER"),  # those of them where the subject has another
    ("identity", "DOUBLE"),  # the mean among the side's sequences; NULL without two that overlap
)
FIELDS = (
    *((f"{side}_{name}", kind) for side in ("namesake", "rival") for name, kind in _SIDE),
    ("telling", "INTEGER"),  # positions where each side keeps a residue of its own
    ("like_namesakes", "INTEGER"),
    ("like_rivals", "INTEGER"),
)
SCORES_SQL = f"STRUCT({', '.join(map(' '.join, FIELDS))})"
_SIDE_FIELDS, _FIELD_COUNT = len(_SIDE), len(FIELDS)


def residue_scores(subjects: Column, namesakes: Column, rivals: Column, threads: int = 1) -> pa.StructArray:
    """`FIELDS` for each subject. `namesakes` and `rivals` hold a list of sequences for each, which may be empty."""

    def score(batch: Anchored) -> np.ndarray:
        return _score(batch.subjects, batch.lengths, batch.sizes, batch.rows)

    scores = np.concatenate([np.empty((0, len(FIELDS))), *anchored(subjects, [namesakes, rivals], score, threads)])
    arrays = [
        pa.array(values.astype(np.int32) if kind == "INTEGER" else values, mask=np.isnan(values))
        for values, (_, kind) in zip(scores.T, FIELDS, strict=True)
    ]
    return pa.StructArray.from_arrays(arrays, [name for name, _ in FIELDS])


@kernel
def _score(subjects: np.ndarray, lengths: np.ndarray, sizes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    scores = np.zeros((len(lengths), _FIELD_COUNT))
    start = first = 0
    for number, length in enumerate(lengths):
        subject, count = subjects[start : start + length], sizes[number, 0] + sizes[number, 1]
        matrix = rows[first : first + count * length].reshape(count, length)
        own, own_residues = _score_side(subject, matrix[: sizes[number, 0]], scores[number])
        other, other_residues = _score_side(subject, matrix[sizes[number, 0] :], scores[number, _SIDE_FIELDS:])
        out = scores[number, 2 * _SIDE_FIELDS :]
        for i, strength in enumerate(telling_strengths(own, own_residues, other, other_residues, (False, False))):
            if strength and subject[i] < UNKNOWN:
                out[0] += 1
                out[1] += subject[i] == own_residues[i]
                out[2] += subject[i] == other_residues[i]
        start, first = start + length, first + matrix.size
    return scores


@kernel
def _score_side(subject: np.ndarray, rows: np.ndarray, out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    weight, out[2] = weights(rows)
    share, commonest = shares(rows, weight)
    for i in range(len(subject)):
        if subject[i] < UNKNOWN and share[i, commonest[i]] >= CONSERVED:
            out[0] += 1
            out[1] += subject[i] != commonest[i]
    return share, commonest
