"""`protclust curate`."""

import sys

from protclust.cli.options import CuratorOption, DatabaseOption
from protclust.errors import ProtclustError


def curate(db: DatabaseOption, curator: CuratorOption = None) -> None:
    """Review the findings in a terminal UI, and decide on each with a key."""
    from protclust.store import Database
    from protclust.tui.app import curate

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        Database(db)  # a fault in the file matters more
        raise ProtclustError("curate needs a terminal. In a script, use `protclust sql`, `decide` and `report`.")
    curate(db, curator)
