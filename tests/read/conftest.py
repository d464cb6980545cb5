from pathlib import Path

import pytest

from protclust.progress import Progress
from protclust.read import read_entries

FORMATS = Path(__file__).parents[2] / "fixtures/formats"


class Notes(Progress, list):
    def note(self, message):
        self.append(message)


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def sample():
    """The text of a file in fixtures/formats."""
    return lambda name: (FORMATS / name).read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a new file, whose name tells nothing of its format."""

    def save(content):
        path = tmp_path / f"l'été {len(list(tmp_path.iterdir()))}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved, notes):
    """The rows that files of these contents give."""

    def rows(*contents, **options):
        batches = read_entries([saved(content) for content in contents], notes, **options)
        return [row for batch in batches for row in batch.to_pylist()]

    return rows
