"""Searches tiles on a Dask cluster. Workers need protclust installed, but no shared file system."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from protclust.errors import ProtclustError
from protclust.progress import Progress
from protclust.search import tiles
from protclust.search.packing import Packed
from protclust.search.tiles import Tile

_TILES_PER_THREAD = 3  # so that few threads idle while the last tiles finish


class Workers:
    def __init__(self, client: Any) -> None:
        self._client = client

    def tiles_wanted(self, progress: Progress) -> int:
        if not self._threads():
            progress.note("Waiting for a worker to join the Dask scheduler.")
            self._client.wait_for_workers(1)
        return _TILES_PER_THREAD * self._threads()

    def search(self, pending: dict[Path, Tile], packed: Packed, progress: Progress) -> None:
        """Save each tile's hits under its path. Dask gives a dead worker's tiles to another."""
        from distributed import KilledWorker, as_completed

        waiting, running = iter(pending.items()), as_completed(loop=self._client.loop)
        path_of: dict[object, Path] = {}
        while True:
            # Tiles carry their sequences, so the scheduler gets only a few more than its workers can start.
            for path, tile in islice(waiting, max(0, self._threads() * 5 // 4 + 2 - len(path_of))):
                job = *tile.alone(packed), tiles.SEARCH_VERSION
                future = self._client.submit(_search, *job, key=f"protclust-{path.stem}", retries=2)
                path_of[future.key] = path
                running.add(future)
            if not path_of:
                return
            future = next(running)
            try:
                tiles.save(path_of.pop(future.key), future.result())
            except KilledWorker:
                raise ProtclustError("One block keeps killing its worker. Lower --memory, and build again.") from None
            future.release()
            progress.advance()

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())


@contextmanager
def connected(scheduler: str) -> Iterator[Workers]:
    """A tls:// address takes its certificates from Dask's configuration."""
    try:
        from distributed import Client
    except ImportError:
        raise ProtclustError("--scheduler needs Dask. Install protclust with its extra: protclust[dask].") from None
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:  # the last two are Dask's for missing certificates
        raise ProtclustError(f"Cannot connect to the Dask scheduler at {scheduler}: {error}") from None
    with client:
        yield Workers(client)


def _search(tile: Tile, members: Packed, numbers: np.ndarray, version: int) -> list[np.ndarray]:
    if version != tiles.SEARCH_VERSION:
        raise ProtclustError("A Dask worker runs another version of protclust. Install the same one everywhere.")
    batches = list(tile.search(members, threads=1))
    for hits in batches:
        hits["query"], hits["target"] = numbers[hits["query"]], numbers[hits["target"]]
    return batches
