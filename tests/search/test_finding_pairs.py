import random
from itertools import combinations

import numpy as np
import pytest

from protclust.progress import SILENT
from protclust.search import candidates, seeds, sorted_join, tiles
from protclust.search.align import align_pairs
from protclust.search.packing import Packed
from protclust.search.redundancy import find_redundancy
from protclust.search.tiles import Planner
from tests.synthetic import family, protein, relative


def tile_hits(sequences, wanted=1, threads=2, rows=None):
    packed, everyone = Packed.corrected(sequences, 1), np.arange(len(sequences))
    planner = Planner(packed.lengths, 10**9, threads, wanted)
    planned = planner.between(everyone[:rows], everyone[rows:]) if rows else planner.within(everyone)
    assert len(planned) >= wanted
    batches = [batch for tile in planned for batch in tile.search(packed, threads)]
    return sorted(np.concatenate(batches).tolist())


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


def test_close_pairs_are_found_though_their_differences_defeat_the_first_shapes():
    rng, group = random.Random(5), {letter: members for members in seeds.GROUPS for letter in members}
    originals = [protein(rng, 400) for _ in range(20)]
    others = {old: [new for new in group if new not in group[old]] for old in group}
    changed = ["".join(old if i % 3 else rng.choice(others[old]) for i, old in enumerate(s)) for s in originals]
    assert {hit[:2] for hit in tile_hits(originals + changed)} >= {(k, k + 20) for k in range(20)}


def test_blocks_and_threads_change_no_hit(families, monkeypatch):
    monkeypatch.setattr(tiles, "MIN_BLOCK_RESIDUES", 1000)
    everything = tile_hits(families, threads=3)
    assert tile_hits(families, wanted=10, threads=1) == everything
    assert tile_hits(families, wanted=4, rows=10) == [hit for hit in everything if hit[0] < 10 <= hit[1]]


@pytest.mark.parametrize("rows", [None, 10, 50])
def test_sorting_seeds_finds_what_indexing_them_finds(families, rows, monkeypatch):
    indexed = tile_hits(families, rows=rows)
    monkeypatch.setattr(candidates, "MAX_INDEXED_RESIDUES", 0)
    monkeypatch.setattr(sorted_join, "CHUNK", 2000)
    assert tile_hits(families, rows=rows) == indexed


def test_tiles_are_sized_by_memory_and_by_the_cluster():
    lengths, everyone = np.full(100_000, 400), np.arange(100_000)
    assert len(Planner(lengths, 10**10, 1).within(everyone)) == 1
    assert 384 <= len(Planner(lengths, 10**10, 1, wanted=384).within(everyone)) < 500
    for tile in Planner(lengths, 10**8, 2).within(everyone):
        assert 10 * lengths[tile.members].sum() + len(tile.members) ** 2 / 32 <= 10**8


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
