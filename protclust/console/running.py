"""Runs users' own SQL, and can stop it."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from protclust.console.guard import check_reads_only
from protclust.console.saving import writer_for
from protclust.console.schema import Column, Relation
from protclust.errors import ProtclustError
from protclust.steps import sql
from protclust.store import Database, attaching, files, writing_output
from protclust.store.format import migrate

if TYPE_CHECKING:
    import pyarrow as pa


_SHOWN_AS_TEXT = ("interval", "timestamp_ns", "time_ns", "variant", "bit", "bignum")  # Python has no such values


class Cancelled(ProtclustError):
    """The query was stopped."""


@dataclass(frozen=True)
class Result:
    table: "pa.Table"  # of the last statement
    truncated: bool
    seconds: float


class Console:
    """Runs one piece of SQL at a time, on a connection that lasts as long as that does."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._running: duckdb.DuckDBPyConnection | None = None
        self._cancelled = threading.Event()

    def run(self, text: str, *, write: bool = False, limit: int | None = None) -> Result:
        """Run the statements in `text`, and return at most `limit` rows of the last. Without `write`, only read."""
        if text != text.encode(errors="replace").decode():
            raise ProtclustError("The SQL is not UTF-8 text.")
        started = time.perf_counter()
        self._cancelled.clear()
        with ThreadPoolExecutor(1) as worker:  # a thread that is inside DuckDB may not notice Ctrl-C
            try:
                table = worker.submit(self._execute, text, write, limit).result()
            except KeyboardInterrupt:
                self.cancel()
                raise
        truncated = limit is not None and table.num_rows > limit
        return Result(table.slice(0, limit), truncated, time.perf_counter() - started)

    def cancel(self) -> None:
        """Stop the running query, from another thread. Does not wait."""
        self._cancelled.set()
        if connection := self._running:
            threading.Thread(target=self._interrupt, args=[connection], daemon=True).start()

    def save(self, text: str, path: files.PathLike, *, write: bool = False) -> int:
        """Write every row of a query to `path`, in the format of its suffix. Returns the number of rows."""
        write_table = writer_for(Path(path))
        with writing_output(path, self.database) as temporary:
            table = self.run(text, write=write).table
            write_table(table, temporary)
        return table.num_rows

    def schema(self) -> list[Relation]:
        """The public views, tables and macros, then the user's own."""
        return [
            Relation(row["name"], row["kind"], row["description"], [Column(**column) for column in row["columns"]])
            for row in self.database.query(sql("console/described"))
        ]

    def keywords(self) -> list[str]:
        """SQL's keywords, for completion."""
        rows = self.database.query("SELECT upper(keyword_name) AS word FROM duckdb_keywords() ORDER BY word")
        return [row["word"] for row in rows]

    def _execute(self, text: str, write: bool, limit: int | None) -> "pa.Table":
        try:
            with self._writing() if write else self.database.reading() as connection:
                if not connection.extract_statements(text):
                    raise ProtclustError("There is no SQL to run.")
                if not write:
                    check_reads_only(connection, text)
                return self._fetch(connection, text, limit)
        except (duckdb.Error, OSError) as error:
            if self._cancelled.is_set():
                raise Cancelled("The query was cancelled.") from None
            raise ProtclustError(str(error).strip()) from error

    def _fetch(self, connection: duckdb.DuckDBPyConnection, text: str, limit: int | None) -> "pa.Table":
        import pyarrow as pa

        # Otherwise a mistyped table name would find a variable of this function.
        connection.execute("SET python_enable_replacements = false")
        self._running = connection
        try:
            if self._cancelled.is_set():
                raise duckdb.InterruptException
            rows = connection.sql(text)
            if rows is None:  # the last statement gives no rows
                return pa.table({})
            if any(kind.id in _SHOWN_AS_TEXT for kind in rows.types):
                rows = rows.select(
                    ", ".join(
                        f"#{place}{'::VARCHAR' if kind.id in _SHOWN_AS_TEXT else ''} AS {attaching.identifier(name)}"
                        for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), start=1)
                    )
                )
            return (rows if limit is None else rows.limit(limit + 1)).to_arrow_table()
        finally:
            self._running = None

    def _interrupt(self, connection: duckdb.DuckDBPyConnection) -> None:
        # DuckDB forgets an interrupt that arrives between two statements.
        while self._running is connection:
            with suppress(duckdb.Error):
                connection.interrupt()
            time.sleep(0.02)

    @contextmanager
    def _writing(self) -> Iterator[duckdb.DuckDBPyConnection]:
        # Not `Database.changing`: the query may be long, and others should read a copy meanwhile, not wait.
        def attach() -> None:
            with files.lock(self.database.path):
                attaching.attach(connection, self.database.path, attaching.CATALOG, "READ_WRITE")

        self.database.merge_journal(attaching.QUERY_PATIENCE)
        with attaching.connect() as connection:
            attaching.when_free(attach, attaching.QUERY_PATIENCE)
            connection.execute(f"USE {attaching.CATALOG}")
            migrate(connection, self.database.path)
            yield connection
            with suppress(duckdb.TransactionException):  # as there is none to roll back
                connection.execute("ROLLBACK")
                raise ProtclustError("The SQL ended without COMMIT, so nothing after its BEGIN was kept.")
