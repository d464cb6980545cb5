import random

import numpy as np
import pytest

from protclust.search.packing import Packed
from protclust.search.scoring import BLOSUM62, LETTERS, PADDING_SCORE, encode
from protclust.systers.profiles import Profiles
from protclust.systers.remote import as_links, remote_merges
from protclust.systers.scan import DIAGONALS, scan
from tests.synthetic import family, protein, relative


def profiles_of(*groups, threads=1):
    """Each group merged into its first member, and for each leaf that member."""
    sizes = [len(group) for group in groups]
    goes_by = np.repeat(np.cumsum(sizes) - sizes, sizes)
    profiles = Profiles(Packed.plain([sequence for group in groups for sequence in group]), threads)
    guests = np.flatnonzero(goes_by != np.arange(len(goes_by)))
    profiles.merge(goes_by[guests], guests)
    return profiles, goes_by


def drifted(rng, ancestor, fixed, identity):
    return "".join(old if i in fixed else relative(rng, old, identity) for i, old in enumerate(ancestor))


def joined(groups, links=()):
    """The remote merges of groups, as (host, guest) by their places in the list. `links` are pairs with a hit."""
    profiles, goes_by = profiles_of(*groups)
    leaves = np.unique(goes_by)
    first, second = leaves[np.array(links, int).reshape(-1, 2).T]
    hits = as_links(first, second, np.full(len(first), 50), np.ones(len(first), bool))
    hosts, guests, _ = remote_merges(profiles, goes_by, hits)
    return set(zip(np.searchsorted(leaves, hosts).tolist(), np.searchsorted(leaves, guests).tolist(), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_two_sequences_compare_as_their_residues_do(seed):
    rng = random.Random(seed)
    host = "WCW" + protein(rng, 194) + "WCW"
    guest = "WCW" + relative(rng, host[3:-3], 0.7) + "WCW"
    same = sum(a == b for a, b in zip(host, guest, strict=True))
    (found,) = profiles_of([host], [guest])[0].compare(np.array([0]), np.array([1]))
    telling = sum(a == b and a not in "GPC" for a, b in zip(host, guest, strict=True))
    assert found[["identity", "kept", "signature"]].tolist() == pytest.approx((same / 201, same / 201, telling / 201))
    assert (found["lower_coverage"], found["gaps"]) == (pytest.approx(200 / 201), 0)
    plain_bits = 0.267 * BLOSUM62[encode(host), encode(guest)].sum(dtype=int) / np.log(2)
    assert found["bitscore"] == pytest.approx(plain_bits, rel=0.06)


def test_an_insertion_is_one_gap_and_lowers_the_coverage():
    rng = random.Random(1)
    host = protein(rng, 200)
    (found,) = profiles_of([host], [host[:100] + "P" * 10 + host[100:]])[0].compare(np.array([0]), np.array([1]))
    assert found[["lower_coverage", "higher_coverage"]].tolist() == pytest.approx((200 / 211, 200 / 201))
    assert found["gaps"] == pytest.approx(1 / 201)


@pytest.mark.parametrize("seed", range(3))
def test_waves_batches_and_threads_give_what_one_merge_at_a_time_gives(seed, monkeypatch):
    rng = random.Random(seed)
    packed, apart, pairs = Packed.plain(family(rng, 30, identity=0.6)), list(range(30)), []
    while len(apart) > 1:
        guest = apart.pop(rng.randrange(len(apart)))
        pairs.append((rng.choice(apart), guest))
    monkeypatch.setattr("protclust.systers.profiles._MIN_SHARE", 90)
    slow = Profiles(packed, 1)
    expected = np.concatenate([slow.merge(np.array([host]), np.array([guest])) for host, guest in pairs])
    monkeypatch.setattr("protclust.systers.profiles._COLUMNS_PER_BATCH", 900)
    assert Profiles(packed, 3).merge(*np.array(pairs).T).tolist() == expected.tolist()


def test_the_profile_of_a_huge_family_stays_true():
    rng = random.Random(1)
    ancestor = protein(rng, 60)
    profiles, _ = profiles_of([relative(rng, ancestor, 0.7) for _ in range(3000)], [ancestor])
    assert profiles.compare(np.array([0]), np.array([3000]))["identity"][0] == pytest.approx(0.72, abs=0.04)


@pytest.mark.parametrize("seed", range(3))
def test_the_scan_finds_each_best_ungapped_score(seed):
    rng = random.Random(seed)
    host, margin = encode(protein(rng, 90)), 180
    text = "".join("ARNDCQEGHILKMFPSTWYV"[letter] for letter in host)
    targets = [protein(rng, rng.randint(25, 60)) + relative(rng, text[k : k + 25], 0.6) for k in range(0, 66, 5)]
    scores = np.full((LETTERS, 2 * margin + 2 * DIAGONALS + 90), PADDING_SCORE, np.int8)
    scores[:, margin : margin + 90] = BLOSUM62[:, host]
    packed, found = Packed.plain(targets), np.zeros((len(targets), 1), np.uint8)
    owners, needed = np.zeros(scores.shape[1], np.int64), np.full(len(targets), 60)
    scan(scores.ravel(), owners, np.array([90]), packed.scored, packed.starts, packed.lengths, needed, found)

    def best(target):
        running, top = np.zeros(91, int), 0
        for letter in encode(target):
            running[1:] = np.maximum(running[:-1] + BLOSUM62[letter, host], 0)
            top = max(top, running.max())
        return top if top >= 60 else 0

    assert found[:, 0].tolist() == list(map(best, targets)) and found.any()


def test_profiles_join_kin_that_have_no_hit_and_leave_strangers_apart():
    rng = random.Random(1)
    ancestor, core = protein(rng, 200), set(rng.sample(range(200), 40))
    kin = [[drifted(rng, ancestor, core, 0.3) for _ in range(12)], [drifted(rng, ancestor, core, 0)]]
    assert joined([*kin, *(family(rng, 4) for _ in range(20))]) == {(0, 1)}


def test_a_hit_that_the_profiles_do_not_bear_out_joins_nothing():
    rng = random.Random(2)
    assert joined([family(rng, 5), family(rng, 5)], [(0, 1)]) == set()


@pytest.mark.parametrize(("rest", "expected"), [(100, {(0, 1)}), (400, set())])
def test_a_small_shared_domain_joins_no_groups(rest, expected):
    rng = random.Random(3)
    domain = protein(rng, 100)
    ancestors = [domain + protein(rng, rest) for _ in range(2)]
    assert joined([[relative(rng, s, 0.8) for _ in range(5)] for s in ancestors], [(0, 1)]) == expected


def test_a_large_group_of_fusions_joins_one_of_its_parts_only():
    rng = random.Random(4)
    a, b = protein(rng, 200), protein(rng, 200)
    groups = [[relative(rng, s, 0.75) for _ in range(size)] for s, size in ((a + b, 10), (a, 5), (b, 5))]
    assert joined(groups, [(0, 1), (0, 2)]) in ({(1, 0)}, {(2, 0)})
