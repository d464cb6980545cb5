import csv
import io
import json
import threading
from pathlib import Path

import pyarrow as pa
import pytest
from openpyxl import load_workbook
from pyarrow import parquet

from protclust import Console, ProtclustError, decide
from protclust.console import Cancelled, WouldWrite
from protclust.tables import spreadsheet_safe, write_rows
from protclust.text import printable
from tests.releases import ids, run

AWKWARD = ["[bold]", "<script>", "=1+1", "'; DROP", 'a\t"b"\nc', "\x1b[2J", "é"]


def test_nothing_is_written_unless_asked(db, tmp_path):
    before, other = db.path.read_bytes(), tmp_path / "other.csv"
    for text in [
        "DELETE FROM decision_log",
        "SELECT 1; DROP VIEW findings",
        "/* é */ CREATE TABLE mine AS PIVOT findings ON status",
        f"COPY (SELECT 1) TO '{db.path}'",
        f"COPY (PIVOT findings ON status) TO '{other}'",
        f"WITH done AS (COPY (SELECT 1) TO '{other}') FROM done",
        f"CREATE TEMP TABLE t AS WITH done AS (COPY (SELECT 1) TO '{other}') FROM done",
        f"EXPLAIN ANALYZE COPY proteins TO '{other}'",
        f"EXPLAIN (ANALYZE, FORMAT json) COPY proteins TO '{other}'",
        f"EXPORT DATABASE '{other}'",
        f"ATTACH '{other}'",
        f"SET profiling_output = '{other}'",
        f"CALL enable_logging(storage_path = '{other}')",
        "DETACH protclust",
    ]:
        with pytest.raises(WouldWrite):
            Console(db).run(text)
    with pytest.raises(ProtclustError, match="read-only"):
        Console(db).run("WITH gone AS (DELETE FROM entries RETURNING *) FROM gone")
    assert db.path.read_bytes() == before and not other.exists()


@pytest.mark.parametrize(
    "text",
    [
        "-- DROP TABLE entries\nSELECT '(COPY x TO y)' AS copy",
        "DESCRIBE proteins",
        "EXPLAIN ANALYZE FROM findings",
        "PIVOT findings ON status USING count(*) GROUP BY kind",
        "PRAGMA table_info('proteins')",
        "SET VARIABLE n = 1; CREATE TEMP TABLE few AS FROM proteins LIMIT getvariable('n'); FROM few",
    ],
)
def test_reading_is_allowed(db, text):
    assert Console(db).run(text, limit=5).table.num_rows


def test_writing_when_asked_and_listing_what_was_made(db):
    console = Console(db)
    console.run("CREATE TABLE mine AS SELECT 7 AS seven", write=True)
    assert db.query("FROM mine") == [{"seven": 7}]
    relations = console.schema()
    assert (relations[0].name, relations[-1].name, relations[-1].columns[0].name) == ("findings", "mine", "seven")


def test_the_console_sees_the_journal(db):
    decide(db, ids(db, "flag0"), "confirmed", merge=False)
    assert Console(db).run("FROM findings WHERE status = 'confirmed'").table.num_rows == 1


def test_a_limit_stops_an_endless_result(db):
    result = Console(db).run("FROM range(1_000_000_000_000)", limit=10)
    assert (result.table.num_rows, result.truncated) == (10, True)
    assert not Console(db).run("FROM range(10)", limit=10).truncated


def test_an_interval_is_readable(db):
    assert Console(db).run("SELECT 1 AS n, INTERVAL 2 DAY AS age").table.to_pylist() == [{"n": 1, "age": "2 days"}]


def test_a_date_that_python_lacks_gets_a_message(db, tmp_path):
    with pytest.raises(ProtclustError, match="Cast it to VARCHAR"):
        Console(db).save("SELECT 'infinity'::DATE", tmp_path / "out.tsv")


def test_a_query_is_cancelled_from_another_thread(db):
    console = Console(db)
    threading.Timer(0.2, console.cancel).start()
    with pytest.raises(Cancelled):
        console.run("SELECT sum(hash(range)) FROM range(1_000_000_000_000)", limit=10)
    assert console.run("SELECT 1").table.num_rows == 1


def test_saved_text_stays_text(db, tmp_path):
    console = Console(db)
    query = f"SELECT unnest([{', '.join(f'$${text}$$' for text in AWKWARD)}]) AS text, -1.5 AS number"
    for suffix in ("json", "parquet", "xlsx", "csv", "tsv"):
        assert console.save(query, tmp_path / f"out.{suffix}") == len(AWKWARD)
    assert json.loads((tmp_path / "out.json").read_bytes()) == [{"text": text, "number": -1.5} for text in AWKWARD]
    assert parquet.read_table(tmp_path / "out.parquet")["text"].to_pylist() == AWKWARD
    sheet = load_workbook(tmp_path / "out.xlsx", data_only=True).active
    assert list(sheet.values)[1:6] == [(text, -1.5) for text in AWKWARD[:5]]
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file))[1:] == [[text.replace("=", "'="), "-1.5"] for text in AWKWARD]
    assert len((tmp_path / "out.tsv").read_bytes().splitlines()) == 1 + len(AWKWARD)


def test_only_what_could_run_is_guarded():
    assert [spreadsheet_safe(text)[0] for text in ("=A1", "@SUM(A1)", "-1+cmd|x", " =1", "+f(x)")] == ["'"] * 5
    for text in ("--MKV-LA", "-0.5", "3'-kinase", "-", "a=b"):
        assert spreadsheet_safe(text) == text
    assert printable("a\x1b[2J\u202e\n") == "a\\x1b[2J\\u202e\n"


def test_json_is_strict_and_loses_no_column():
    stream = io.StringIO()
    write_rows(pa.table([[float("inf")], [2]], names=["a", "a"]), stream, "json")
    assert json.loads(stream.getvalue(), parse_constant=pytest.fail) == [{"a": "inf", "a_1": 2}]


def test_no_output_replaces_the_database_or_an_input(db, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(db.path)
    (source := tmp_path / "source.tsv").symlink_to(db.runs()[0]["inputs"][0]["path"])
    for path, message in [(link, "is a database"), (source, "is an input"), (Path("nowhere/a.csv"), "does not exist")]:
        with pytest.raises(ProtclustError, match=message):
            Console(db).save("SELECT 1", path)
    (kept := tmp_path / "kept.csv").write_text("earlier")
    with pytest.raises(ProtclustError, match="nonsense"):
        Console(db).save("FROM nonsense", kept)
    assert kept.read_text() == "earlier"


def test_the_command_prints_only_data_on_stdout(db):
    result = run("sql", "--db", db.path, "--format", "tsv", "-", input="SELECT count(*) AS n, NULL AS x FROM proteins")
    assert (result.returncode, result.stdout, result.stderr) == (0, "n\tx\n40\t\n", "")
    result = run("sql", "--db", db.path, "DROP VIEW findings")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1) and "--write" in result.stderr
