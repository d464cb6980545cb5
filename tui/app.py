"""Starts the terminal UI."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor

from protclust.curation.queue import Queue
from protclust.store import Database
from protclust.store.files import PathLike
from protclust.text import printable


def curate(db: PathLike, curator: str | None = None) -> None:
    """Open the terminal UI on a database, and return when the user quits."""
    # What is loaded here lives as long as the UI. Sweeping it for garbage would slow the start, and later stall keys.
    gc.disable()
    try:
        with ThreadPoolExecutor(1) as thread:
            queue = thread.submit(lambda: Queue(Database(db)))
            from protclust.tui.session import Session  # DuckDB works while Textual is imported

        session = Session(queue.result(), curator)
        gc.freeze()
    finally:
        gc.enable()
    gc.set_threshold(2_000, 10, 500)  # a full sweep of what is loaded later would stall a key too, so make that rare
    sys.setswitchinterval(0.0005)  # each file access on a key would otherwise wait 5 ms for a background thread
    try:
        session.run()
    finally:
        session.queue.finish()
        if waiting := session.database.why_waiting():
            print(printable(waiting), file=sys.stderr)
    if session.return_code:
        raise SystemExit(session.return_code)
