"""Runs the SQL in `sql/`, and lends it Python functions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
from duckdb.func import FunctionNullHandling, PythonUDFType

from protclust.progress import Progress
from protclust.settings import Settings


@cache
def sql(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return files("protclust.sql").joinpath(f"{name}.sql").read_text(encoding="utf-8")


def sql_names(folder: str) -> list[str]:
    """The files of `sql/<folder>/` in order of name, spelled as `sql` takes them."""
    names = (file.name for file in files("protclust.sql").joinpath(folder).iterdir())
    return sorted(f"{folder}/{name.removesuffix('.sql')}" for name in names if name.endswith(".sql"))


@dataclass
class Workspace:
    """A build in progress. Each stage reads the tables of earlier stages from `connection`, and adds its own."""

    connection: duckdb.DuckDBPyConnection
    settings: Settings
    progress: Progress
    scratch: Path  # outlives a killed build, so that the next one can resume
    has_previous: bool = False  # the database being replaced is attached as `previous`

    def run(self, *steps: str, **variables: object) -> None:
        """Run SQL steps in order. They read each keyword argument with `getvariable`."""
        for name, value in variables.items():
            self.connection.execute(f"SET VARIABLE {name} = ?", [value])
        for step in steps:
            self.connection.execute(sql(step))

    def lend(self, name: str, function: Callable[..., Any], parameters: list[str], returns: str) -> None:
        lend(self.connection, name, function, parameters, returns)


def lend(
    connection: duckdb.DuckDBPyConnection, name: str, function: Callable[..., Any], parameters: list[str], returns: str
) -> None:
    """Let SQL call `function`, which takes one Arrow array for each parameter and returns one."""
    connection.create_function(
        name,
        function,
        [connection.sqltype(type_name) for type_name in parameters],
        connection.sqltype(returns),
        type=PythonUDFType.ARROW,
        null_handling=FunctionNullHandling.SPECIAL,
    )


@contextmanager
def lent_table(connection: duckdb.DuckDBPyConnection, name: str, table: object) -> Iterator[None]:
    """Let SQL read an Arrow table as `name`."""
    connection.register(name, table)
    yield
    connection.unregister(name)
