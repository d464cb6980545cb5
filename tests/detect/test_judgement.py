"""The finer points: which wording is suggested, what ranks lower, and what is let pass."""

import random
from dataclasses import replace

import pytest

from tests.detect.scenes import FINDINGS, Scene, built, write_flat
from tests.synthetic import family, protein, relative, write_fasta

EUKARYOTA, BLANK, SIGNAL = "Eukaryota; Metazoa", "Uncharacterized protein", "KLLLVLAVLLLAVSA"
STRANGER = "Alienum unicum"


def wordings(scene):
    rng, add, kin = scene.rng, scene.add, scene.kin
    add("MITO", "Alphate kinase, mitochondrial", members := family(rng, 6), "1.1.1.1", lineage=EUKARYOTA)
    add("ANIMAL", BLANK, kin(members), lineage=EUKARYOTA)
    add("GERM", "Hypothetical protein", kin(members[1:]))

    add("FAR", "Betate lyase", family(rng, 8, 400), "2.1.1.1")

    # These numbers count copies, so none is handed on.
    large, members = "Gammate dehydratase large subunit", family(rng, 10)
    add("SINGLE", large, members[:6], "3.1.1.1", genus="Simplex")
    add("FIRST", f"{large} 1", members[6:7], "3.1.1.1")
    add("SECOND", f"{large} 2", members[7:9], "3.1.1.1")
    add("COPY", "Hypothetical protein", kin(members), organism=STRANGER)

    add("NUMBERED", BLANK, kin(members[1:], 1, 0.78), organism="Exemplum bensis")
    # It is judged with that one, but its own organism has no copy yet.
    scene.entries["UNNUMBERED0"] = replace(scene.entries["NUMBERED0"], accession="UNNUMBERED0", organism=STRANGER)

    # The nearest relative has the usual name, but the organism has the one that goes with the other.
    members = family(rng, 11, identity=0.8)
    add("USUAL", "Etate synthase large chain", members[:5], "5.1.1.1", genus="Simplex")
    add("DAY", "Day-specific etate synthase small chain", family(rng, 5, 90), "5.1.1.1")
    add("DAYLARGE", "Day-specific etate synthase large chain", members[5:10], "5.1.1.1", genus="Duplex")
    add("PARTNER", BLANK, members[10:], organism="Exemplum eensis")

    add("UNSURE", "Probable deltate oxidase", members := family(rng, 3), "4.1.1.1")
    add("HEDGED", BLANK, kin(members, 1, 0.78), organism=STRANGER)

    add("KNOWN", "Thetate export permease ThtB", members := family(rng, 2, identity=0.88))
    add("HINTED", "Uncharacterized transporter YzzB", kin(members, 1, 0.78), organism=STRANGER)

    # An error with a common name lies closer to this blank entry than any of the family does.
    add("HOST", "Iotate ligase", members := family(rng, 6), "6.1.1.1")
    add("SLIP", "Betate lyase", slip := kin(members, 1, 0.75), "2.1.1.1", organism=STRANGER)
    add("BESIDE", BLANK, kin(slip, 1, 0.78), organism="Alienum alterum")


def rankings(scene):
    rng, add, kin = scene.rng, scene.add, scene.kin
    add("KAP", "Kappate reductase", kappa := family(rng, 8), "1.2.1.1", mnemonic="KAPR")
    add("LAM", "Lambdate reductase", family(rng, 8), "1.3.1.1", mnemonic="LAMR")
    add("MUA", "Muate reductase", family(rng, 8), "1.4.1.1", mnemonic="MUAR")
    add("NAD", "Kappate reductase [NAD(+)]", family(rng, 8), "1.2.1.2", mnemonic="KAPR")
    add("NUA", "Nuate reductase", family(rng, 8), "1.5.1.1", mnemonic="NUAR")
    add("COPIED", "Lambdate reductase", kin(kappa), "1.3.1.1", mnemonic="LAMR2")
    add("APART", "Muate reductase", kin(kappa[1:]), "1.4.1.1", mnemonic="ZZZB")
    add("OUTDATED", "Nuate reductase", kin(kappa[2:]), "1.5.1.1", mnemonic="KAPR")
    add("COFACTOR", "Kappate reductase [NAD(+)]", kin(kappa[3:]), "1.2.1.2", mnemonic="KAPR")

    # Two copies of one error lie closer to the last of this family than its namesakes do.
    add("XIA", "Xiate esterase", members := family(rng, 6, identity=0.65), "1.6.1.1")
    add("CROWD", "Betate lyase", kin(members[5:] * 2, 2, 0.78), "2.1.1.1")


