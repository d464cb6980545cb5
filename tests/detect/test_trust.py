"""Who may accuse whom: curated entries, experiments, crowds of automatic names, and a reference."""

import hashlib
import random
import shutil

import pytest
from typer.testing import CliRunner

import protclust
from protclust.cli import app
from protclust.errors import ProtclustError
from tests.detect.scenes import EXPERIMENT, FINDINGS, Scene, built, write_flat
from tests.synthetic import family, protein, relative

BLANK = "Uncharacterized protein"
ENZYME = """ID   1.1.1.37\nDE   malate dehydrogenase.\nAN   malic dehydrogenase.\n//
ID   4.2.1.11\nDE   phosphopyruvate hydratase.\nAN   enolase.\n//
ID   2.7.1.12\nDE   gluconokinase.\n//
ID   3.6.3.14\nDE   Transferred entry: 7.1.2.2.\n//
ID   5.4.2.1\nDE   Transferred entry: 5.4.2.11 and 5.4.2.12.\n//
ID   5.4.2.11\nDE   phosphoglycerate mutase (dependent).\n//
ID   5.4.2.12\nDE   phosphoglycerate mutase (independent).\n//
ID   1.1.1.74\nDE   Deleted entry.\n//
ID   7.1.2.2\nDE   H(+)-transporting two-sector ATPase.\n//
"""


def trusted_and_checked():
    """Curated entries, and automatic ones to check against them."""
    known, new = Scene(11), Scene(12)
    rng, kin = known.rng, known.kin

    def curated(prefix, name, sequences, ec="", **fields):
        known.add(prefix, name, sequences, ec, mnemonic=prefix[:4], **fields)

    def automatic(prefix, name, sequences, ec="", **fields):
        new.add(prefix, name, sequences, ec, genus="Novum", **fields)

    ancestor = protein(rng, 300)
    malate, lactate, cousin = (relative(rng, ancestor, 0.6) for _ in range(3))
    curated("MDH", "Malate dehydrogenase", mdh := kin([malate] * 6, 6, 0.85), "1.1.1.37")
    curated("LDH", "L-lactate dehydrogenase", ldh := kin([lactate] * 6, 6, 0.85), "1.1.1.27")
    automatic("RIGHT", "malic dehydrogenase", kin(mdh, 2))
    automatic("SWAPPED", "L-lactate dehydrogenase", kin(mdh[2:], 2, 0.79), "1.1.1.27")
    automatic("OVER", "L-lactate dehydrogenase", kin([cousin] * 30, 26, 0.8))
    automatic("FAIR", "L-lactate dehydrogenase", kin(ldh, 6))
    automatic("NAMELESS", BLANK, kin(mdh[4:], 1, 0.78))
    automatic("STRANGE", "Zetate transhydrogenase", [protein(rng, 200)])

    curated("ENO", "Enolase", eno := family(rng, 4, identity=0.85), "4.2.1.11")
    automatic("SYNONYM", "Phosphopyruvate hydratase", kin(eno))
    automatic("HEAT", "Heat shock protein 12", kin(eno[1:], 1, 0.78))
    curated("ATP", "ATP synthase subunit alpha", atp := family(rng, 3, identity=0.85), "7.1.2.2")
    automatic("RETIRED", "ATP synthase subunit alpha", kin(atp), "3.6.3.14")

    # One curated entry against a crowd that shares a name which nothing curated has.
    curated("LONE", "Xylose isomerase", lone := family(rng, 1), "5.3.1.5")
    automatic("CROWD", "Ribose isomerase", kin(lone * 26, 26, 0.79))

    curated("GALA", "Galectin-1", one := kin([galectin := protein(rng, 140)] * 3, 3, 0.85))
    curated("GALB", "Galectin-9", kin([relative(rng, galectin, 0.45)] * 3, 3, 0.85))
    automatic("SERIES", "Galectin-9", kin(one, 1, 0.9))

    # The reference has this very entry, under an odd name.
    curated("ODD", "Gluconokinase", odd := kin(mdh[5:]), "2.7.1.12")
    automatic("COPY", "Gluconokinase", odd)
    curated("SAME", "Enolase", kin(eno[2:]), "4.2.1.11")
    automatic("SAME", "Malate dehydrogenase", [known.entries["SAME0"].sequence[1:]], "1.1.1.37")
    automatic("rev_RIGHT", "Enolase", [eno[0][::-1]])
    return list(known.entries.values()), list(new.entries.values())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trust")
    known, new = trusted_and_checked()
    (folder / "enzyme.dat").write_text(ENZYME)
    reference = built(write_flat(folder / "known.dat", known), enzyme=folder / "enzyme.dat")
    digest = hashlib.md5(reference.path.read_bytes()).digest()
    built(write_flat(folder / "new.dat", new), reference=reference.path)
    assert hashlib.md5(reference.path.read_bytes()).digest() == digest, "the reference is only read"
    return folder


