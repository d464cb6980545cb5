import html
import json

import openpyxl
import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from protclust import build, decide
from protclust.cli import app
from protclust.errors import ProtclustError
from protclust.progress import Progress
from protclust.read.release import record_release
from protclust.report import FORMATS, write_report
from protclust.store import Database
from tests import releases
from tests.report.reading import table_of, text_of


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_holds_every_finding(built_demo, tmp_path, format):
    database = Database(built_demo)
    written = write_report(database, tmp_path / f"out.{format}", statuses=None)
    text = text_of(written.path)
    rows = database.query("FROM findings JOIN finding_entries USING (finding_id) JOIN proteins USING (accession)")
    assert written.findings == len({row["finding_id"] for row in rows}) > 5
    for row in (row for row in rows if row["role"] == "subject"):
        link = f"uniprot.org/uniprotkb/{row['accession']}"
        for expected in [row["finding_id"], row["summary"], row["description"], *row["against"], link]:
            assert expected in text
    for edit in database.query("FROM edits WHERE new_name IS NOT NULL"):
        assert edit["new_name"] in text and f"uniprot.org/update?entry={edit['accession']}" in text
    assert "SYSTERS" in text


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_report_says_so(built_demo, tmp_path, format):
    path = tmp_path / f"out.{format}"
    result = CliRunner().invoke(app, ["report", "--db", str(built_demo), "-o", str(path)])
    assert (result.exit_code, result.stdout) == (0, "") and "no confirmed findings" in result.stderr
    if format == "json":
        assert json.loads(path.read_text(encoding="utf-8"))["findings"] == []
    else:
        assert table_of(path) == [] if format == "tsv" else "There are no confirmed findings" in text_of(path)


def test_json_and_feedback(awkward, texts, tmp_path):
    names, note = texts
    report = json.loads(write_report(awkward, tmp_path / "out.json").path.read_text(encoding="utf-8"))
    [finding] = report["findings"]
    assert (report["inputs"], finding["note"], finding["left_out"]) == (["in.tsv", "odd.sql"], note, ["P00005"])
    assert sorted(subject["name"] for subject in finding["subjects"]) == sorted(names)
    forms = {subject["accession"]: subject["feedback"] for subject in finding["subjects"]}
    assert forms["P00002-2"]["url"] == "https://www.uniprot.org/update?entry=P00002"
    assert forms.pop("<i>a</i>") is None  # not UniProt's
    for form in forms.values():
        assert "P00005" not in form["text"] and "<i>a</i>" not in form["text"].partition("The same is asked")[2]
        assert finding["suggested_name"] in form["text"] and note in form["text"]


def test_spreadsheets_run_nothing(awkward, texts, tmp_path):
    names, note = texts
    path = write_report(awkward, tmp_path / "out.xlsx").path
    assert {cell.data_type for row in openpyxl.load_workbook(path)["Findings"] for cell in row} <= {"s", "n"}
    assert {(row["name"], row["note"]) for row in table_of(path)} == {(name, note) for name in names}
    rows = table_of(write_report(awkward, tmp_path / "out.tsv").path)
    assert len(rows) == len(names) and not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())


def test_markdown_renders_texts_as_they_are(awkward, texts, tmp_path):
    names, note = texts
    source = write_report(awkward, tmp_path / "out.md").path.read_text(encoding="utf-8")
    page = MarkdownIt("js-default", {"html": True}).render(source)
    assert not any(tag in page for tag in ("<script", "<img", "<em>", "<i>", "<b>", "<ol", 'href="javascript'))
    assert page.count("<h1>") == 1
    for text in [f"<td>{html.escape(name, quote=False)}</td>" for name in names]:
        assert text in page
    assert html.escape(" ".join(note.split())) in page


@pytest.mark.parametrize("format", FORMATS)
def test_no_folder_is_named(awkward, tmp_path, format):
    text = text_of(write_report(awkward, tmp_path / f"out.{format}").path)
    assert "P00001" in text and "private folder" not in text and tmp_path.name not in text


def test_only_confirmed_findings_are_marked_as_reported(demo_db, tmp_path):
    database = Database(demo_db)
    first, second, third = (row["finding_id"] for row in database.query("FROM findings ORDER BY 1 LIMIT 3"))
    decide(database, first, "confirmed", note="Keep this.", curator="first curator")
    decide(database, second, "dismissed")
    assert write_report(database, tmp_path / "a.tsv", statuses=None, mark_reported=True).marked == 1
    decided = database.query("SELECT status, note FROM findings WHERE status <> 'open' ORDER BY finding_id")
    assert decided == [{"status": "reported", "note": "Keep this."}, {"status": "dismissed", "note": None}]
    decide(database, third, "confirmed")
    assert {row["finding_id"] for row in table_of(write_report(database, tmp_path / "b.tsv").path)} == {third}


