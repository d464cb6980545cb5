"""`protclust report`."""

from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.options import CuratorOption, DatabaseOption
from protclust.cli.output import progress_bars, say
from protclust.text import counted


def report(
    db: DatabaseOption,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .html, .md, .tsv, .xlsx or .json.")
    ],
    statuses: Annotated[
        list[str] | None,
        typer.Option("--status", metavar="STATUS", help="A status, or all. Repeatable.  [default: confirmed]"),
    ] = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--kind", metavar="KIND", help="Only this kind of finding. Repeatable.")
    ] = None,
    mark_reported: Annotated[
        bool, typer.Option("--mark-reported", help="Then mark its confirmed findings as reported.")
    ] = False,
    curator: CuratorOption = None,
) -> None:
    """Write findings out, with their evidence and texts for UniProt's feedback form. Nothing is sent."""
    from protclust.report import write_report
    from protclust.store import Database

    statuses = statuses or ["confirmed"]
    with progress_bars() as progress:
        written = write_report(
            Database(db),
            output,
            statuses=None if "all" in statuses else statuses,
            kinds=kinds,
            mark_reported=mark_reported,
            curator=curator,
            progress=progress,
        )
    if written.findings:
        say(f"Wrote {counted(written.findings, 'finding')} to {output}.")
    else:
        hint = " Confirm some with `protclust curate`, or give --status all." * (statuses == ["confirmed"])
        say(f"There are no {written.selection}, so {output} lists none.{hint}")
    if mark_reported:
        say(f"Marked {counted(written.marked, 'confirmed finding')} as reported.")
