import random

import pytest

import protclust
from protclust.store import Database
from tests.synthetic import family, relative, write_fasta


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    rng, folder = random.Random(1), tmp_path_factory.mktemp("subclusters")
    left, right, whole = family(rng, 5), family(rng, 5, 150), family(rng, 6, 300)
    named = {f"left{n} Zorbate ligase": sequence for n, sequence in enumerate(left)}
    named |= {f"right{n} Zorbate ligase": sequence for n, sequence in enumerate(right)}
    named["fusion0 Zorbate ligase"] = left[0] + right[0]  # the representative of both of its parts
    named["fusion1 Zorbate ligase"] = relative(rng, left[1] + right[1], 0.7)
    named |= {f"whole{n} Quuxin oxidase": sequence for n, sequence in enumerate(whole)}
    named |= {"head Quuxin oxidase": whole[0][:140], "tail Quuxin oxidase": whole[1][-140:]}
    for letter in "ABC":
        name = f"Glutamyl-tRNA(Gln) transamidase complex subunit {letter}"
        named |= {f"{letter}{n} {name}": sequence for n, sequence in enumerate(family(rng, 3))}
    protclust.build(write_fasta(folder / "in.fasta", named), folder / "db.duckdb")
    return Database(folder / "db.duckdb")


def groups(database, pattern):
    query = "SELECT DISTINCT clan_subcluster FROM memberships WHERE regexp_full_match(accession, ?)"
    return {row["clan_subcluster"] for row in database.query(query, [pattern])}


def test_multi_domain_proteins_do_not_join_unrelated_groups(database):
    left, right = groups(database, "left."), groups(database, "right.")
    assert len(left) == len(right) == 1
    assert left != right
    assert groups(database, "fusion.") == left  # the longer part


def test_two_unmarked_halves_do_not_shatter_a_family(database):
    assert len(groups(database, "whole.")) == 1


def test_consensus_names_keep_what_most_members_share(database):
    rows = database.query("SELECT name, size FROM clan_names WHERE name LIKE 'Glutamyl%' ORDER BY id")
    stem = "Glutamyl-tRNA(Gln) transamidase complex subunit"
    assert [tuple(row.values()) for row in rows] == [(stem, 9), *((f"{stem} {letter}", 3) for letter in "ABC")]