def innocents(scene):
    rng, add, kin = scene.rng, scene.add, scene.kin
    chains = family(rng, 5, 120, 0.9)
    precursors = [SIGNAL + protein(rng, 200) + chain for chain in chains[1:]]
    add("OKWHOLE", "Omicrolysin precursor", precursors, mnemonic="OMI")
    add("OKMATURE", "Omicrolysin", chains[:1], first="G", mnemonic="OMI", organism=STRANGER)
    add("HEADLESS", "Omicrolysin precursor", [relative(rng, precursors[0][6:], 0.7)], first="A", mnemonic="OMI")

    add("OKCLASS", "Piatoxin", family(rng, 6, 80))
    add("OKOTHER", "Piatoxin", [protein(rng, 80) for _ in range(4)], genus="Alienum")

    members = family(rng, 9)
    add("OKCYTO", "Rhoate dehydrogenase", members[:6], "1.7.1.1", lineage=EUKARYOTA)
    add("OKPLASTID", "Rhoate dehydrogenase, chloroplastic", members[6:], "1.7.1.2", lineage=EUKARYOTA)

    add("OKNUMBERED", "Upsilate kinase-1", members := family(rng, 8), "1.1.2.1")
    add("OKOLD", "Phiate kinase", family(rng, 8), "1.1.2.2")
    add("OKALIAS", "Phiate kinase", kin(members), "1.1.2.2", more="AltName: Full=Upsilate kinase-4;")
    includes = "Includes:\n  RecName: Full=Chiate mutase;\nIncludes:\n  RecName: Full=Upsilate kinase;"
    add("OKDECLARED", "Q-protein", [protein(rng, 70) + kin(members[1:])[0]], more=includes)

    # This enzyme is whole, though the name that it was given belongs to far longer ones.
    add("OKLONG", "Sigmate polymerase", family(rng, 8, 600), "1.8.1.1")
    add("OKSHORT", "Tauate pyranase", members := family(rng, 6, 130), "1.9.1.1")
    add("MISNAMED", "Sigmate polymerase", kin(members), "1.8.1.1", organism=STRANGER)


def entries():
    scene = Scene(7)
    for part in (wordings, rankings, innocents):
        part(scene)
    return list(scene.entries.values())


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return built(write_flat(tmp_path_factory.mktemp("judgement") / "scene.dat", entries()))


@pytest.fixture(scope="module")
def findings(database):
    found = database.query(FINDINGS)
    by_subject = {subject: finding for finding in found for subject in finding["subjects"]}
    assert len(by_subject) == sum(len(finding["subjects"]) for finding in found)
    return by_subject


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        ("ANIMAL0", "Alphate kinase, mitochondrial"),
        ("GERM0", "Alphate kinase"),
        ("COPY0", "Gammate dehydratase large subunit"),
        ("NUMBERED0", "Gammate dehydratase large subunit 1"),
        ("PARTNER0", "Day-specific etate synthase large chain"),
        ("HEDGED0", "Putative deltate oxidase"),
        ("HINTED0", "Thetate export permease ThtB"),
        ("BESIDE0", "Iotate ligase"),
        ("CROWD0", "Xiate esterase"),
        ("MISNAMED0", "Tauate pyranase"),
    ],
)
def test_the_suggested_wording(findings, subject, name):
    assert findings[subject]["suggested_name"] == name


@pytest.mark.parametrize(
    ("subject", "reason"), [("APART0", "entry name (ZZZB)"), ("COFACTOR0", "only adds a word or a cofactor")]
)
def test_a_name_that_looks_deliberate_ranks_lower_and_says_why(findings, subject, reason):
    assert findings[subject]["priority"] < min(findings[slip]["priority"] for slip in ("COPIED0", "OUTDATED0"))
    assert reason in " ".join(findings[subject]["against"])


def test_a_copy_is_numbered_by_its_own_organism(database):
    edits = database.query("SELECT new_name FROM edits WHERE accession LIKE '%NUMBERED0' ORDER BY accession")
    assert [edit["new_name"].partition("large ")[2] for edit in edits] == ["subunit 1", "subunit"]


def test_a_precursor_without_its_start_is_a_fragment(findings):
    assert findings["HEADLESS0"]["kind"] == "fragment"
    assert "first methionine" in findings["HEADLESS0"]["summary"]


def test_innocent_entries_raise_no_alarm(findings):
    assert [subject for subject in findings if subject.startswith(("OK", "XIA", "HOST", "KAP"))] == []


def test_without_organisms_a_near_identical_relative_is_no_paralogue(tmp_path):
    rng = random.Random(3)
    named = protein(rng, 200)
    headers = {f"NAMED{n} Alphate kinase": relative(rng, named, kept) for n, kept in enumerate((1, 0.7, 0.7))}
    headers[f"NAMELESS {BLANK}"] = relative(rng, named, 0.9)
    [finding] = built(write_fasta(tmp_path / "bare.fasta", headers)).query(FINDINGS)
    assert (finding["subjects"], finding["suggested_name"]) == (["NAMELESS"], "Alphate kinase")
    assert "paralogue" not in " ".join(finding["against"])
