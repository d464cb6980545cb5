"""Large families, with every limit scaled down so that a few hundred sequences make a crowd."""

import random
from collections import defaultdict
from itertools import product

import networkx as nx
import numpy as np
import pytest

import protclust
from protclust.search import builtin, crowds, stage, tiles
from protclust.search.align import align_pairs
from protclust.search.frames import likely_best
from protclust.search.packing import Packed
from protclust.store import Database
from tests.synthetic import protein, relative, write_fasta

HITS = "FROM hits ORDER BY ALL"
NEAREST = 10


@pytest.fixture(scope="module", autouse=True)
def small_crowds():
    limits = {"NEAREST": NEAREST, "MIN_PARTNERS": 12, "MAX_PARTNERS": 30, "MIN_LINKED_GROUP": 5}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage, "FIRST_SAMPLE", 8)
        patch.setattr(builtin, "CROWDED_HITS", 5)
        for name, value in limits.items():
            patch.setattr(crowds, name, value)
        yield


def descendants(rng, ancestor, *fanouts):
    generation = [ancestor]
    for fanout in fanouts:
        generation = [relative(rng, parent, 0.85, indels=1) for parent in generation for _ in range(fanout)]
    return generation


@pytest.fixture(scope="module")
def sequences():
    rng = random.Random(1)
    members = [
        s for fanouts in ((3, 3, 40), (2, 40), (6,), (4,)) for s in descendants(rng, protein(rng, 150), *fanouts)
    ]
    return {f"s{i}": sequence for i, sequence in enumerate(members)}


def build(sequences, path, **settings):
    protclust.build([write_fasta(path.with_suffix(".fa"), sequences)], path, protclust.Settings(**settings))
    return Database(path)


@pytest.fixture(scope="module")
def sparse(sequences, tmp_path_factory):
    return build(sequences, tmp_path_factory.mktemp("crowds") / "sparse.duckdb")


@pytest.fixture(scope="module")
def every_pair(sequences, tmp_path_factory):
    return build(sequences, tmp_path_factory.mktemp("crowds") / "all.duckdb", all_pairs=True).query(HITS)


def pairs_of(hits, max_evalue=1):
    return {(hit["query"], hit["target"]) for hit in hits if hit["evalue"] <= max_evalue}


def test_a_large_family_keeps_a_share_of_its_pairs_and_among_them_the_nearest(sparse, every_pair):
    kept, partners = pairs_of(sparse.query(HITS)), defaultdict(list)
    assert len(sparse.query(HITS)) == len(kept) < len(every_pair) / 3
    for hit in sorted(every_pair, key=lambda hit: -hit["bitscore"]):
        for end in ("query", "target"):
            partners[hit[end]].append((hit["query"], hit["target"]))
    assert np.mean([pair in kept for pairs in partners.values() for pair in pairs[:NEAREST]]) > 0.99


def test_every_pair_that_the_samples_promise_is_tried(sparse, every_pair):
    roles = {row["accession"]: row for row in sparse.query("FROM sampling JOIN sequences USING (seq_id)")}
    assert {role["depth"] for role in roles.values()} >= {0, 1, 2}

    def promised(hit):
        query, target = roles[hit["query"]], roles[hit["target"]]
        return query["tier"] >= target["depth"] or target["tier"] >= query["depth"]

    assert list(filter(promised, sparse.query(HITS))) == list(filter(promised, every_pair))


def test_links_between_groups_are_improved(sequences, sparse, every_pair, tmp_path, monkeypatch):
    def tree_weight(hits):
        graph = nx.Graph((hit["query"], hit["target"], {"weight": hit["bitscore"]}) for hit in hits)
        return nx.maximum_spanning_tree(graph).size("weight")

    monkeypatch.setattr(builtin, "CLIMBS", 0)
    monkeypatch.setattr(crowds, "CUT_BITS", (0,))
    unimproved = build(sequences, tmp_path / "db.duckdb").query(HITS)
    assert tree_weight(unimproved) < tree_weight(sparse.query(HITS)) > 0.999 * tree_weight(every_pair)


def test_a_domain_that_few_members_have_joins_two_large_families(tmp_path):
    rng = random.Random(4)
    members = [s for _ in range(2) for s in descendants(rng, protein(rng, 150), 3, 50)]
    domain, having = protein(rng, 60), [(0, 60, 120), (150, 210, 270)]
    for i in (*having[0], *having[1]):
        members[i] += relative(rng, domain, 0.85)
    found = build({f"s{i}": sequence for i, sequence in enumerate(members)}, tmp_path / "db.duckdb")
    assert not found.query("FROM sampling WHERE depth = 0")
    joined = {tuple(sorted(int(name[1:]) for name in pair)) for pair in pairs_of(found.query(HITS), 1e-10)}
    assert {pair for pair in joined if pair[0] < 150 <= pair[1]} == set(product(*having))


def test_order_threads_tiles_and_updates_change_nothing(sequences, sparse, every_pair, tmp_path, monkeypatch):
    monkeypatch.setattr(tiles, "MAX_BLOCK_RESIDUES", 60_000)
    monkeypatch.setattr(tiles, "MAX_PAIRS", 2000)
    monkeypatch.setattr(crowds, "_HITS_PER_BATCH", 1000)
    rng, path = random.Random(2), tmp_path / "db.duckdb"
    shuffled = rng.sample(list(sequences.items()), len(sequences))
    build(dict(shuffled[:250]) | {f"gone{i}": relative(rng, sequences["s400"], 0.7) for i in range(150)}, path)
    assert build(dict(shuffled), path, threads=1).query(HITS) == sparse.query(HITS)
    assert build(sequences, path, families="published").query(HITS) == every_pair


def test_estimates_in_a_remote_frame_find_the_nearest():
    rng = random.Random(3)
    ancestor = protein(rng, 200)
    members = [*descendants(rng, ancestor, 4, 4, 5), relative(rng, ancestor, 0.5, indels=4)]
    guests = np.arange(80)
    best = likely_best(Packed.corrected(members, 1), 80, guests, guests, 8) & 0xFFFFFFFF
    scores = align_pairs(members, *np.indices((80, 80)).reshape(2, -1))["bitscore"].reshape(80, 80)
    for guest, chosen in enumerate(best):
        assert guest not in chosen and set(np.argsort(-scores[guest])[1:4]) <= set(chosen)
