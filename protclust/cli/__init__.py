"""The command line. A command parses its arguments, calls the library and prints."""

import atexit
import gc
import sys

import typer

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

app.command()(demo.demo)
app.command()(fetch.fetch)
app.command()(reference.reference)
app.command()(build.build)
app.command()(build.update)
app.command()(curate.curate)
app.command()(decide.decide)
app.add_typer(decisions.app, name="decisions")
app.command()(apply.apply)
app.command()(report.report)
app.command()(sql.sql)
app.command()(show.show)
app.command()(explain.explain)
app.command()(evaluate.evaluate)
app.command()(export.export)
app.command()(classify.classify)


def main() -> None:
    gc.set_threshold(100_000)  # at the default, collecting during imports takes a tenth of a small build
    atexit.register(gc.freeze)  # and so does the last collection
    try:
        app()
    except (ProtclustError, OSError) as error:
        sys.exit(printable(f"protclust: {error}"))
