"""`protclust decide`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from protclust.cli.options import CuratorOption, DatabaseOption
from protclust.cli.output import counted, say
from protclust.errors import ProtclustError

if TYPE_CHECKING:
    from protclust.store import Database


def decide(
    finding_ids: Annotated[
        list[str], typer.Argument(metavar="FINDING_ID...", help="The findings; - reads them from standard input.")
    ],
    db: DatabaseOption,
    status: Annotated[
        Literal["open", "confirmed", "dismissed", "deferred", "reported"] | None, typer.Option(help="The new status.")
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why.")] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The name to suggest instead.")] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="ACCESSION", help="An entry to leave out. Repeatable; replaces the earlier list."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last decision on each finding.")] = False,
    curator: CuratorOption = None,
    force: Annotated[bool, typer.Option("--force", help="Overturn another curator's decision.")] = False,
) -> None:
    """Record a decision on findings. What is not given stays as it is, and '' clears it."""
    from protclust.curation import decisions
    from protclust.store import Database

    if undo == any(value is not None for value in (status, note, name, exclude)):
        raise ProtclustError("Give --status, --note, --name or --exclude; or else --undo alone.")
    database = Database(db)
    ids = [word for word in sys.stdin.read().split() if word != "finding_id"] if finding_ids == ["-"] else finding_ids
    try:
        if undo:
            made = decisions.undo_last(database, ids, curator=curator, force=force, merge=False)
        else:
            excluded = None if exclude is None else filter(None, exclude)
            made = decisions.decide(
                database,
                ids,
                status,
                note=note,
                suggested_name=name,
                excluded=excluded,
                curator=curator,
                force=force,
                merge=False,
            )
    except decisions.Conflict as conflict:
        raise ProtclustError(f"{conflict} Give --force to overturn it.") from None
    statuses = sorted({decision.status for decision in made})
    say(f"{counted(len(made), 'finding')} {' or '.join(statuses) or 'given'}.")
    merge_or_say(database)


def merge_or_say(database: "Database") -> None:
    from protclust.curation.decisions import MERGE_PATIENCE

    if not database.merge_journal(MERGE_PATIENCE):
        say(f"The database is in use, so this is saved in {database.folder} until it is free. Keep the two together.")
