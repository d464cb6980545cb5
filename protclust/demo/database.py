"""Builds the demo's database, or opens the one that an earlier demo left."""

from pathlib import Path

from protclust.demo import sample_path
from protclust.errors import ProtclustError
from protclust.progress import SILENT, Progress
from protclust.store import Database


def demo_database(path: Path, progress: Progress = SILENT) -> Database:
    """A file that is there already is never rebuilt: it may hold decisions, or be the user's own."""
    if not path.exists():
        from protclust import pipeline  # slow to import

        return pipeline.build([sample_path()], path, progress=progress).database
    taken = ProtclustError(f"{path} exists and is not the demo's database. Name another file with --db.")
    try:
        database = Database(path)
    except ProtclustError as error:
        raise taken from error
    inputs = [Path(source["path"]).parts[-2:] for source in database.runs()[-1]["inputs"]]
    if inputs != [sample_path().parts[-2:]]:  # whichever installation built it
        raise taken
    return database
