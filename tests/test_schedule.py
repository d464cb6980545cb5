import re
import signal
import threading
from pathlib import Path

import duckdb
import pytest

from protclust import schedule
from protclust.progress import SILENT
from protclust.settings import Settings
from protclust.steps import Workspace, sql, sql_names

ENDLESS = "SELECT count(*) FROM range(1000000000000000) WHERE hash(range) = 1;"


@pytest.fixture
def workspace(monkeypatch):
    """Steps are given as their text."""
    monkeypatch.setattr(schedule, "sql", str)
    return Workspace(duckdb.connect(), Settings(threads=2), SILENT, Path())


def test_a_step_waits_for_what_it_names(workspace):
    steps = numbers, twice, _, total = [
        "CREATE TABLE work.numbers AS FROM range(100000);",
        "CREATE MACRO work.twice(x) AS 2 * x;",
        "-- No need of numbers, nor of the later total.\nCREATE VIEW work.other AS SELECT 1 AS total;",
        "CREATE OR REPLACE TABLE total AS SELECT twice(count(*)) FROM query_table('numbers');",
    ]
    assert schedule.prerequisites(steps) == {step: set() for step in steps} | {total: {numbers, twice}}
    with schedule.work_catalog(workspace):
        schedule.run_side_by_side(workspace, steps)
    assert workspace.connection.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("total",)]
    assert workspace.connection.sql("FROM total").fetchall() == [(200000,)]


def test_nothing_hides_what_is_in_work():
    folders = ("store", "load", "search", "systers", "clan", "detect", "detectors", "changes", "public")
    text = "".join(sql(name) for folder in folders for name in sql_names(folder))
    made = re.findall(r"CREATE (?:OR REPLACE )?(?:TEMP )?(?:TABLE|VIEW|MACRO|TYPE) (work\.)?(\w+)", text)
    in_work, elsewhere = ({name for prefix, name in made if prefix == wanted} for wanted in ("work.", ""))
    assert in_work
    assert not in_work & elsewhere


def test_a_failure_stops_the_other_step(workspace):
    with pytest.raises(duckdb.Error, match="broken"):
        schedule.run_side_by_side(workspace, [ENDLESS, "SELECT error('broken');"])


def test_ctrl_c_stops_every_step(workspace):
    threading.Timer(0.2, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        schedule.run_side_by_side(workspace, [ENDLESS, f"{ENDLESS} {ENDLESS}"])
