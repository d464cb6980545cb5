"""The version of the file's layout, and the way from each version to the next."""

from pathlib import Path

import duckdb

from protclust.errors import ProtclustError

# MIGRATIONS[0] is the SQL that turns format 1 into format 2, and so on. Only ever append.
MIGRATIONS: list[str] = []


def current_version() -> int:
    return 1 + len(MIGRATIONS)


def version_of(connection: duckdb.DuckDBPyConnection, path: Path) -> int:
    """The file's format. Refuses a file that this release cannot read."""
    try:
        [(version,)] = connection.execute("SELECT max(version) FROM protclust_format").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        version = None
    if not isinstance(version, int) or version < 1:
        raise ProtclustError(f"{path} is not a protclust database.")
    if version > current_version():
        raise ProtclustError(
            f"{path} comes from a newer protclust (format {version}; this one reads up to {current_version()}). "
            "Upgrade protclust to open it."
        )
    return version


def migrate(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    """Bring the file up to date. Each change commits together with its row in the ledger."""
    for version in range(version_of(connection, path), current_version()):
        connection.begin()
        connection.execute(MIGRATIONS[version - 1])
        connection.execute("INSERT INTO protclust_format VALUES (?)", [version + 1])
        connection.commit()
