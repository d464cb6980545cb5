"""`protclust explain`."""

from typing import Annotated

import typer

from protclust.cli.options import DatabaseOption
from protclust.text import printable


def explain(accession: Annotated[str, typer.Argument(help="An entry of the database.")], db: DatabaseOption) -> None:
    """Show why an entry was or was not listed: the features, their weights, and the entries behind them."""
    from protclust.evidence import explanation
    from protclust.store import Database

    for line in explanation.explain(Database(db), accession).lines():
        print(printable(line))
