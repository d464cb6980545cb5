"""Rows that wait beside the database until it is free.

A page is one JSON file, written whole or not at all. Rows have unique keys, so merging a page twice is harmless.
"""

import json
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from protclust.errors import ProtclustError
from protclust.store import files
from protclust.store.attaching import CATALOG

KEYS = {"decision_log": "decision_id", "kept_alignments": "key"}
_MAX_PAGES = 50

Row = dict[str, Any]
Pages = dict[Path, dict[str, list[Row]]]


def append(database: Path, table: str, rows: list[Row]) -> None:
    page = files.make_side_folder(database) / f"journal-{time.time_ns()}-{uuid.uuid4().hex[:8]}.json"
    with files.writing(page) as temporary:
        temporary.write_text(json.dumps({table: rows}, default=str), encoding="utf-8")
    files.copy_permissions(database, page)


def page_paths(database: Path) -> list[Path]:
    return sorted(files.side_folder(database).glob("journal-*.json"))


def read(database: Path) -> Pages:
    pages = {}
    for path in page_paths(database):
        try:
            pages[path] = json.loads(path.read_bytes())
        except FileNotFoundError:  # merged or compacted a moment ago
            return read(database)
        except ValueError:
            raise ProtclustError(f"{path} is damaged. It held recent decisions: repair it, or move it away.") from None
    return pages


def compact(database: Path, pages: Pages) -> None:
    """Bind many pages into one, so that queries stay fast while a client holds the file all day."""
    if len(pages) > _MAX_PAGES:
        for table in KEYS:
            if rows := [row for page in pages.values() for row in page.get(table, [])]:
                append(database, table, rows)
        discard(pages)


def discard(pages: Pages) -> None:
    for path in pages:
        with suppress(OSError):  # left for the next merge
            path.unlink()


def stage(connection: DuckDBPyConnection, table: str, rows: list[Row], name: str) -> None:
    """Put `rows` in the temporary table `name`, with the columns of `table`."""
    stored = connection.sql(f"FROM {CATALOG}.main.{table}")
    types = {column: str(kind) for column, kind in zip(stored.columns, stored.types, strict=True)}
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {name} AS SELECT unnest(row) FROM unnest(from_json(?, ?)) AS rows(row)",
        [json.dumps(rows, default=str), json.dumps([types])],
    )


def _new_rows(connection: DuckDBPyConnection, pages: Pages) -> dict[str, str]:
    """For each table that the pages add to, a query for the rows that it lacks."""
    queries = {}
    for table, key in KEYS.items():
        if rows := {row[key]: row for page in pages.values() for row in page.get(table, [])}:
            stage(connection, table, list(rows.values()), f"journalled_{table}")
            queries[table] = f"FROM journalled_{table} ANTI JOIN {CATALOG}.main.{table} USING ({key})"
    return queries


def overlay(connection: DuckDBPyConnection, pages: Pages) -> None:
    """Show the pages on a read-only connection: a temporary view hides the table of the same name."""
    for table, query in _new_rows(connection, pages).items():
        connection.execute(f"CREATE TEMP VIEW {table} AS FROM {CATALOG}.main.{table} UNION ALL {query}")


def merge(connection: DuckDBPyConnection, pages: Pages) -> None:
    for table, query in _new_rows(connection, pages).items():
        connection.execute(f"INSERT INTO {table} {query}")
