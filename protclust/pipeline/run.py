"""The order of the stages."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from protclust.clan import stage as clan
from protclust.detect import stage as detect
from protclust.errors import ProtclustError
from protclust.kernel import compilation_reported
from protclust.pipeline.load import load, refuse_losses
from protclust.pipeline.provenance import Run, continued_settings, files_read
from protclust.pipeline.publish import publish
from protclust.pipeline.staging import staging
from protclust.pipeline.summary import Summary, summarise
from protclust.progress import SILENT, Progress
from protclust.schedule import work_catalog
from protclust.search import stage as search
from protclust.settings import Settings
from protclust.steps import Workspace, sql_names
from protclust.store import Database
from protclust.store.files import PathLike, same_file
from protclust.store.format import users_objects
from protclust.systers import stage as systers

Inputs = PathLike | Iterable[PathLike]


def build(
    inputs: Inputs,
    db: PathLike,
    settings: Settings | None = None,
    progress: Progress = SILENT,
    *,
    allow_shrink: bool = False,
) -> Summary:
    """Cluster the entries of `inputs` and list their findings, in the database `db`.

    An existing database is replaced in one step at the end. Its decisions, identifiers and users' tables go on.
    If it has any decisions or users' tables, losing most of its entries takes `allow_shrink`.
    """
    return _run(Run("build", _paths(inputs), settings or Settings()), db, progress, allow_shrink)


def update(
    inputs: Inputs,
    db: PathLike,
    *,
    add: bool = False,
    allow_shrink: bool = False,
    progress: Progress = SILENT,
    **settings: Any,
) -> Summary:
    """Bring `db` to the release in `inputs`, with the settings of its last run, apart from those given here.

    With `add`, entries that the inputs lack are kept. Without it, losing most of them takes `allow_shrink`.
    """
    run = Run("add" if add else "update", _paths(inputs), continued_settings(Database(db), settings))
    return _run(run, db, progress, allow_shrink)


def _paths(inputs: Inputs) -> list[Path]:
    return (
        [Path(path) for path in inputs]
        if isinstance(inputs, Iterable) and not isinstance(inputs, str)
        else [Path(inputs)]
    )


def _is_curated(ws: Workspace) -> bool:
    return bool(
        ws.connection.execute("FROM decision_log LIMIT 1").fetchall() or users_objects(ws.connection, "previous")
    )


def _run(run: Run, db: PathLike, progress: Progress, allow_shrink: bool) -> Summary:
    database = Path(db).resolve()
    for path in files_read(run.inputs, run.settings):
        if same_file(path, database):
            raise ProtclustError(f"{path} is an input, so it cannot be the database too. Give --db another name.")
        if str(path) != "-" and not path.exists():
            raise ProtclustError(f"{path}: no such file.")
    detect.check(run.settings)
    with staging(database, run.settings, progress) as ws, compilation_reported(progress):
        with run.stage("read"):
            load(ws, run.inputs, keep_earlier=run.command == "add")
            if ws.has_previous and not allow_shrink and (run.command != "build" or _is_curated(ws)):
                refuse_losses(ws, can_add=run.command != "build")
            run.record(ws.connection, database)
        with run.stage("search"):
            search.run(ws)
        with run.stage("families"):
            systers.run(ws)
            if ws.has_previous:
                ws.run("changes/entries", "changes/families")
        with work_catalog(ws):
            with run.stage("names"):
                clan.run(ws)
                ws.run("public/memberships")
            with run.stage("findings"):
                ws.continues = run.command != "build"
                detect.run(ws)
        with run.stage("publish"):
            ws.run("public/decisions")
            if ws.has_previous:
                ws.run("changes/earlier_findings", "changes/finding_matches", "changes/finding_ids")
                ws.run("changes/kept_findings")
            ws.run("changes/finding_subjects", "public/findings", "public/edits", "public/changes")
            ws.run(*(name for name in sql_names("public") if name.startswith("public/explore")))
        publish(ws, database, run)
    return summarise(Database(database))
