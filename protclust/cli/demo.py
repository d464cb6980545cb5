"""`protclust demo`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from protclust.cli.output import progress_bars, say

SHOWN = 10


def demo(
    db: Annotated[Path, typer.Option(metavar="FILE", help="Where to build it.")] = Path("protclust-demo.duckdb"),
) -> None:
    """Build a small, real sample with the CLAN paper's cases, and open it.

    Without a terminal, print its top findings.
    """
    from protclust.demo.database import demo_database

    with progress_bars() as progress:
        database = demo_database(db, progress)
    if sys.stdin.isatty() and sys.stdout.isatty():
        from protclust.cli.curate import curate

        curate(db)
    else:
        _print_findings(database.query(f"FROM findings ORDER BY priority DESC, finding_id LIMIT {SHOWN}"))
    name = shlex.quote(db.as_posix())
    say(
        "\nThe sequences are UniProt's (CC BY 4.0). The names in the CLAN paper's cases are reconstructed as they\n"
        "were in 2003, and have been corrected since, so do not report them.\n\nNext:\n"
        f"  protclust curate --db {name}\n"
        f"  protclust report --db {name} --status all -o findings.html\n"
        "  protclust build YOUR_PROTEINS.fasta --db proteins.duckdb"
    )


def _print_findings(findings: list[dict]) -> None:
    from textwrap import fill

    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # Windows redirects in a local code page
    for finding in findings:
        print(f"\n{finding['finding_id']}  {finding['kind']}  priority {finding['priority']:.2f}")
        print(fill(finding["summary"], 100, initial_indent="  ", subsequent_indent="  "))
        if finding["suggested_name"]:
            print(f"  Suggested name: {finding['suggested_name']}")
