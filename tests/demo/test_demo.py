import pytest
from typer.testing import CliRunner

from protclust import Database, ProtclustError, build, decide
from protclust.cli import app
from protclust.demo.database import demo_database


def test_the_demo_builds_here_and_prints_its_top_findings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PROTCLUST_DB", "the user's own.duckdb")
    result = CliRunner().invoke(app, ["demo"])
    assert "Vacuolar ATP synthase subunit H" in result.stdout and "reconstructed" in result.stderr
    assert [path.name for path in tmp_path.glob("*.duckdb")] == ["protclust-demo.duckdb"]


@pytest.mark.parametrize(
    ("kind", "accessions"),
    [
        ("misannotation", {"O15342", "P81103", "Q20591"}),
        ("name_outlier", {"P80865"}),
        ("fragment", {"P24272"}),
        ("displacement", {"P12011", "P46859"}),
        ("complex", {"O06491", "O30509", "O06492", "O26802", "O26803"}),
        ("taxon_form", {"A6UW35", "O51378"}),
    ],
)
def test_the_sample_shows_the_papers_cases(built_demo, kind, accessions):
    query = "SELECT list(accession) AS entries FROM findings JOIN finding_entries USING (finding_id) WHERE kind = ?"
    findings = Database(built_demo).query(f"{query} GROUP BY finding_id", [kind])
    assert any(accessions <= set(finding["entries"]) for finding in findings)


def test_a_second_demo_keeps_the_decisions_of_the_first(demo_db):
    database = Database(demo_db)
    decide(database, database.query("FROM findings")[0]["finding_id"], "confirmed")
    again = demo_database(demo_db)
    assert len(again.runs()) == len(again.query("FROM findings WHERE status = 'confirmed'")) == 1


def test_the_users_files_are_left_alone(tmp_path):
    (fasta := tmp_path / "own.fasta").write_text(">a\nMKLV\n")
    for path in (fasta, build([fasta], tmp_path / "own.duckdb").database.path):
        before = path.read_bytes()
        with pytest.raises(ProtclustError, match="not the demo's database"):
            demo_database(path)
        assert path.read_bytes() == before
