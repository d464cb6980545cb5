"""Runs SQL steps side by side. DuckDB plans a query, and scans a small table, on one thread only."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection

from protclust.steps import Workspace, sql

_LANES = 2  # steps share one memory limit, and few of them are independent
_MADE = re.compile(r"^CREATE (?:OR REPLACE )?(?:TABLE|VIEW|MACRO|TYPE) (?:work\.)?(\w+)", re.MULTILINE)
_COMMENT = re.compile(r"-- .*")


@contextmanager
def work_catalog(workspace: Workspace) -> Iterator[None]:
    """A catalog `work` for tables that the file does not keep. Unlike temporary tables, every cursor sees them."""
    connection, path = workspace.connection, _search_path(workspace.connection)
    connection.execute("ATTACH ':memory:' AS work")
    connection.execute("SET search_path = ?", [f"{path},work.main"])
    yield
    connection.execute("SET search_path = ?", [path])
    connection.execute("DETACH work")


def prerequisites(steps: Sequence[str]) -> dict[str, set[str]]:
    """For each step, the earlier ones that create something that it names."""
    makers: dict[str, str] = {}
    needs = {}
    for step in steps:
        code = _COMMENT.sub("", sql(step))
        needs[step] = {makers[word] for word in re.findall(r"\w+", code) if word in makers}
        makers |= dict.fromkeys(_MADE.findall(code), step)
    return needs


def run_side_by_side(workspace: Workspace, steps: Sequence[str]) -> None:
    """Run the steps as if in order, and report each. None may read rows that another inserts into an older table."""
    order = TopologicalSorter(prerequisites(steps))
    order.prepare()
    lanes, path = min(_LANES, workspace.settings.threads), _search_path(workspace.connection)
    ready: list[str] = []
    running: dict[Future[DuckDBPyConnection], tuple[str, DuckDBPyConnection]] = {}
    with ExitStack() as cursors, ThreadPoolExecutor(lanes) as pool:
        idle = [cursors.enter_context(workspace.connection.cursor()) for _ in range(lanes)]
        for cursor in idle:
            cursor.execute("SET search_path = ?", [path])
        try:
            while order.is_active():
                ready = sorted([*ready, *order.get_ready()], key=steps.index)
                while ready and idle:
                    step, cursor = ready.pop(0), idle.pop()
                    running[pool.submit(cursor.execute, sql(step))] = step, cursor
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    step, cursor = running.pop(future)
                    future.result()
                    order.done(step)
                    idle.append(cursor)
                    workspace.progress.advance()
        finally:
            # An interrupt that falls between two statements is lost, so it is repeated.
            while wait(running, timeout=0.05).not_done:
                for _, cursor in running.values():
                    cursor.interrupt()


def _search_path(connection: DuckDBPyConnection) -> str:
    [(path, database)] = connection.sql("SELECT current_setting('search_path'), current_database()").fetchall()
    return str(path or database)
