"""`protclust apply`."""

from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.options import DatabaseOption, Format, FormatOption
from protclust.cli.output import print_table, progress_bars, say
from protclust.text import counted

_COLUMNS = ("accession", "name", "new_name", "ec_numbers", "new_ec_numbers", "findings")


def apply(
    input: Annotated[
        Path, typer.Argument(metavar="INPUT", help="The GenBank, EMBL, GFF3, FASTA or table file that was checked.")
    ],
    db: DatabaseOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The corrected copy; may end in .gz.")],
    above: Annotated[
        float | None, typer.Option(metavar="PRIORITY", help="Also apply open findings above this priority (0 to 1).")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """Write the confirmed names and EC numbers into a copy of the input, and list the changes.

    Every other byte stays as it is.
    """
    import pyarrow as pa

    from protclust import correct
    from protclust.store import Database

    with progress_bars() as progress:
        changes = correct.apply(Database(db), input, output, above=above, progress=progress)
    rows = [{column: getattr(change, column) for column in _COLUMNS} for change in changes]
    for row in rows:
        if row["new_ec_numbers"] == [] and format != Format.json:
            row["new_ec_numbers"] = ["none"]  # an empty cell leaves them as they are
    if changes or format != Format.table:
        print_table(pa.table({column: [row[column] for row in rows] for column in _COLUMNS}), format)
    if changes:
        names = counted(sum(change.new_name is not None for change in changes), "new name")
        numbers = counted(sum(change.new_ec_numbers is not None for change in changes), "change")
        say(f"Wrote {output}, with {names} and {numbers} of EC numbers.")
    else:
        say(f"Wrote {output}, unchanged. Confirm findings with `protclust curate`, or give --above.")
