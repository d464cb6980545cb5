"""`protclust sql`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.options import DatabaseOption, Format, FormatOption
from protclust.cli.output import print_table, say
from protclust.errors import ProtclustError
from protclust.text import counted

SCREEN_ROWS = 1000


def sql(
    db: DatabaseOption,
    query: Annotated[str | None, typer.Argument(metavar="QUERY", help="DuckDB SQL; - for standard input.")] = None,
    format: FormatOption = Format.table,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the rows as .tsv, .csv, .json, .xlsx or .parquet."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let the SQL change the database, and write files.")] = False,
) -> None:
    """Query the database. Without a query, list its views and macros."""
    from protclust.console import Console, WouldWrite
    from protclust.store import Database

    console = Console(Database(db))
    if query is None:
        relations = console.schema()
        print_table(
            [{"name": item.name, "kind": item.kind, "description": item.description} for item in relations], format
        )
        return
    text = sys.stdin.read() if query == "-" else query
    try:
        if output:
            say(f"Wrote {counted(console.save(text, output, write=write), 'row')} to {output}.")
            return
        on_screen = format == Format.table and sys.stdout.isatty()
        result = console.run(text, write=write, limit=SCREEN_ROWS if on_screen else None)
    except WouldWrite as error:
        raise ProtclustError(f"{error} Give --write to allow it, or -o FILE to save a query's rows.") from None
    if result.table.num_rows or result.table.column_names not in (["Count"], ["Success"]):  # a bare CREATE or DROP
        print_table(result.table, format)
    if result.truncated:
        say(f"These are the first {SCREEN_ROWS:,} rows. --format tsv or -o FILE gives them all.")
