import random
from collections import Counter
from itertools import combinations

import pyarrow as pa
import pytest

from protclust.residues import anchoring
from protclust.residues.anchoring import GAP, anchored
from protclust.residues.conservation import CONSERVED, MIN_SEPARATION, REDUNDANCY_POWER
from protclust.residues.scores import residue_scores
from protclust.residues.telling import telling_positions
from protclust.search.scoring import UNKNOWN, encode
from tests.residues.made_up import changed, protein, with_residue

LISTS = pa.list_(pa.string())


def scores(cases, threads=1):
    subjects, namesakes, rivals = zip(*cases, strict=True)
    return residue_scores(pa.array(subjects), pa.array(namesakes, LISTS), pa.array(rivals, LISTS), threads).to_pylist()


def slow_scores(subject, namesakes, rivals):
    """For sequences without gaps."""

    def identity(a, b):
        return sum(x == y for x, y in zip(a, b, strict=True)) / len(a)

    result, tallies = {}, ([], [])
    for side, group, columns in zip(("namesake", "rival"), (namesakes, rivals), tallies, strict=True):
        weights = [1 / sum(identity(one, other) ** REDUNDANCY_POWER for other in group) for one in group]
        conserved = {}
        for i in range(len(subject)):
            tally = Counter()
            for one, weight in zip(group, weights, strict=True):
                tally[one[i]] += weight / sum(weights)
            columns.append(tally)
            if max(tally.values(), default=0) >= CONSERVED:
                conserved[i] = max(tally, key=tally.get)
        pairs = [identity(*pair) for pair in combinations(group, 2)]
        result[f"{side}_conserved"] = len(conserved)
        result[f"{side}_broken"] = sum(subject[i] != letter for i, letter in conserved.items())
        result[f"{side}_identity"] = sum(pairs) / len(pairs) if pairs else None
    telling = []
    for letter, own, other in zip(subject, *tallies, strict=True):
        if own and other:
            a, b = max(own, key=own.get), max(other, key=other.get)
            if min(own[a] - other[a], other[b] - own[b]) >= MIN_SEPARATION:
                telling.append((letter == a, letter == b))
    like = [sum(position[side] for position in telling) for side in (0, 1)]
    return result | {"telling": len(telling), "like_namesakes": like[0], "like_rivals": like[1]}


def test_scores_agree_with_the_obvious_way(monkeypatch):
    monkeypatch.setattr(anchoring, "_CELLS_PER_BATCH", 3_000)
    rng, cases = random.Random(1), []
    for _ in range(30):
        root = protein(rng, rng.randint(60, 200))
        own, rival = changed(rng, root, 0.08), changed(rng, root, 0.08)
        sides = [[changed(rng, centre, 0.05) for _ in range(rng.randint(0, 6))] for centre in (own, rival)]
        cases.append((changed(rng, rng.choice([own, rival]), 0.05), *sides))
    assert scores(cases, threads=2) == [pytest.approx(slow_scores(*case)) for case in cases]


def test_copies_do_not_make_a_position_conserved():
    rng = random.Random(2)
    root = protein(rng, 100)
    other = changed(rng, root, 0.3)
    once, often = scores([(root, [root, other], []), (root, [root] * 30 + [other], [])])
    assert once["namesake_conserved"] == often["namesake_conserved"] < 90


def test_a_lone_sequence_or_its_copies_tell_nothing():
    rng = random.Random(4)
    root = protein(rng, 100)
    own, other = ([with_residue(changed(rng, root, 0.25), 50, letter) for _ in range(5)] for letter in "QR")
    sides = pa.array([own] * 3, LISTS), pa.array([other, other[:1], other[:1] * 5], LISTS)
    deep, *shallow = telling_positions(pa.array([root] * 3), *sides).to_pylist()
    assert deep[0] == {"position": 50, "expected": "Q", "rival_residue": "R"}
    assert shallow == [[], []]


def test_nothing_to_compare_gives_zeros():
    found = scores([(None, [None], [""]), ("MKV", None, []), ("XXXX", ["XXXX"], ["MKV"])])
    assert [one["namesake_conserved"] for one in found] == [0, 0, 0]
    assert len(residue_scores(pa.array([], pa.string()), pa.array([], LISTS), pa.array([], LISTS))) == 0


def test_rows_follow_the_subject_through_gaps_and_ends():
    rng = random.Random(3)
    a, b, c = (f"W{protein(rng, 40)}C" for _ in range(3))
    subject, relatives = pa.array([f"{a}PPP{b}{c}"]), pa.array([[a + b + c, f"{a}PPP{b}GGGG{c}", b]])
    [(deleted, inserted, part)] = anchored(subject, [relatives], lambda batch: next(batch.each())[1])
    assert deleted.tolist() == [*encode(a), GAP, GAP, GAP, *encode(b + c)]
    assert inserted.tolist() == encode(f"{a}PPP{b}{c}").tolist()
    assert part.tolist() == [UNKNOWN] * 45 + encode(b).tolist() + [UNKNOWN] * 42
