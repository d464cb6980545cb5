import random

import pytest

import protclust
from protclust.errors import ProtclustError
from protclust.explore.comparison import compare
from tests.residues.made_up import changed, protein, with_residue

LACTATE, MALATE = "Lactate dehydrogenase", "Malate dehydrogenase"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """The two names differ at 50. Only the first keeps a residue at 90. The second's members are 3 residues longer."""
    rng, folder = random.Random(1), tmp_path_factory.mktemp("comparison")
    root, rows = protein(rng, 150), []
    for n in range(8):
        lactate = with_residue(with_residue(changed(rng, root, 0.25), 50, "R" if n == 7 else "Q"), 90, "D")
        malate = with_residue(with_residue(changed(rng, root, 0.25), 50, "R"), 90, "AGSVLIMF"[n])
        rows += [(f"L{n}", f"{LACTATE} {n + 1}", "1.1.1.27", lactate), (f"M{n}", MALATE, "1.1.1.37", f"MKW{malate}")]
    rows += [("M8", f"Probable {MALATE.lower()}", "", protein(rng, 150)), ("U1", "Urease", "", protein(rng, 150))]
    (folder / "in.tsv").write_text(
        "\n".join(map("\t".join, [("Entry", "Protein names", "EC number", "Sequence"), *rows]))
    )
    protclust.build([folder / "in.tsv"], folder / "db.duckdb")
    return protclust.Database(folder / "db.duckdb")


def test_two_names_give_their_telling_positions(database):
    found = compare(database, LACTATE.upper(), MALATE, numbered_as="L3")
    assert {one.positions for one in found.differences} >= {(50, 53), (90, 93)}
    assert (found.differences[0].residues, found.differences[0].strays) == (("Q", "R"), (["L7"], []))
    assert [(side.size, len(side.compared), side.unrelated) for side in found.sides] == [(8, 8, 0), (9, 8, 1)]
    assert found.sides[0].numbered_as == found.rows()[0]["first_entry"] == "L3"
    assert any("Q50" in line and "R53" in line and line.endswith("L7") for line in found.lines())


def test_groups_give_the_same_as_names(database):
    assert compare(database, "1.1.1.27", "ec:1.1.1.37").differences == compare(database, LACTATE, MALATE).differences


def test_a_part_faces_the_rest_of_its_whole(database):
    whole, part = compare(database, LACTATE, "L7").sides
    assert (whole.size, part.compared) == (7, ["L7"])


def test_two_lone_sequences_tell_nothing(database):
    assert compare(database, "L1", "M1").differences == []


@pytest.mark.parametrize(
    ("second", "numbered_as", "message"),
    [
        ("Urease", None, "not related in sequence"),
        ("No such'name", None, "has no name, group or entry"),
        ("1.1.1.27", None, "have the same entries"),
        (MALATE, "U1", "U1 is on neither side"),
    ],
)
def test_what_cannot_be_compared(database, second, numbered_as, message):
    with pytest.raises(ProtclustError, match=message):
        compare(database, LACTATE, second, numbered_as=numbered_as)


def test_a_member_that_aligns_only_with_its_own_side_is_compared(tmp_path):
    rng = random.Random(2)
    root = protein(rng, 200)
    rows = [("L", LACTATE, root[:100]), ("M1", MALATE, root), ("M2", MALATE, changed(rng, root[100:], 0.2))]
    (tmp_path / "in.tsv").write_text("\n".join(map("\t".join, [("Entry", "Protein names", "Sequence"), *rows])))
    database = protclust.build(tmp_path / "in.tsv", tmp_path / "db.duckdb").database
    assert sorted(compare(database, LACTATE, MALATE).sides[1].compared) == ["M1", "M2"]
