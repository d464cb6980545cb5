"""`protclust evaluate`."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from protclust.choices import Labels
from protclust.cli.options import DatabaseOption, Format, FormatOption
from protclust.cli.output import print_table, progress_bars, say
from protclust.errors import ProtclustError


def evaluate(
    db: DatabaseOption,
    against: Annotated[Labels | None, typer.Option(help="Score against these labels only.")] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of accessions and your own labels.")
    ] = None,
    label_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its column of labels, if it has several.")
    ] = None,
    clustering: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Also score this MCL, MMseqs2 or CD-HIT result. Repeatable."),
    ] = None,
    sweep: Annotated[
        bool, typer.Option("--sweep", help="List every single linkage cutoff, not only the best.")
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw the sweep.")] = None,
    clan: Annotated[
        bool, typer.Option("--clan", help="Count CLAN's clusters and compare them with Pfam instead.")
    ] = False,
    format: FormatOption = Format.table,
) -> None:
    """Score the families, and other clusterings, against EC numbers, Pfam or your own labels."""
    from protclust.evaluate import agreements, clan_agreements, sweep_svg, without_sweep
    from protclust.store import Database, writing_output

    if clan and any([against, labels, label_column, clustering, sweep, plot]):
        raise ProtclustError("--clan takes no other option than --db and --format.")
    if plot and plot.suffix.lower() != ".svg":
        raise ProtclustError(f"{plot}: the sweep is drawn as SVG, so the name must end in .svg.")
    database = Database(db)
    if clan:
        print_table([asdict(row) for row in clan_agreements(database)], format)
        return
    with ExitStack() as stack:
        inputs = [path for path in [labels, *(clustering or [])] if path]
        picture = stack.enter_context(writing_output(plot, database, *inputs)) if plot else None
        with progress_bars() as progress:
            found = agreements(database, against, labels, label_column, clustering or [], progress)
        if picture:
            picture.write_text(sweep_svg(found), encoding="utf-8")
    print_table([asdict(row) for row in (found if sweep else without_sweep(found))], format)
    if not sweep:
        say("Single linkage is at its best cutoff, which only the labels reveal. --sweep lists them all.")
