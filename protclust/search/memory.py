"""Shares `--memory` between DuckDB and the search's kernels, which take turns."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import duckdb
import pyarrow as pa

from protclust.steps import Workspace

_INTERPRETER = 420_000_000  # Python, its libraries, the kernels' code, and what allocators keep
_IDLE = 32_000_000  # for DuckDB, while it only streams
_LEAST = 180_000_000  # that either can work in


@dataclass(frozen=True)
class Memory:
    workspace: Workspace
    held: int = 0  # bytes that the search keeps throughout

    @property
    def room(self) -> int:
        """The bytes that one turn may take."""
        memory = self.workspace.settings.memory
        return max(min(memory - _INTERPRETER - _IDLE - self.held, memory // 2), _LEAST)

    @contextmanager
    def for_kernels(self) -> Iterator[None]:
        """DuckDB gives up the pages that it has cached, and afterwards may fill the room again."""
        with suppress(duckdb.OutOfMemoryException):  # it gives up what it can, even if some must stay
            self._limit_duckdb(_IDLE)
        pa.default_memory_pool().release_unused()
        yield
        self.give_to_duckdb()

    def give_to_duckdb(self) -> None:
        self._limit_duckdb(self.room)

    def _limit_duckdb(self, size: int) -> None:
        self.workspace.connection.execute(f"SET memory_limit = '{size}B'")
