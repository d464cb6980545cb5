"""The last stage: the staging file takes the latest decisions and users' objects, then the database's place."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from protclust.errors import ProtclustError
from protclust.pipeline import user_objects
from protclust.pipeline.provenance import Run
from protclust.pipeline.staging import exists, staging_file, staging_folder
from protclust.steps import Workspace
from protclust.store import attaching, files, journal
from protclust.store.attaching import CATALOG
from protclust.store.files import Busy
from protclust.store.format import version_of

PATIENCE = 30.0  # seconds to wait for another program to close the file


def publish(ws: Workspace, database: Path, run: Run) -> None:
    with ExitStack() as held:
        with run.stage("publish"):
            ws.progress.start("Publishing")
            user_objects.record_own(ws)
            ws.connection.execute(f"CHECKPOINT {CATALOG}")  # the slow part, done before curators have to wait
            _when_free(ws, database, lambda: held.enter_context(_holding(ws, database)))
            pages = journal.read(database)
            if ws.has_previous:
                ws.run("changes/latest")
            # A journalled alignment may be of a group that has changed.
            decided = {path: page for path, page in pages.items() if "decision_log" in page}
            journal.merge(ws.connection, decided)
            if ws.has_previous or decided:
                ws.run("changes/decision_checks")
            if ws.has_previous:
                ws.run("changes/findings")
                user_objects.carry_over(ws, database, staging_folder(database) / "theirs.duckdb")
        run.record_times(ws.connection)
        ws.connection.execute(f"CHECKPOINT {CATALOG}; USE memory; DETACH {CATALOG}")
        if os.name == "nt":  # Windows replaces no file that is open
            ws.connection.execute("DETACH DATABASE IF EXISTS live")
        _when_free(ws, database, lambda: _replace(database))
        journal.discard(pages)


@contextmanager
def _holding(ws: Workspace, database: Path) -> Iterator[None]:
    """Keep every writer away from the old file, so that nothing written to it can be left behind."""
    with files.lock(database):
        log = files.write_ahead_log(database)
        if exists(database) != ws.has_previous:
            raise ProtclustError(f"{database} was made or removed by something else during the build. Run it again.")
        if not ws.has_previous:
            log.unlink(missing_ok=True)  # of a database that was deleted
        else:
            if log.exists():  # left by a client that crashed; DuckDB would apply it to the new file
                with attaching.writing(database):
                    pass
            attaching.attach(ws.connection, database, "live")
            ws.connection.execute("USE live")
            version_of(ws.connection, database)
            ws.connection.execute(f"USE {CATALOG}")
        yield


def _replace(database: Path) -> None:
    try:
        files.replace_durably(staging_file(database), database)
    except PermissionError:
        if os.name == "nt":
            raise Busy(database) from None
        raise


def _when_free(ws: Workspace, database: Path, attempt: Callable[[], object]) -> None:
    try:
        attaching.when_free(attempt, min(attaching.QUERY_PATIENCE, PATIENCE))
    except Busy:
        ws.progress.note(f"Waiting up to {PATIENCE:.0f} s for another program to close {database}.")
        try:
            attaching.when_free(attempt, PATIENCE)
        except Busy as busy:
            raise ProtclustError(f"{busy} It is as it was, and the finished search is kept.") from None
