"""The command line. A command parses its arguments, calls the library and prints."""

import atexit
import gc
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from protclust import __version__
from protclust.cli import (
    apply,
    build,
    classify,
    curate,
    decide,
    decisions,
    demo,
    evaluate,
    explain,
    export,
    fetch,
    reference,
    report,
    show,
    sql,
)
from protclust.errors import ProtclustError
from protclust.text import printable

app = typer.Typer(
    help="Find where protein names and protein sequences disagree, and curate the result.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_COMMANDS: dict[Callable[..., None], str] = {
    demo.demo: "Try it on a small, real sample.",
    fetch.fetch: "Download the entries of a UniProt query.",
    reference.reference: "Download and build Swiss-Prot, to check names against.",
    build.build: "Cluster proteins, and list what is wrong with their names.",
    build.update: "Bring a database to the next release.",
    curate.curate: "Review the findings in a terminal UI.",
    decide.decide: "Record a decision on findings.",
    apply.apply: "Write the accepted edits into a copy of the input.",
    report.report: "Write findings out, with their evidence.",
    sql.sql: "Query the database.",
    show.show: "Show or search for an entry or a group.",
    explain.explain: "Show why an entry was or was not listed.",
    evaluate.evaluate: "Score the families against labels.",
    export.export: "Write files for other tools, or draw a figure.",
    classify.classify: "Assign new sequences to families, and name them.",
}
for _command, _gist in _COMMANDS.items():
    app.command(short_help=_gist)(_command)
app.add_typer(decisions.app, name="decisions")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"protclust {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None: ...


def main() -> None:
    gc.set_threshold(100_000)  # at the default, collecting during imports takes a tenth of a small build
    atexit.register(gc.freeze)  # and so does the last collection
    try:
        app()
    except (ProtclustError, OSError) as error:
        sys.exit(printable(f"protclust: {error}"))
