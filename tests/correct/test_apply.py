import gzip
import json
import shutil
import subprocess
from difflib import ndiff

import pytest
from Bio import SeqIO
from typer.testing import CliRunner

import protclust
from protclust import Database, ProtclustError, Settings, decide
from protclust.cli import app
from tests.genomes import LONG_NAME, faa, feature_table, fna, genes, gff, table

AWKWARD = 'the "new" 2,3-long ATP- and GTP-binding protein; 5% /a=b, c&d of some length'
WRITINGS = {
    "genbank": feature_table(genes()),
    "embl": feature_table(genes(), "embl"),
    "gff": gff(genes()),
    "fasta": faa(genes()),
    "tsv": table(genes()),
}
# kind, subject, priority and suggested name
FINDINGS = [
    ("misannotation", "TST_001", 0.9, "guanylate kinase"),
    ("name_outlier", "TST_001", 0.4, "thymidylate kinase"),
    ("name_style", "TST_001", 0.95, "Adenylate kinase"),
    ("misannotation", "TST_002", 0.8, AWKWARD),
    ("misannotation", "TST_003", 0.5, LONG_NAME),
    ("name_outlier", "TST_004", 0.7, "core protein"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("genome")
    (folder / "genome.gbk").write_text(WRITINGS["genbank"])
    rows = ", ".join(map(repr, [(*finding, "A test.") for finding in FINDINGS]))
    (folder / "own.sql").write_text(f"FROM (VALUES {rows}) AS t(kind, subjects, priority, suggested_name, summary)")
    protclust.build(folder / "genome.gbk", folder / "db", Settings(detectors=(folder / "own.sql",), threads=1))
    database = Database(folder / "db")
    others = [row["finding_id"] for row in database.query("FROM findings WHERE summary <> 'A test.'")]
    if others:
        decide(database, others, "dismissed")
    return folder / "db"


@pytest.fixture
def db(built, tmp_path):
    return Database(shutil.copy(built, tmp_path / "db"))


@pytest.fixture
def corrected(db, tmp_path):
    """The text that comes of applying the edits to `text`. It is left in the file `out`."""

    def run(text, **options):
        (tmp_path / "in").write_bytes(text.encode())
        protclust.apply(db, tmp_path / "in", tmp_path / "out", **options)
        return (tmp_path / "out").read_bytes().decode()

    return run


def settle(db, index, status="confirmed", **edit):
    kind, subject, *_ = FINDINGS[index]
    query = "SELECT finding_id FROM findings JOIN edits USING (finding_id) WHERE kind = ? AND accession = ?"
    [row] = db.query(f"{query} AND summary = 'A test.'", [kind, subject])
    decide(db, row["finding_id"], status, **edit)


def settle_four(db):
    settle(db, 0, ec_numbers=["2.7.4.8"])
    settle(db, 3, ec_numbers=[])
    settle(db, 4, "reported", ec_numbers=["6.3.2.13", "6.3.2.7"])
    settle(db, 5)


def names_in(path):
    return [(row["name"], row["ec_numbers"]) for batch in protclust.read_entries([path]) for row in batch.to_pylist()]


def as_on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


@pytest.mark.parametrize("format", WRITINGS)
def test_edits_are_written_and_nothing_else(db, corrected, tmp_path, format):
    text = WRITINGS[format]
    assert corrected(text) == text
    settle_four(db)
    result = corrected(text)
    expected = [
        ("guanylate kinase", ["2.7.4.8"]),
        (AWKWARD, []),
        (LONG_NAME, ["6.3.2.13", "6.3.2.7"]),
        ("core protein", []),
    ]
    expected = [(name, numbers * (format != "fasta")) for name, numbers in expected]
    assert names_in(tmp_path / "out") == expected + names_in(tmp_path / "in")[4:]
    removed = [line for line in ndiff(text.splitlines(), result.splitlines()) if line.startswith("-")]
    assert len(removed) == {"gff": 5, "fasta": 4, "tsv": 4}.get(format, 8)
    assert corrected(as_on_windows(text)) == as_on_windows(result)


@pytest.mark.parametrize("format", ["genbank", "embl"])
def test_biopython_reads_the_names_and_the_former_ones(db, corrected, tmp_path, format):
    settle_four(db)
    corrected(WRITINGS[format])
    coding = [feature.qualifiers for feature in SeqIO.read(tmp_path / "out", format).features if feature.type == "CDS"]
    assert [cds["product"] for cds in coding[:4]] == [["guanylate kinase"], [AWKWARD], [LONG_NAME], ["core protein"]]
    assert [cds["note"] for cds in coding[:4]] == [[f"former product name: {gene.product}"] for gene in genes()[:4]]
    assert [cds.get("EC_number") for cds in coding[:3]] == [["2.7.4.8"], None, ["6.3.2.13", "6.3.2.7"]]


@pytest.mark.skipif(not shutil.which("gt"), reason="GenomeTools is not installed")
def test_the_gff_stays_valid(db, corrected, tmp_path):
    settle_four(db)
    assert ";Note=former product name: adenylate kinase\n" in corrected(WRITINGS["gff"])
    subprocess.run(["gt", "gff3validator", tmp_path / "out"], check=True, capture_output=True)


def test_a_gff_with_its_sequences_beside_it(db, tmp_path):
    settle(db, 0)
    (tmp_path / "a.gff").write_text(gff(genes(), sequences=False))
    (tmp_path / "a.fna").write_text(fna(genes()))
    assert len(protclust.apply(db, tmp_path / "a.gff", tmp_path / "b.gff")) == 1
    with pytest.raises(ProtclustError, match="is an input"):
        protclust.apply(db, tmp_path / "a.gff", tmp_path / "a.fna")


def test_above_adds_open_findings_only(db, corrected):
    settle(db, 3, "dismissed")
    settle(db, 5, "deferred")
    assert corrected(WRITINGS["fasta"], above=0.5) == WRITINGS["fasta"].replace("adenylate", "guanylate")
    with pytest.raises(ProtclustError, match="between 0 and 1"):
        corrected(WRITINGS["fasta"], above=50)


def test_of_several_edits_the_best_founded_wins(db, corrected, notes):
    def name(**options):
        return corrected(WRITINGS["fasta"], **options).splitlines()[0].split(" ", 1)[1]

    settle(db, 2)
    assert (name(), name(above=0)) == ("Adenylate kinase", "guanylate kinase")
    settle(db, 1)
    assert name(above=0, progress=notes) == "thymidylate kinase" and "was followed, not" in notes[0]
    settle(db, 2, suggested_name="my kinase")
    assert name(above=0) == "my kinase"


def test_ec_numbers_go_only_with_their_name(db, corrected):
    settle(db, 0, ec_numbers=["2.7.4.8"])
    settle(db, 1, ec_numbers=["2.7.4.9"])
    assert "TST_001\tguanylate kinase\t2.7.4.8\t" in corrected(WRITINGS["tsv"])


def test_what_cannot_be_written_is_said(db, corrected, notes):
    settle(db, 0, ec_numbers=["2.7.4.8"])
    corrected(WRITINGS["fasta"], progress=notes)
    assert notes == ["This file has no place for the new EC numbers of TST_001."]
    settle(db, 5, suggested_name="=1+1")
    assert "=1+1" not in corrected(WRITINGS["tsv"], progress=notes) and "new name of TST_004" in notes[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WRITINGS["genbank"].replace("MRIILL", "MRIIIL"), "TST_001 has another sequence"),
        (WRITINGS["genbank"].replace("enolase", "lyase"), "TST_006 has another name"),
        (WRITINGS["gff"].replace("2.7.4.3", "2.7.4.4"), ":4: this is not the file .* TST_001 has other EC numbers"),
        (WRITINGS["fasta"].replace("TST_003", "X"), "X is not in the database"),
        (faa(genes()[:5]), "it lacks TST_006"),
        ("ID   X Reviewed; 4 AA.\n", "not UniProt flat file"),
    ],
)
def test_another_file_is_refused(corrected, tmp_path, text, message):
    with pytest.raises(ProtclustError, match=message):
        corrected(text)
    assert not (tmp_path / "out").exists()


