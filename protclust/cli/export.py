"""`protclust export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from protclust.choices import MAX_ROWS, Export, Level
from protclust.cli.options import DatabaseOption
from protclust.cli.output import progress_bars, say


def export(
    what: Annotated[
        Export, typer.Argument(metavar="WHAT", show_choices=False, help="One of the exports listed above.")
    ],
    db: DatabaseOption,
    group: Annotated[str | None, typer.Argument(metavar="GROUP", help="Only this group, such as F12.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PATH", help="Where to write.  [default: standard output]")
    ] = None,
    level: Annotated[Level | None, typer.Option(help="The groups to go by.")] = None,
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, help="Align at most this many entries of a group.")
    ] = MAX_ROWS,
) -> None:
    """Write sequences, clusters, alignments, trees or graphs for other tools.

    \b
    sequences        FASTA of every entry
    representatives  FASTA without redundant entries; with --level, one a group
    consensus        FASTA of each family's consensus sequence
    clusters         MMseqs2-style TSV of the families: representative, member
    alignment        aligned FASTA of GROUP
    stockholm        each family's alignment
    tree             each family's phylogenetic tree, in Newick
    linkage-tree     the single linkage tree, or a superfamily's part, in Newick
    graphml          the similarity graph, for Cytoscape
    parquet          a folder with one file for each main view
    """
    from protclust.explore import export as exports
    from protclust.store import Database

    database = Database(db)
    with progress_bars() as progress:
        if output:
            exports.export(database, what, output, group, level, limit, progress)
        else:
            sys.stdout.buffer.writelines(
                map(str.encode, exports.export_text(database, what, group, level, limit, progress))
            )
    if output:
        say(f"Wrote {output}.")
