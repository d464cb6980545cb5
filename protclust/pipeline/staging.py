"""Where a build works: a new file beside the database, which nobody else sees until it is published."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from protclust.errors import ProtclustError
from protclust.progress import Progress
from protclust.settings import Settings
from protclust.steps import Workspace
from protclust.store import Database, attaching, copies, files, journal
from protclust.store.format import current_version


def staging_folder(database: Path) -> Path:
    return files.side_folder(database) / "staging"


def staging_file(database: Path) -> Path:
    return staging_folder(database) / "next.duckdb"


def exists(database: Path) -> bool:
    """An empty file, as mktemp leaves it, has nothing to lose."""
    return database.exists() and (not database.is_file() or database.stat().st_size > 0)


@contextmanager
def staging(database: Path, settings: Settings, progress: Progress) -> Iterator[Workspace]:
    """A workspace for the only build of `database`. Its scratch folder stays if the block fails."""
    if not database.parent.is_dir():
        raise ProtclustError(f"{database}: the folder {database.parent} does not exist.")
    attaching.check_path(database, for_writing=True)
    previous = Database(database) if exists(database) else None  # refuses a foreign file before anything is made
    folder, scratch = staging_folder(database), files.side_folder(database) / "scratch"
    with _plain_failures(database), _only_build(database):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir()
            scratch.mkdir(exist_ok=True)
            with attaching.connect(
                threads=settings.threads,
                memory_limit=f"{settings.memory // 2}B",  # the other half is for the kernels
                allocator_flush_threshold="16MB",  # or it keeps what it has freed, beyond that limit
                allocator_bulk_deallocation_flush_threshold="16MB",
                temp_directory=str(folder / "spill"),
            ) as connection:
                attaching.attach(connection, staging_file(database), attaching.CATALOG, attaching.STORAGE)
                files.copy_permissions(database, staging_file(database))
                connection.execute(f"USE {attaching.CATALOG}")
                ws = Workspace(connection, settings, progress, scratch, has_previous=bool(previous))
                ws.run("store/schema", "store/decision_log", format_version=current_version())
                if previous:
                    _attach_previous(ws, previous)
                yield ws
            shutil.rmtree(scratch, ignore_errors=True)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _attach_previous(ws: Workspace, database: Database) -> None:
    # A copy, so that the file itself stays free for curators however long the build takes.
    copy = staging_folder(database.path) / "previous.duckdb"
    with files.lock(database.path):
        pages = journal.read(database.folder, database.identity)
        copies.copy_database(database.current_file(), copy)
    attaching.attach(ws.connection, copy, "previous")
    ws.run("changes/history")
    journal.merge(ws.connection, pages)


@contextmanager
def _only_build(database: Path) -> Iterator[None]:
    try:
        held = files.lock(database, "build").acquire(timeout=0)
    except TimeoutError:
        raise ProtclustError(f"Another build or update of {database} is running. Wait for it to end.") from None
    with held:
        yield


@contextmanager
def _plain_failures(database: Path) -> Iterator[None]:
    """Say in one line that the disk or the memory ran out, and let Ctrl-C be Ctrl-C inside a query too."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise ProtclustError(f"The build ran out of memory; {database} is as it was. Raise --memory.") from error
    except (duckdb.Error, OSError, RuntimeError) as error:
        if isinstance(error, duckdb.InterruptException) or any(
            sign in str(error) for sign in ("Query interrupted", "KeyboardInterrupt")
        ):
            raise KeyboardInterrupt from None
        if isinstance(error, attaching.WRITE_FAILURES) or (
            isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        ):
            raise ProtclustError(
                f"The build could not write, so {database} is as it was. Is the disk full? "
                f"({attaching.first_line(error)})"
            ) from error
        raise
