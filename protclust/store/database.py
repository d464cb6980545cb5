"""A protclust database, as everything but a build sees it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from protclust.errors import ProtclustError
from protclust.store import attaching, copies, files, journal
from protclust.store.format import current_version, migrate, version_of
from protclust.store.journal import Row

if TYPE_CHECKING:
    import pyarrow as pa


def fetch_rows(connection: duckdb.DuckDBPyConnection, sql: str, params: Any = None) -> list[Row]:
    result = connection.execute(sql, params)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


class Database:
    """A database file. It is open only during a call, so other programs can use it too. Threads may share one."""

    def __init__(self, path: files.PathLike) -> None:
        self.path = Path(path).resolve()
        self.folder = files.side_folder(self.path)
        if not self.path.exists():
            raise ProtclustError(f"{path} does not exist. `protclust build INPUT --db FILE` makes a database.")
        if not self.path.is_file():
            raise ProtclustError(f"{path} is not a protclust database.")
        with attaching.reading(self.path) as connection:
            version = version_of(connection, self.path)
        if version < current_version():
            with attaching.writing(self.path, attaching.QUERY_PATIENCE) as connection:
                migrate(connection, self.path)
        self.merge_journal()
        copies.tidy(self.path)

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"

    def __fspath__(self) -> str:
        return str(self.path)

    @contextmanager
    def reading(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only connection that also shows the decisions still in the journal."""
        pages = journal.read(self.path)  # first, or a merge could slip between the two
        try:
            with attaching.reading(self.path) as connection:
                journal.overlay(connection, pages)
                yield connection
        except (duckdb.IOException, duckdb.SerializationException) as error:
            raise ProtclustError(attaching.first_line(error)) from error

    def query(self, sql: str, params: Any = None) -> list[Row]:
        """The rows of a query, as dictionaries."""
        with self.reading() as connection:
            return fetch_rows(connection, sql, params)

    def arrow(self, sql: str, params: Any = None) -> "pa.Table":
        """The rows of a query, as an Arrow table."""
        with self.reading() as connection:
            return connection.sql(sql, params=params).to_arrow_table()

    def runs(self) -> list[Row]:
        """The provenance of each build and update, the latest last."""
        return self.query("FROM runs ORDER BY run_id")

    def stamp(self) -> object:
        """A value that changes when anyone decides, or a build ends. Cheap enough to poll."""
        return journal.page_paths(self.path), files.stamp(self.path)

    def keep(self, rows: list[Row]) -> None:
        """Add rows to `kept_alignments`, if the folder can be written. They can always be computed again."""
        if rows:
            with suppress(OSError):
                journal.append(self.path, "kept_alignments", rows)
            self.merge_journal()

    def merge_journal(self, patience: float = 0) -> bool:
        """Move the journal into the file, if that is free within `patience` seconds. True if it is all in."""
        if not journal.page_paths(self.path):
            return True
        try:
            attaching.when_free(self._merge_now, patience)
        except (OSError, ProtclustError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException):
            return False  # the file is busy or read-only, or the disk is full: the journal stays
        return True

    def _merge_now(self) -> None:
        with files.lock_now(self.path):
            pages, copy = journal.read(self.path), copies.name_for(self.path)
            try:
                with attaching.writing(self.path) as connection:
                    version_of(connection, self.path)
                    journal.merge(connection, pages)
            except files.Busy:
                journal.compact(self.path, pages)
                raise
            if copies.IN_ADVANCE and copy.exists():  # cheaper than copying again
                with attaching.connect() as connection:
                    attaching.attach(connection, copy, attaching.CATALOG, "READ_WRITE")
                    connection.execute(f"USE {attaching.CATALOG}")
                    journal.merge(connection, pages)
                copy.replace(copies.name_for(self.path))
            copies.tidy(self.path)
            journal.discard(pages)
