"""`protclust fetch`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.output import progress_bars, say
from protclust.text import counted


def fetch(
    query: Annotated[str, typer.Argument(metavar="QUERY", help='A UniProtKB query, such as "reviewed:true AND ec:*".')],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="A flat file (.dat) or a table (.tsv); may end in .gz."),
    ] = Path("uniprot.dat.gz"),
    service: Annotated[
        str | None, typer.Option(metavar="URL", help="A mirror of UniProt's REST service, in place of UniProt's own.")
    ] = None,
) -> None:
    """Download the entries of a UniProt query, and record their release.

    An interrupted download resumes when you run the same command again.
    """
    from protclust.download import queries

    with progress_bars() as progress:
        done = queries.fetch(query, output, progress, service=queries.SERVICE if service is None else service)
    say(f"Wrote {counted(done.entries, 'entry', 'entries')} of release {done.release} to {output}.")
    say(f"\nNext:\n  protclust build {shlex.quote(output.as_posix())} --db proteins.duckdb")
