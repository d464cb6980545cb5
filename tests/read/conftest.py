import pytest

from protclust.read import read_entries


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
