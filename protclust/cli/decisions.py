"""`protclust decisions export` and `protclust decisions merge`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from protclust.cli.options import CuratorOption, DatabaseOption, Format, FormatOption
from protclust.cli.output import print_table, say
from protclust.errors import ProtclustError
from protclust.text import counted

app = typer.Typer(
    help="Back up decisions, or share them with a colleague.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def export(
    db: DatabaseOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The text file to write.")],
) -> None:
    """Write every decision to a text file (JSON Lines)."""
    from protclust.curation.decisions_file import export_decisions
    from protclust.store import Database

    say(f"Wrote {counted(export_decisions(Database(db), output), 'decision')} to {output}.")


@app.command()
def merge(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `protclust decisions export`.")],
    db: DatabaseOption,
    prefer: Annotated[
        Literal["mine", "theirs"] | None, typer.Option(help="Settle each conflict for this side, by a new decision.")
    ] = None,
    curator: CuratorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Merge a colleague's decisions into this database, and list the conflicts."""
    from protclust.curation.decisions_merging import merge_decisions
    from protclust.store import Database

    merged = merge_decisions(Database(db), file, prefer=prefer, curator=curator)
    if merged.conflicts:
        print_table([asdict(conflict) for conflict in merged.conflicts], format)
    absent = f" ({merged.absent:,} not in this release)" if merged.absent else ""
    say(f"Took their decision on {counted(merged.taken, 'finding')}{absent}; kept yours on {merged.unchanged:,}.")
    if merged.conflicts and not prefer:
        raise ProtclustError(
            f"Left {counted(len(merged.conflicts), 'conflict')} unsettled. "
            "Merge again with --prefer mine or theirs, or decide each in `protclust curate`."
        )
