import random

import numpy as np
import pyarrow as pa
from Bio import Align

from protclust.detect import profiles
from protclust.search.scoring import BLOSUM62, UNKNOWN, bit_scores, encode
from tests.synthetic import protein, relative


def evalues(family, candidates):
    return np.array(profiles.profile_evalues(pa.array([family]), pa.array([candidates]))[0].as_py())


def test_alignment_agrees_with_biopython():
    rng = random.Random(1)
    matrix = Align.substitution_matrices.load("BLOSUM62")
    aligner = Align.PairwiseAligner(mode="local", substitution_matrix=matrix, open_gap_score=-12, extend_gap_score=-1)
    for _ in range(40):
        seed = protein(rng, rng.randint(30, 120))
        target = relative(rng, seed, 0.7, indels=3)
        bits, columns = profiles._align(
            profiles._SCALE * BLOSUM62[:, encode(seed)].astype(np.int32, order="C"), encode(target)
        )
        best = aligner.align(seed, target)
        assert bits == bit_scores(best.score)
        traced = [(i, columns[i]) for i in np.flatnonzero(columns != UNKNOWN)]
        assert any(traced == [(i, encode(target)[j]) for i, j in each.indices.T if min(i, j) >= 0] for each in best)


def test_a_profile_finds_relatives_that_one_sequence_misses():
    rng = random.Random(2)
    ancestor = protein(rng, 200)
    conserved = [rng.random() < 0.13 for _ in ancestor]

    def descendant(identity):
        drifted = relative(rng, ancestor, identity)
        return "".join(old if kept else new for old, new, kept in zip(ancestor, drifted, conserved, strict=True))

    family, remote = [descendant(0.55) for _ in range(9)], [descendant(0.1) for _ in range(20)]
    alone, together = evalues(family[:1], remote), evalues(family, remote)
    assert (together <= 1e-3).sum() >= (alone <= 1e-3).sum() + 3
    assert np.median(together / alone) < 0.1


def test_unrelated_sequences_score_as_their_evalues_say():
    rng = random.Random(3)
    ancestor = protein(rng, 200)
    found = evalues([relative(rng, ancestor, 0.6, 2) for _ in range(9)], [protein(rng, 200) for _ in range(500)])
    assert (found <= 0.1).sum() <= 100
    assert (found <= 1e-3).sum() <= 2