def test_a_decision_made_meanwhile_is_not_overwritten(awkward, tmp_path):
    [finding] = awkward.query("SELECT finding_id FROM findings WHERE kind = 'odd'")

    class Meanwhile(Progress):
        def advance(self, amount=1):
            decide(awkward, finding.values(), "dismissed")

    with pytest.raises(ProtclustError, match="nothing was marked"):
        write_report(awkward, tmp_path / "out.md", mark_reported=True, progress=Meanwhile())
    assert awkward.query("SELECT status FROM findings WHERE kind = 'odd'") == [{"status": "dismissed"}]


def test_kinds_and_statuses_select(built_demo, tmp_path):
    arguments = ["--status", "open", "--status", "deferred", "--kind", "complex", "--kind", "fragment"]
    CliRunner().invoke(app, ["report", "--db", str(built_demo), "-o", str(tmp_path / "out.tsv"), *arguments])
    rows = table_of(tmp_path / "out.tsv")
    assert {row["kind"] for row in rows} == {"complex", "fragment"}
    assert (order := [(row["is_work"], float(row["priority"])) for row in rows]) == sorted(order, reverse=True)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.pdf", {}, "end the name in"),
        ("out.md", {"statuses": ["done"]}, "not 'done'"),
        ("out.md", {"kinds": ["typo"]}, "odd, not 'typo'"),
        ("absent/out.md", {}, "does not exist"),
    ],
)
def test_bad_requests_write_and_mark_nothing(awkward, tmp_path, name, options, message):
    with pytest.raises(ProtclustError, match=message):
        write_report(awkward, tmp_path / name, mark_reported=True, **options)
    assert not (tmp_path / name).exists() and not awkward.query("FROM findings WHERE status = 'reported'")


def test_an_input_is_never_overwritten(awkward, awkward_file):
    with pytest.raises(ProtclustError, match="is an input"):
        write_report(awkward, awkward_file.with_name("in.tsv"))


@pytest.mark.parametrize("format", ["html", "xlsx"])  # a text, and an archive
def test_what_was_marked_as_reported_is_not_written_over(database, tmp_path, format):
    path = tmp_path / f"out.{format}"
    decide(database, "partial", "confirmed")
    write_report(database, path)  # a look at it first
    assert write_report(database, path, mark_reported=True).marked == 1
    sent = path.read_bytes()
    with pytest.raises(ProtclustError, match=r"no confirmed findings, and .* holds 1 finding\. It was left"):
        write_report(database, path, mark_reported=True)
    decide(database, "odd", "confirmed")
    with pytest.raises(ProtclustError, match="holds 1 finding that is marked as reported"):
        write_report(database, path)
    assert path.read_bytes() == sent
    assert write_report(database, path, statuses=["reported"]).findings == 1


def test_an_empty_report_replaces_only_what_holds_no_finding(database, tmp_path):
    path = tmp_path / "out.md"
    assert [write_report(database, path).findings for _ in range(2)] == [0, 0]
    write_report(database, path, statuses=None)
    with pytest.raises(ProtclustError, match="holds 6 findings"):
        write_report(database, path)


@pytest.mark.parametrize("format", ["md", "xlsx"])
def test_a_full_disk_is_an_error_that_loses_nothing(database, tmp_path, format):
    resource = pytest.importorskip("resource")
    decide(database, "misnamed", "confirmed")
    (folder := tmp_path / "out").mkdir()
    (path := folder / f"out.{format}").write_text("earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(ProtclustError, match=path.name):
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            write_report(database, path, mark_reported=True)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() for file in folder.iterdir()] == ["earlier"]
    assert not database.query("FROM findings WHERE status = 'reported'")


def test_after_an_addition_the_report_still_names_the_release(tmp_path):
    release = releases.write(releases.first_release(), tmp_path / "release.txt")
    record_release(release, {"release": "2030_01", "bytes": release.stat().st_size})
    database = build(release, tmp_path / "db.duckdb").database
    releases.update(database, {"Q20000": releases.Protein("Porin", releases.random_sequence("more"))}, add=True)
    about = json.loads(write_report(database, tmp_path / "out.json").path.read_text())
    assert (about["release"], about["inputs"]) == ("2030_01", ["release.txt", "next.txt"])
