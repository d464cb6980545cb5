"""`protclust decide`."""

import sys
from enum import StrEnum
from typing import Annotated, Literal

import typer

from protclust.cli.options import CuratorOption, DatabaseOption
from protclust.cli.output import say
from protclust.errors import ProtclustError
from protclust.text import counted


class Part(StrEnum):
    NAME = "name"
    EC = "ec"
    FRAGMENT = "fragment"


_PARTS = {Part.NAME: "name", Part.EC: "ec_numbers", Part.FRAGMENT: "is_fragment"}


def decide(
    finding_ids: Annotated[
        list[str], typer.Argument(metavar="FINDING_ID...", help="The findings; - reads them from standard input.")
    ],
    db: DatabaseOption,
    status: Annotated[
        Literal["open", "confirmed", "dismissed", "deferred", "reported"] | None, typer.Option(help="The new status.")
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why. Replaces your own earlier note.")] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The name to suggest instead.")] = None,
    ec: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBER", help="An EC number that the entries should have. Repeatable; 'none' for none."),
    ] = None,
    fragment: Annotated[
        bool | None, typer.Option("--fragment/--no-fragment", help="Whether they should be marked as fragments.")
    ] = None,
    keep: Annotated[list[Part] | None, typer.Option(help="Leave this as the entries have it. Repeatable.")] = None,
    reset: Annotated[list[Part] | None, typer.Option(help="Go back to the detector's proposal. Repeatable.")] = None,
    entry: Annotated[
        str | None, typer.Option(metavar="ACCESSION", help="Apply the five options above to this entry alone.")
    ] = None,
    turn: Annotated[
        list[str] | None,
        typer.Option(metavar="ACCESSION", help="A relative that is wrong in place of the subjects. Repeatable."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="ACCESSION", help="An entry to leave out. Repeatable; replaces the earlier list."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back your last decision on each finding.")] = False,
    curator: CuratorOption = None,
    force: Annotated[bool, typer.Option("--force", help="Overturn another curator's decision.")] = False,
) -> None:
    """Record a decision on findings. What is not given stays as it is, and '' clears it."""
    from protclust.curation import decisions
    from protclust.store import Database

    if undo == any(
        value is not None for value in (status, note, name, ec, fragment, keep, reset, entry, turn, exclude)
    ):
        raise ProtclustError("Give --status, --note or a change such as --name; or else --undo alone.")
    database = Database(db)
    ids = [word for word in sys.stdin.read().split() if word != "finding_id"] if finding_ids == ["-"] else finding_ids
    try:
        if undo:
            made = decisions.undo_last(database, ids, curator=curator, force=force, merge=False)
        else:
            made = decisions.decide(
                database,
                ids,
                status,
                note=note,
                suggested_name=name,
                ec_numbers=None if ec in (None, [""]) else [number for number in ec or () if number.lower() != "none"],
                is_fragment=fragment,
                keep=[_PARTS[part] for part in keep or ()],
                reset=[_PARTS[part] for part in reset or ()] + ["ec_numbers"] * (ec == [""]),
                entry=entry,
                excluded=exclude,
                turned=turn,
                curator=curator,
                force=force,
                merge=False,
            )
    except decisions.Conflict as conflict:
        raise ProtclustError(f"{conflict} Give --force to overturn it.") from None
    statuses = sorted({decision.status for decision in made})
    say(f"{counted(len(made), 'finding')} {' or '.join(statuses) or 'given'}.")
    database.merge_journal(decisions.MERGE_PATIENCE)
    if reason := database.why_waiting():
        say(reason)
