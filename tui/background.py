"""Runs slow work off the thread that reads keys."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import duckdb
from textual.dom import DOMNode

from protclust.errors import ProtclustError

T = TypeVar("T")

# Faults that must not close the UI. A user's SQL can drop a table, or make a date that Python cannot hold.
EXPECTED = (ProtclustError, OSError, duckdb.Error, OverflowError)


class Lane:
    """One job at a time, and only the latest matters: holding a key down never builds a backlog."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._thread = ThreadPoolExecutor(1)
        self._group = f"lane-{id(self)}"

    def run(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        """Call `done` or `failed` on the UI's thread, unless another job has been given by then."""

        async def wait() -> Any:
            try:
                result = await asyncio.get_running_loop().run_in_executor(self._thread, job)
            except EXPECTED as error:
                failed(error)
            else:
                done(result)

        self._owner.run_worker(wait, group=self._group, exclusive=True)

    def drop(self) -> None:
        """Forget the job in hand."""
        self._owner.workers.cancel_group(self._owner, self._group)
