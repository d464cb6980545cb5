"""Opens a DuckDB file for a moment, beside other threads, other curators and the user's own SQL client.

DuckDB admits one writer or many readers. So a file stays attached only while someone here is using it, and a
file that another program holds for writing is read through a copy.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from protclust.errors import ProtclustError
from protclust.store import files

T = TypeVar("T")

CATALOG = "protclust"
STORAGE = "STORAGE_VERSION 'v1.4.0'"  # the default cannot be read by DuckDB 1.x
QUERY_PATIENCE = 2.0  # seconds to wait for other curators' queries to end

_HELD = re.compile("Could not set lock|already open in|used by another process|Unique file handle conflict")


class Busy(ProtclustError):
    """Another program holds the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is open in another program, such as a SQL client. Close it there, and try again.")


def when_free(attempt: Callable[[], T], patience: float) -> T:
    """Repeat `attempt` while it raises Busy, for up to `patience` seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return attempt()
        except Busy:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def literal(text: object) -> str:
    """`text` as a SQL string, for the few statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def identifier(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def connect(**settings: str | int) -> DuckDBPyConnection:
    """An empty DuckDB, to attach files to."""
    spill = Path(tempfile.gettempdir()) / f"protclust-{uuid.uuid4().hex}"
    connection = duckdb.connect(config={"temp_directory": str(spill), **settings})
    connection.execute("SET enable_progress_bar = false")
    return connection


def attach(connection: DuckDBPyConnection, path: Path, name: str, mode: str = "READ_ONLY") -> None:
    try:
        connection.execute(f"ATTACH {literal(path)} AS {name} (TYPE duckdb, {mode})")
    except duckdb.Error as error:
        if _HELD.search(str(error)):
            raise Busy(path) from None
        if "not a valid DuckDB" in str(error):
            raise ProtclustError(f"{path} is not a protclust database.") from None
        raise ProtclustError(f"{path} cannot be opened as a protclust database: {first_line(error)}") from None


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def copy_database(path: Path, copy: Path) -> None:
    """Copy a database with its log, at a moment when nobody writes to it."""
    # Closing a file drops every lock that this process has on it, so a child does the copying.
    program = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
    for _ in range(5):
        before = files.stamp(path)
        files.write_ahead_log(copy).unlink(missing_ok=True)
        pairs = [(path, copy), (files.write_ahead_log(path), files.write_ahead_log(copy))]
        children = [
            subprocess.run([sys.executable, "-ISc", program, source, target], capture_output=True, text=True)
            for source, target in pairs
            if source.exists()
        ]
        if files.stamp(path) != before:
            continue
        failure = "".join(child.stderr for child in children if child.returncode).strip().rpartition("\n")[2]
        if failure.startswith("PermissionError"):  # Windows lets nobody read what a writer holds
            break
        if failure:
            raise ProtclustError(f"{path} could not be copied: {failure}")
        return
    raise Busy(path)


def discard_copies(path: Path) -> None:
    for copy in files.side_folder(path).glob("copy-*"):
        with suppress(OSError):  # on Windows, still being read
            copy.unlink()


def _current_copy(path: Path) -> Path:
    copy = files.side_folder(path) / f"copy-{hashlib.sha1(repr(files.stamp(path)).encode()).hexdigest()[:12]}"
    if not copy.exists():
        discard_copies(path)
        unfinished = copy.with_name("copy-unfinished")
        copy_database(path, unfinished)
        with suppress(FileNotFoundError):
            files.write_ahead_log(unfinished).replace(files.write_ahead_log(copy))
        unfinished.replace(copy)
    return copy


@dataclass
class _Attachment:
    """Threads share one attachment, since closing a second would drop the lock of the first."""

    root: DuckDBPyConnection = field(default_factory=connect)
    readers: int = 0
    stamp: tuple[int, ...] = ()


_attachments: dict[Path, _Attachment] = {}
_mutex = threading.Lock()


def _join(path: Path, source: Path) -> _Attachment:
    with _mutex:
        stamp = files.stamp(path)
        attachment = _attachments.get(path)
        if attachment is None or (attachment.readers and attachment.stamp != stamp):
            # Starting DuckDB costs ten times as much as attaching, so an idle one is used again.
            idle = [other for other, candidate in _attachments.items() if not candidate.readers]
            attachment = _attachments[path] = _attachments.pop(idle[0]) if idle else _Attachment()
        if not attachment.readers:
            attach(attachment.root, source, CATALOG)
            attachment.stamp = stamp
        attachment.readers += 1
        return attachment


@contextmanager
def reading(path: Path) -> Iterator[DuckDBPyConnection]:
    """A connection that cannot change the file."""
    try:
        attachment = _join(path, path)
    except Busy:
        with files.lock(path):  # waits for another curator's merge
            try:
                attachment = _join(path, path)
            except Busy:
                attachment = _join(path, _current_copy(path))
    try:
        with _mutex:
            connection = attachment.root.cursor()
        with connection:
            connection.execute(f"USE {CATALOG}; SET enable_progress_bar = false")
            yield connection
    finally:
        with _mutex:
            attachment.readers -= 1
            if not attachment.readers:
                attachment.root.execute(f"DETACH {CATALOG}")


@contextmanager
def writing(path: Path, patience: float = 0) -> Iterator[DuckDBPyConnection]:
    """A connection for a brief change, which readers wait for. Raises Busy unless the file is free in time."""
    with ExitStack() as held:
        yield when_free(lambda: held.enter_context(_writing_now(path)), patience)


@contextmanager
def _writing_now(path: Path) -> Iterator[DuckDBPyConnection]:
    try:
        locked = files.lock(path).acquire(timeout=0)
    except TimeoutError:
        raise Busy(path) from None
    with locked, _mutex:
        if not path.exists():
            raise ProtclustError(f"{path} no longer exists.")
        attachment = _attachments.get(path) or _Attachment()
        if attachment.readers:
            raise Busy(path)
        attach(attachment.root, path, CATALOG, "READ_WRITE")
        try:
            discard_copies(path)
            with attachment.root.cursor() as connection:
                connection.execute(f"USE {CATALOG}")
                yield connection
                connection.execute(f"CHECKPOINT {CATALOG}")
        finally:
            attachment.root.execute(f"DETACH {CATALOG}")
