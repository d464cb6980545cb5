import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import entropy

from protclust.systers import refined
from protclust.systers.comparison import COMPARISON
from protclust.systers.merges import Merges
from tests.synthetic import protein
from tests.systers.test_profiles import drifted, profiles_of


def merged(host, guest):
    """The merge of two groups of sequences, each of which counts as one leaf."""
    compared = profiles_of(host, guest)[0].compare(np.array([0]), np.array([len(host)]))
    lengths, entries = np.array([[len(side[0]), len(side)] for side in (host, guest)]).T
    return Merges(np.array([0]), np.array([1]), np.array([0.1]), compared, lengths, entries)


def random_merges(rng, leaves):
    """Also the leaves on the sides of each. Two superfamilies are left."""
    members, pairs, sides = {leaf: [leaf] for leaf in range(leaves)}, [], []
    while len(members) > 2:
        host, guest = rng.sample(list(members), 2)
        pairs.append((host, guest))
        sides.append((members[host], members[guest]))
        members[host] = members[host] + members.pop(guest)
    similarity = np.sort([rng.uniform(0, 0.3) for _ in pairs])[::-1]
    entries = np.array([rng.randint(1, 5) for _ in range(leaves)])
    hosts, guests = np.array(pairs).T.copy()
    return Merges(hosts, guests, similarity, np.zeros(len(pairs), COMPARISON), np.full(leaves, 300), entries), sides


def test_at_one_identity_the_same_conserved_residues_raise_the_odds_of_one_family():
    """Each side conserves a third of its positions. The sides agree on just those, or on as many others."""

    def outcome(shared):
        rng, conserved = random.Random(5), set(range(0, 300, 3))
        first = protein(rng, 300)
        ancestors = [first, drifted(rng, first, shared, 0)]
        merges = merged(*([drifted(rng, s, conserved, 0.6) for _ in range(10)] for s in ancestors))
        return merges.profiles["identity"][0], refined.odds(merges)[0]

    identity, odds = outcome(set(range(0, 300, 3)) - set(range(0, 300, 9)))
    other_identity, other_odds = outcome({i for i in range(300) if i % 3})
    assert identity == pytest.approx(other_identity, abs=0.03)
    assert odds > other_odds + 1


@pytest.mark.parametrize(("shared", "count"), [("GPC", 2), ("HDR", 1)])
def test_groups_that_share_only_structural_residues_are_two_families(shared, count):
    rng, conserved = random.Random(1), set(range(0, 300, 5))

    def group():
        ancestor = drifted(rng, motif, conserved, 0)
        return [drifted(rng, ancestor, conserved, 0.5) for _ in range(10)]

    motif = rng.choices(shared, k=300)
    merges = merged(group(), group())
    assert len(set(refined.families(merges, refined.odds(merges)))) == count


@pytest.mark.parametrize(("own_part", "count"), [(150, 2), (0, 1)])
def test_close_sides_are_apart_only_if_each_has_a_large_part_of_its_own(own_part, count):
    rng = random.Random(2)
    domain = protein(rng, 150)
    merges = merged([domain + protein(rng, 150)], [domain + protein(rng, own_part)])
    assert len(set(refined.families(merges, np.array([5.0])))) == count


@pytest.mark.parametrize("seed", range(5))
def test_variety_and_rivals_are_entropies_of_lineages(seed):
    merges, sides = random_merges(random.Random(seed), 30)
    lineage, superfamily = merges.clusters(merges.similarity >= refined.LINEAGE_SIMILARITY), merges.clusters()

    def variety(leaves):
        return entropy(list(Counter(lineage[leaves]).values()))

    found = refined.features(merges)
    assert found["variety"] == pytest.approx([max(map(variety, pair)) for pair in sides], abs=1e-9)
    assert found["rivals"] == pytest.approx([variety(superfamily == superfamily[host]) for host in merges.hosts])


@pytest.mark.parametrize("seed", range(5))
def test_the_cut_is_the_best_of_all_cuts(seed):
    rng = random.Random(seed)
    merges, sides = random_merges(rng, 11)
    odds = np.array([rng.gauss(0, 2) for _ in sides])
    gains = np.tanh(odds / 2) * [merges.entries[a].sum() * merges.entries[b].sum() for a, b in sides]
    every = map(np.array, product([False, True], repeat=len(sides)))
    cuts = [kept for kept in every if np.append(kept, True)[merges.children[kept]].all()]
    best = max(cuts, key=gains.__matmul__)
    assert refined.families(merges, odds).tolist() == merges.clusters(best).tolist()
