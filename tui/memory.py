"""What the UI remembers between runs: each user's place in each database, their queries and their theme."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from protclust.store.files import writing


def default_folder() -> Path:
    return user_state_path("protclust", appauthor=False)


class Memory:
    """A small JSON file. It holds nothing that matters if it is lost, so it never fails."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self._values.update(json.loads(path.read_bytes()))

    @classmethod
    def of_database(cls, folder: Path, database: Path) -> "Memory":
        return cls(folder / f"{hashlib.sha256(bytes(database)).hexdigest()[:16]}.json")

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, **values: Any) -> None:
        if any(self._values.get(name) != value for name, value in values.items()):
            self._values |= values
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with writing(self._path) as temporary:
                    temporary.write_text(json.dumps(self._values), encoding="utf-8")
