"""Searches tiles on a Dask cluster. Workers need protclust installed, but no shared file system."""

from itertools import islice
from pathlib import Path

import pyarrow as pa

from protclust.errors import ProtclustError
from protclust.progress import Progress
from protclust.search import tiles
from protclust.search.tiles import Tile


def search_on_cluster(pending: list[Tile], folder: Path, scheduler: str, progress: Progress) -> None:
    """Dask gives a dead worker's tiles to another."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise ProtclustError("--scheduler needs Dask. Install protclust with its extra: protclust[dask].") from None
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ProtclustError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        waiting, running = iter(pending), as_completed(loop=client.loop)
        tile_of: dict[object, Tile] = {}
        while True:
            # Tiles carry their sequences, so the scheduler gets only a few more than its workers can start.
            for tile in islice(waiting, max(0, 2 * sum(client.nthreads().values()) + 2 - len(tile_of))):
                future = client.submit(_search, tile, tiles.SEARCH_VERSION, key=f"protclust-{tile.name}", retries=2)
                tile_of[future.key] = tile
                running.add(future)
            if not tile_of:
                return
            future = next(running)
            try:
                tile_of.pop(future.key).save(folder, iter(future.result()))
            except KilledWorker:
                raise ProtclustError("One block keeps killing its worker. Lower --memory, and build again.") from None
            future.release()
            progress.advance()


def _search(tile: Tile, version: int) -> list[pa.RecordBatch]:
    if version != tiles.SEARCH_VERSION:
        raise ProtclustError("A Dask worker runs another version of protclust. Install the same one everywhere.")
    return list(tile.search(threads=1))
