import random
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest

from protclust.progress import SILENT
from protclust.search.align import align_pairs
from protclust.search.local import search_between
from protclust.search.packing import Packed
from protclust.search.redundancy import find_redundancy
from protclust.search.tiles import plan_tiles
from tests.synthetic import family, protein, relative


def tile_hits(sequences, max_residues=10**7, threads=2, searched=()):
    ids = range(len(sequences))
    table = pa.table(
        {
            "seq_id": np.array(ids, np.int32),
            "checksum": sequences,
            "length": [len(s) for s in sequences],
            "sequence": sequences,
            "searched": [i in searched for i in ids],
        }
    )
    batches = [batch for tile in plan_tiles(table, max_residues) for batch in tile.search(threads)]
    return sorted(tuple(row.values()) for batch in batches for row in batch.to_pylist())


@pytest.fixture(scope="module")
def families():
    rng = random.Random(1)
    members = [s for length in (30, 60, 150, 400, 900) for s in family(rng, 12, length, rng.uniform(0.55, 0.8))]
    return rng.sample(members, len(members))


def test_seeds_find_the_strong_pairs_that_aligning_all_pairs_finds(families):
    queries, targets = np.triu_indices(len(families), 1)
    strong = align_pairs(families, queries, targets)["bitscore"] > 70
    expected = set(zip(queries[strong].tolist(), targets[strong].tolist(), strict=True))
    assert len(expected) > 150
    assert len(expected - {hit[:2] for hit in tile_hits(families)}) <= len(expected) / 100


def test_blocks_and_threads_change_no_hit(families):
    assert tile_hits(families, max_residues=4000, threads=1) == tile_hits(families, threads=3)


def test_an_update_searches_just_the_pairs_with_a_new_sequence(families):
    old = set(range(len(families))) - {0, 7, 30, 59}
    assert tile_hits(families, searched=old) == [hit for hit in tile_hits(families) if not {*hit[:2]} <= old]


def test_a_search_between_two_sets_gives_their_cross_hits(families):
    found = sorted((q, t + 10, *rest) for q, t, *rest in search_between(families[:10], families[10:], 2).tolist())
    assert found == [hit for hit in tile_hits(families) if hit[0] < 10 <= hit[1]]
    assert len(search_between([], families, 2)) == len(search_between(["MK"], ["MK"], 2)) == 0


def representatives(sequences):
    ordered = sorted(sequences, key=lambda s: (-len(s), s))
    return dict(
        zip(
            ordered,
            (ordered[i] for i in find_redundancy(Packed.plain(ordered), 2, SILENT)[0]["rep_id"].to_pylist()),
            strict=True,
        )
    )


def test_redundancy_follows_the_80_80_rule():
    rng = random.Random(2)
    whole = protein(rng, 400)
    redundant = [whole[50:62], whole[:200], relative(rng, whole, 0.87)[:390], whole[:320] + protein(rng, 60)]
    distinct = [relative(rng, whole, 0.7)[:395], whole[:260] + protein(rng, 120), whole[:10], "MKV"]
    expected = dict.fromkeys([whole, *redundant], whole) | {s: s for s in distinct}
    assert representatives(expected) == expected


def test_no_two_representatives_are_near_identical():
    rng = random.Random(3)
    groups = [family(rng, 40, 120, identity=0.97) for _ in range(30)]
    kept = set(representatives({s for group in groups for s in group}).values())
    assert all(kept & set(group) for group in groups)
    queries, targets = np.array(list(combinations(range(len(kept)), 2))).T
    found = align_pairs(sorted(kept), queries, targets)
    assert not np.any((found["identity"] > 0.85) & (found["target_end"] - found["target_start"] > 110))


def test_known_misses_change_no_representative():
    members = sorted(family(random.Random(4), 80, identity=0.9), key=len, reverse=True)
    found, misses = find_redundancy(Packed.plain(members), 2, SILENT)
    assert len(misses) > 20 and 1 < len(set(found["rep_id"].to_pylist())) < 80
    assert find_redundancy(Packed.plain(members), 2, SILENT, np.sort(misses["pair"])) == (found, misses)