@pytest.fixture(scope="module")
def checked(folder):
    return protclust.Database(folder / "new.duckdb")


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    known, new = trusted_and_checked()
    entries = [*known, *(entry for entry in new if entry.accession != "SAME0")]
    return built(write_flat(tmp_path_factory.mktemp("together") / "all.dat", entries))


def verdicts(database):
    return {row["accession"]: row for row in database.query("FROM verdicts")}


def finding_on(database, accession):
    [finding] = [finding for finding in database.query(FINDINGS) if accession in finding["subjects"]]
    return finding


@pytest.mark.parametrize("how", ["checked", "together"])
@pytest.mark.parametrize(
    ("prefix", "verdict", "suggested_name"),
    [
        ("RIGHT", "supported", None),
        ("FAIR", "supported", None),
        ("SYNONYM", "supported", None),
        ("SWAPPED", "conflicts", "malate dehydrogenase"),
        ("CROWD", "conflicts", "xylose isomerase"),
        ("SERIES", "conflicts", "galectin-1"),
        ("OVER", "unsupported", "dehydrogenase"),
        ("NAMELESS", "nameable", "malate dehydrogenase"),
        ("HEAT", "nameable", "enolase"),
        ("STRANGE", "unknown", None),
    ],
)
def test_verdicts_rest_on_trusted_entries(request, how, prefix, verdict, suggested_name):
    database = request.getfixturevalue(how)
    assert {row["verdict"] for accession, row in verdicts(database).items() if accession.startswith(prefix)} == {
        verdict
    }
    query = "SELECT DISTINCT lower(unhedged_name(new_name)) AS name FROM edits WHERE starts_with(accession, ?)"
    assert [row["name"] for row in database.query(query, [prefix])] == ([suggested_name] if suggested_name else [])


def test_no_crowd_accuses_a_curated_entry(together):
    assert not any("LONE0" in finding["subjects"] for finding in together.query(FINDINGS))


def test_only_the_input_is_judged(checked):
    inputs = {entry.accession for entry in trusted_and_checked()[1]}
    assert set(verdicts(checked)) == inputs
    assert {subject for finding in checked.query(FINDINGS) for subject in finding["subjects"]} <= inputs


def test_an_entry_may_be_in_the_reference_too(checked):
    assert (verdicts(checked)["COPY0"]["verdict"], verdicts(checked)["SAME0"]["nearest"]) == (
        "supported",
        "SAME0@reference",
    )
    assert finding_on(checked, "SAME0")["suggested_name"] == "Enolase"


def test_a_decoy_is_never_listed(checked):
    assert not any("rev_" in accession for finding in checked.query(FINDINGS) for accession in finding["entries"])


@pytest.mark.parametrize(
    ("accession", "kind", "numbers"),
    [
        ("SWAPPED0", "misannotation", ["1.1.1.37"]),
        ("RETIRED0", "ec_conflict", ["7.1.2.2"]),
        ("OVER0", "unsupported_name", None),
    ],
)
def test_the_edit_has_the_ec_numbers(checked, accession, kind, numbers):
    query = "SELECT kind, new_ec_numbers FROM edits JOIN findings USING (finding_id) WHERE accession = ?"
    assert checked.query(query, [accession]) == [{"kind": kind, "new_ec_numbers": numbers}]


def test_everything_works_after_the_reference_has_moved(folder, tmp_path):
    reference = shutil.copy(folder / "known.duckdb", tmp_path / "moving.duckdb")
    database = built(shutil.copy(folder / "new.dat", tmp_path / "new.dat"), reference=reference)
    before = {accession: row["verdict"] for accession, row in verdicts(database).items()}
    protclust.decide(database, finding_on(database, "SWAPPED0")["finding_id"], "confirmed")
    reference.unlink()
    protclust.update(tmp_path / "new.dat", database)
    assert {accession: row["verdict"] for accession, row in verdicts(database).items()} == before
    assert protclust.write_report(database, tmp_path / "report.html").findings == 1
    assert "MDH2" in (tmp_path / "report.html").read_text()
    assert database.query("SELECT count(*) AS numbers FROM enzymes") == [{"numbers": ENZYME.count("ID   ")}]


def test_a_file_that_is_no_database_is_refused_as_a_reference(folder, tmp_path):
    with pytest.raises(ProtclustError, match="not a protclust database"):
        protclust.build(folder / "new.dat", tmp_path / "x.duckdb", protclust.Settings(reference=folder / "known.dat"))