def test_no_input_is_overwritten(db, built, tmp_path):
    settle(db, 0)
    (tmp_path / "in").write_text(WRITINGS["gff"])
    (tmp_path / "link").symlink_to(tmp_path / "in")
    for output in (tmp_path / "in", tmp_path / "link", built.with_name("genome.gbk"), db.path):
        before = output.read_bytes()
        with pytest.raises(ProtclustError, match="Choose another name"):
            protclust.apply(db, tmp_path / "in", output)
        assert output.read_bytes() == before


def test_the_command_lists_its_changes_and_follows_the_outputs_name(db, tmp_path):
    (tmp_path / "in.gz").write_bytes(packed := gzip.compress(WRITINGS["genbank"].encode()))

    def run(output):
        arguments = ["apply", "--db", db.path, tmp_path / "in.gz", "-o", tmp_path / output, "--format", "json"]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    assert "unchanged" in run("same.gz").stderr and (tmp_path / "same.gz").read_bytes() == packed
    assert not json.loads(run("plain").stdout) and (tmp_path / "plain").read_text() == WRITINGS["genbank"]
    settle(db, 0)
    [change] = json.loads(run("new.gz").stdout)
    assert (change["accession"], change["name"], change["new_name"]) == (
        "TST_001",
        "adenylate kinase",
        "guanylate kinase",
    )
    assert b'/product="guanylate kinase"' in gzip.decompress((tmp_path / "new.gz").read_bytes())


def test_the_list_of_changes_tells_removed_ec_numbers_from_unchanged_ones(db, tmp_path):
    (tmp_path / "in").write_text(WRITINGS["genbank"])
    [finding] = db.query("FROM edits WHERE ec_numbers <> [] AND status = 'open' ORDER BY ALL LIMIT 1")
    decide(db, finding["finding_id"], "confirmed", ec_numbers=[])
    arguments = ["apply", "--db", db.path, tmp_path / "in", "-o", tmp_path / "out", "--format", "tsv"]
    headings, row = (
        line.split("\t") for line in CliRunner().invoke(app, list(map(str, arguments))).stdout.splitlines()
    )
    assert row[headings.index("new_ec_numbers")] == "none"
