"""Records what a run read, with which settings and versions, and how long each stage took."""

import hashlib
import json
import platform
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from protclust import __version__, read
from protclust.errors import ProtclustError
from protclust.settings import Settings
from protclust.store import Database
from protclust.store.files import spelled

LIBRARIES = ("duckdb", "numba", "numpy", "pyarrow", "scipy")


def files_read(inputs: Sequence[Path], settings: Settings) -> list[Path]:
    beside = settings.hits, settings.taxonomy, settings.domains, settings.reference, settings.enzyme
    return [path for path in (*inputs, *beside, *settings.detectors) if path]


class Run:
    def __init__(self, command: str, inputs: Sequence[Path], settings: Settings) -> None:
        self.command = command
        self.inputs = inputs
        self.settings = settings
        self.started_at = datetime.now(UTC).replace(tzinfo=None)
        self.started = time.perf_counter()
        self.stages: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.stages[name] = self.stages.get(name, 0) + time.perf_counter() - started

    def record(self, connection: DuckDBPyConnection, database: Path) -> None:
        """Add this run to `runs`, and set the SQL variable `run_id`."""
        libraries = {"python": platform.python_version()} | {
            name: import_module(name).__version__ for name in LIBRARIES
        }
        connection.execute("SET VARIABLE run_id = (SELECT coalesce(max(run_id), 0) + 1 FROM runs)")
        connection.execute(
            "INSERT INTO runs VALUES (getvariable('run_id'), ?, ?, NULL, ?, ?, ?, ?, ?, NULL, ?)",
            [
                self.command,
                self.started_at,
                read.release_of(self.inputs),
                __version__,
                [
                    _describe(path, hashed=path != self.settings.reference)
                    for path in files_read(self.inputs, self.settings)
                ],
                json.dumps(asdict(self.settings), default=lambda path: str(Path(path).resolve())),
                json.dumps(libraries),
                str(database),
            ],
        )

    def record_times(self, connection: DuckDBPyConnection) -> None:
        stages = [{"stage": stage, "seconds": round(seconds, 3)} for stage, seconds in self.stages.items()]
        connection.execute(
            "UPDATE runs SET seconds = ?, stages = ? WHERE run_id = getvariable('run_id')",
            [round(time.perf_counter() - self.started, 3), stages],
        )


def _describe(path: Path, *, hashed: bool) -> dict[str, object]:
    if str(path) == "-" or not path.is_file():  # a pipe can be read only once
        return {"path": spelled(path), "bytes": None, "sha256": None}
    digest = None
    if hashed:  # a reference is large, and may be attached, which closing it here would unlock
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"path": spelled(path.resolve()), "bytes": path.stat().st_size, "sha256": digest}


def continued_settings(database: Database, changes: dict[str, Any]) -> Settings:
    """The settings that shaped the database's results, with `changes`. Threads and memory belong to the machine."""
    stored = json.loads(database.runs()[-1]["settings"])
    if stored["hits"] and not changes.keys() & {"hits", "engine"}:
        raise ProtclustError(
            f"{database.path} was built from imported hits. Give --hits for the new release, or --engine to search."
        )
    kept = {name: stored[name] for name in ("families", "clan_threshold", "all_pairs") if name in stored}
    kept |= {name: Path(stored[name]) for name in ("taxonomy", "domains") if stored[name]}
    # The database holds what it needs of these two, in case they have moved.
    kept |= {name: path for name in ("reference", "enzyme") if (path := Path(stored.get(name) or "")).is_file()}
    kept["detectors"] = tuple(map(Path, stored["detectors"]))
    if "hits" not in changes:
        kept["engine"] = stored["engine"]
    for path in files_read([], Settings(**{name: kept[name] for name in kept.keys() - changes.keys()})):
        if not path.exists():
            raise ProtclustError(f"The last build used {path}, which is gone. Give its new place, or use `build`.")
    return Settings(**kept | changes)