def test_an_explanation_adds_up_to_the_doubt(checked):
    shown = protclust.explain(checked, "swapped0")
    own, rival = (2.718281828 ** sum(f.log_odds for f in shown.features if f.outcome == o) for o in ("own", "rival"))
    wrong = shown.error_rate * (rival + 1) / 2
    assert shown.doubt == pytest.approx(wrong / (wrong + (1 - shown.error_rate) * own), abs=1e-3)
    assert (shown.relatives[0].accession, shown.relatives[0].side) == ("MDH2", "rival")
    assert [listing.kind for listing in shown.findings] == ["misannotation"]


@pytest.mark.parametrize(
    ("accession", "words"),
    [("RIGHT0", "Not listed: its namesakes"), ("STRANGE0", "no relative"), ("OVER0", "Listed as")],
)
def test_the_command_says_why(checked, accession, words):
    assert words in CliRunner().invoke(app, ["explain", accession, "--db", str(checked.path)]).stdout


@pytest.mark.parametrize(("accession", "words"), [("MDH2", "never judged"), ("NONE", "no entry NONE")])
def test_what_has_no_verdict_is_not_explained(checked, accession, words):
    with pytest.raises(ProtclustError, match=words):
        protclust.explain(checked, accession)


def curated_entries():
    scene = Scene(13)
    rng, kin = scene.rng, scene.kin

    def add(prefix, name, sequences, ec, **fields):
        scene.add(prefix, name, sequences, ec, mnemonic=name[:3].upper(), genus=prefix.title(), **fields)

    ancestor = protein(rng, 300)
    mdh, ldh = (kin([relative(rng, ancestor, 0.6)] * 15, 15, 0.8) for _ in range(2))
    malate, lactate = ("Malate dehydrogenase", "1.1.1.37"), ("L-lactate dehydrogenase", "1.1.1.27")
    for prefix, (name, ec), sequences in [("MDH", malate, mdh), ("LDH", lactate, ldh)]:
        add(prefix, name, sequences, ec)
    add("SWAPM", lactate[0], kin(mdh, 5, 0.96), lactate[1])
    add("SWAPL", malate[0], kin(ldh, 5, 0.96), malate[1])

    # Inferred names surround an experiment, and the experiments on their own name lie far away.
    origin = protein(rng, 250)
    first, second = (kin([relative(rng, origin, 0.6)] * 8, 8, 0.88) for _ in range(2))
    add("SHOWN", "Xylose isomerase", first[:1], "5.3.1.5", evidence=EXPERIMENT)
    add("INFERRED", "Rhamnose isomerase", first[1:], "5.3.1.14")
    add("HOME", "Rhamnose isomerase", second[:2], "5.3.1.14", evidence=EXPERIMENT)
    return list(scene.entries.values())


@pytest.fixture(scope="module")
def curated(tmp_path_factory):
    return built(write_flat(tmp_path_factory.mktemp("curated") / "curated.dat", curated_entries()))


def accused(database):
    query = "SELECT accession FROM verdicts WHERE verdict = 'conflicts'"
    return {row["accession"] for row in database.query(query)}


def test_swapped_names_do_not_condemn_their_neighbours(curated):
    dehydrogenases = {accession for accession in accused(curated) if not accession.startswith("INFERRED")}
    assert dehydrogenases == {f"SWAP{side}{n}" for side in "ML" for n in range(5)}


def test_inferred_names_do_not_outvote_an_experiment(curated):
    assert finding_on(curated, "INFERRED0")["suggested_name"] == "Xylose isomerase"
    assert "SHOWN0" not in accused(curated)


def test_accepted_names_are_known_without_enzyme(tmp_path):
    scene, rng = Scene(31), random.Random(31)
    scene.add("ENO", "Enolase", eno := family(rng, 4, identity=0.85), "4.2.1.11", mnemonic="ENO")
    scene.add("ACCEPTED", "Phosphopyruvate hydratase", scene.kin(eno))
    # In 2017 this name had the number 3.6.3.14, which no trusted entry has any longer.
    scene.add(
        "PUMP", "H(+)-transporting ATP synthase", pump := family(rng, 4, identity=0.85), "7.1.2.2", mnemonic="ATPA"
    )
    scene.add("RENUMBERED", "H(+)-transporting two-sector ATPase", scene.kin(pump))
    scene.add("OUTDATED", "Sodium pump", family(rng, 1), "3.6.3.14")
    found = verdicts(built(write_flat(tmp_path / "all.dat", scene.entries.values())))
    assert [found[accession]["verdict"] for accession in ("ACCEPTED0", "RENUMBERED0")] == ["supported", "supported"]
