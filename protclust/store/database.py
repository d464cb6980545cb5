"""A protclust database, as everything but a build sees it."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from protclust.errors import ProtclustError
from protclust.store import attaching, copies, files, journal
from protclust.store.format import current_version, format_1_pages, migrate, version_of
from protclust.store.journal import Row
from protclust.store.shared_file import SharedFile

if TYPE_CHECKING:
    import pyarrow as pa

_IN_USE = "The file is in use."


def fetch_rows(connection: duckdb.DuckDBPyConnection, sql: str, params: Any = None) -> list[Row]:
    result = connection.execute(sql, params)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


class Database:
    """A database file. It is open only during a call, so other programs can use it too. Threads may share one.

    Opening it brings it to the present format and merges its journal, unless it is to be left `untouched`.
    """

    def __init__(self, path: files.PathLike, *, untouched: bool = False) -> None:
        self.path = Path(path).resolve()
        self.folder = files.side_folder(self.path)
        if not self.path.exists():
            raise ProtclustError(f"{path} does not exist. `protclust build INPUT --db FILE` makes a database.")
        if not self.path.is_file():
            raise ProtclustError(f"{path} is not a protclust database.")
        self._file = SharedFile.at(self.path)
        with self._file.reading() as connection:
            self.is_old = version_of(connection, self.path) < current_version()
            self.identity = journal.identity_of(connection)
            places = [] if self.is_old else connection.execute("SELECT DISTINCT database FROM runs").fetchall()
        self._upgraded: tuple[object, SharedFile, tempfile.TemporaryDirectory[str]] | None = None
        self._upgrading = threading.Lock()
        self._thread = threading.local()
        self._failure = _IN_USE
        if not untouched:
            self._fetch_strays([Path(place) for (place,) in places if place])
            self.merge_journal(attaching.QUERY_PATIENCE if self.is_old else 0)
            copies.tidy(self.path)

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"

    def __fspath__(self) -> str:
        return str(self.path)

    def __reduce__(self) -> tuple[object, ...]:
        return Database, (self.path,)

    @contextmanager
    def reading(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only connection that also shows the decisions still in the journal."""
        pages = journal.read(self.folder)  # first, or a merge could slip between the two
        try:
            with self._readable().reading() as connection:
                self.identity = journal.identity_of(connection)  # another database may have taken the path
                journal.overlay(connection, {page: pages[page] for page in pages if page.identity == self.identity})
                yield connection
        except (duckdb.IOException, duckdb.SerializationException) as error:
            raise ProtclustError(attaching.first_line(error)) from error

    @contextmanager
    def snapshot(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """One `reading`, which this thread's `query` and `arrow` use too. They are quicker, and see one state."""
        if hasattr(self._thread, "connection"):
            yield self._thread.connection
            return
        with self.reading() as self._thread.connection:
            try:
                yield self._thread.connection
            finally:
                del self._thread.connection

    def current_file(self) -> Path:
        """The file itself; or, while it has an older format and cannot be changed, a copy in the present one."""
        return self._readable().path

    def query(self, sql: str, params: Any = None) -> list[Row]:
        """The rows of a query, as dictionaries."""
        with self.snapshot() as connection:
            return fetch_rows(connection, sql, params)

    def arrow(self, sql: str, params: Any = None) -> "pa.Table":
        """The rows of a query, as an Arrow table."""
        with self.snapshot() as connection:
            return connection.sql(sql, params=params).to_arrow_table()

    def runs(self) -> list[Row]:
        """The provenance of each build and update, the latest last."""
        return self.query("FROM runs ORDER BY run_id")

    def present_runs(self) -> list[Row]:
        """Those that the present entries came from: the last whole release, and what was added to it."""
        return self.query("FROM runs WHERE run_id >= (SELECT max(run_id) FROM runs WHERE command <> 'add') ORDER BY 1")

    def stamp(self) -> object:
        """A value that changes when anyone decides, or a build ends. Cheap enough to poll."""
        return journal.pages_in(self.folder), files.stamp(self.path)

    def append(self, table: str, rows: list[Row]) -> None:
        """Add rows to a table by way of the journal. They are on disk when this returns."""
        if rows:
            journal.append(self.path, self.identity, table, rows)

    def keep(self, rows: list[Row]) -> None:
        """Add rows to `kept_alignments`, if the folder can be written. They can always be computed again."""
        if rows:
            with suppress(OSError):
                self.append("kept_alignments", rows)
            self.merge_journal()

    def waiting(self) -> int:
        """How many decisions are in `folder`, and not yet in the file. Cheap enough to poll."""
        return sum(page.rows for page in journal.pages_in(self.folder, self.identity) if page.table == "decision_log")

    def why_waiting(self) -> str | None:
        """A few words on the decisions that the last `merge_journal` left outside the file, if there are any."""
        if not (count := self.waiting()):
            return None
        return (
            f"{count:,} decision{' is' if count == 1 else 's are'} waiting in {self.folder}; keep that with the "
            f"database. {self._failure}"
        )

    def merge_journal(self, patience: float = 0) -> bool:
        """Move the journal into the file, if that is free within `patience` seconds. True if it is all in."""
        if not (self.is_old or journal.pages_in(self.folder, self.identity)):
            return True
        self._failure = _IN_USE
        try:
            with self.changing(patience, only_journal=True):
                return True
        except files.Busy:
            with suppress(OSError, files.Busy), files.lock_now(self.path):
                journal.compact(self.path, journal.read(self.folder, self.identity))
        except (OSError, ProtclustError) as error:  # the journal stays
            self._failure = str(error)
        return False

    @contextmanager
    def changing(self, patience: float = 0, *, only_journal: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection for a brief change, to the file in the present format and with its journal merged."""
        with ExitStack() as held:
            yield attaching.when_free(lambda: held.enter_context(self._changing_now(only_journal)), patience)

    @contextmanager
    def _changing_now(self, only_journal: bool) -> Iterator[duckdb.DuckDBPyConnection]:
        with files.lock_now(self.path):
            earlier_copy = copies.name_for(self.path)
            with self._file.writing() as connection:
                pages = self._catch_up(connection)
                yield connection
            if only_journal:
                copies.repeat_on(earlier_copy, self.path, self._catch_up)
            copies.tidy(self.path)
            journal.discard(pages)
            for page in format_1_pages(self.path) if self.is_old else ():
                page.unlink(missing_ok=True)
            self.is_old, self._upgraded = False, None

    def _catch_up(self, connection: duckdb.DuckDBPyConnection) -> journal.Pages:
        migrate(connection, self.path)
        self.identity = journal.identity_of(connection)
        pages = journal.read(self.folder, self.identity)
        journal.merge(connection, pages)
        return pages

    def _readable(self) -> SharedFile:
        if not self.is_old:
            return self._file
        with self._upgrading:
            stamp = files.stamp(self.path)
            if not self._upgraded or self._upgraded[0] != stamp:
                folder = tempfile.TemporaryDirectory(prefix="protclust-", ignore_cleanup_errors=True)
                copy = SharedFile(Path(folder.name, "upgraded.duckdb"))
                copies.copy_database(self.path, copy.path)
                copy.path.chmod(0o600)
                with copy.writing() as connection:
                    migrate(connection, self.path)
                self._upgraded = stamp, copy, folder
            return self._upgraded[1]

    def _fetch_strays(self, built_at: list[Path]) -> None:
        """Take over the journal that this database left behind when it was renamed or moved."""
        folders = {*self.path.parent.glob(f"*{files.SIDE_SUFFIX}"), *map(files.side_folder, built_at)}
        for folder in folders - {self.folder}:
            with suppress(OSError):  # then the pages stay where they are
                pages = journal.read(folder, self.identity)
                if not pages or _identity_at(folder.with_suffix("")) == self.identity:  # this is only a copy of that
                    continue
                known = {row["decision_id"] for row in self.query("SELECT decision_id FROM decision_log")}
                for page, text in pages.items():
                    if page.table == "decision_log":
                        rows = journal.parsed(page.path, text)
                        self.append(page.table, [row for row in rows if row["decision_id"] not in known])
                # If this is not the very file, that may yet come for them.
                journal.discard(page for page in pages if page.inode == self.path.stat().st_ino)


def _identity_at(path: Path) -> str | None:
    try:
        return Database(path, untouched=True).identity
    except ProtclustError:
        return None
