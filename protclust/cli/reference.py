"""`protclust reference`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.build import MemoryOption
from protclust.cli.options import ThreadsOption
from protclust.cli.output import progress_bars, say
from protclust.settings import Settings
from protclust.text import counted


def reference(
    db: Annotated[Path, typer.Option(metavar="FILE", help="Where to build it.")] = Path("swissprot.duckdb"),
    uniprot: Annotated[
        str | None, typer.Option(metavar="URL", help="A mirror of UniProt's files: the folder with current_release.")
    ] = None,
    enzyme: Annotated[str | None, typer.Option(metavar="URL", help="Another address for enzyme.dat.")] = None,
    threads: ThreadsOption = None,
    memory: MemoryOption = None,
) -> None:
    """Download Swiss-Prot and ENZYME, and build the reference that genomes are checked against.

    Run it again to resume after an interruption, or to move to a new release.
    """
    from protclust.pipeline.swissprot import ENZYME, UNIPROT, build_reference

    limits: dict = {name: value for name, value in {"threads": threads, "memory": memory}.items() if value}
    with progress_bars() as progress:
        summary = build_reference(db, Settings(**limits), progress, uniprot=uniprot or UNIPROT, enzyme=enzyme or ENZYME)
    release = summary.database.runs()[-1]["release"]
    say(f"Built {db} from {counted(summary.counts['entries'], 'entry', 'entries')} of Swiss-Prot {release}.")
    say(f"\nNext:\n  protclust build GENOME.gbff --reference {shlex.quote(db.as_posix())} --db genome.duckdb")
