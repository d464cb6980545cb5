"""Opens an input, compressed or not, and cuts it into records of bounded size."""

import io
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

from protclust.errors import InputError
from protclust.progress import SILENT, Progress
from protclust.read.limits import MAX_RECORD
from protclust.text import some

STDIN = "-"
STREAM_ERROR = "Error encountered when streaming data"
CHUNK = 1 << 18
AGAIN = "Download it again."


class _Metered(io.RawIOBase):
    """Reports the bytes read. It has no file name, so xopen tells the compression from the content alone."""

    def __init__(self, file: Any, progress: Progress) -> None:
        self._file = file
        self._progress = progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._file.readinto(buffer)
        self._progress.advance(size)
        return size


class _Unpacked(io.RawIOBase):
    """A file's bytes after decompression."""

    def __init__(self, file: Any, name: str) -> None:
        self._file = file
        self._name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._file.readinto(buffer)
        except Exception as error:  # each decompressor has error classes of its own
            raise InputError(self._name, None, f"the file is cut short or damaged ({error}). {AGAIN}") from error


class Remarks:
    """Counts things that the user should hear of once, however often they happen."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, what: str, example: str) -> None:
        self._counts[what] += 1
        self._examples.setdefault(what, example)

    def tell(self, file: str, progress: Progress) -> None:
        for what, count in self._counts.items():
            progress.note(f"{file}: {what}: {some([self._examples[what]], count)}.")


class Source:
    """An open input. `head` is its first bytes, from which to tell the format."""

    def __init__(self, name: str, stream: io.BufferedReader) -> None:
        self.name = name
        self.stream = stream
        self.head = stream.peek(CHUNK)
        self._text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        self.remarks = Remarks()
        self.remark = self.remarks.add

    def error(self, line: int | None, problem: str) -> InputError:
        return InputError(self.name, line, problem)

    def read(self, line: int, pending: str) -> str:
        """More text to follow `pending`, the unfinished record that starts at `line`. Empty at the end of the file."""
        if len(pending) > MAX_RECORD:
            raise self.error(line, f"a line or entry is longer than the limit of {MAX_RECORD:,} characters.")
        try:
            text = self._text.read(max(CHUNK, min(len(pending), MAX_RECORD + 1 - len(pending))))
        except UnicodeDecodeError as error:
            line += pending.count("\n") + error.object.count(b"\n", 0, error.start)
            raise self.error(line, "this is not UTF-8 text. Save the file with the encoding UTF-8.") from error
        return text.replace("\xa0", " ")  # text copied from web pages has no-break spaces

    def records(self, separator: str) -> Iterator[tuple[int, str]]:
        """The text between separators, each record with the line on which it starts."""
        line, rest, between = 1, "", separator.count("\n")
        while chunk := self.read(line, rest):
            *records, rest = (rest + chunk).split(separator)
            for record in records:
                yield line, record
                line += record.count("\n") + between
        yield line, rest

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines. The last is empty if the file ends in a newline."""
        return self.records("\n")

    def refuse_stream_error(self, line: int | None, text: str) -> None:
        if STREAM_ERROR in text:
            raise self.error(line, f"UniProt broke off this download ({STREAM_ERROR!r}). {AGAIN}")


@contextmanager
def open_source(path: Path | str, progress: Progress = SILENT) -> Iterator[Source]:
    """Open `path`, or standard input for "-", as a task of `progress`. Remarks are passed on at the end."""
    with ExitStack() as stack:
        file: BinaryIO
        if str(path) == STDIN:
            name, file = "standard input", sys.stdin.buffer
            progress.start(f"Reading {name}")
        else:
            name, path = str(path), Path(path)
            try:
                file = stack.enter_context(path.open("rb"))
            except OSError as error:
                raise InputError(name, None, f"cannot read this file: {error.strerror}.") from error
            progress.start(f"Reading {path.name}", path.stat().st_size or None)
        unpacked = stack.enter_context(xopen(io.BufferedReader(_Metered(file, progress)), "rb", threads=0))
        source = Source(name, io.BufferedReader(_Unpacked(unpacked, name), CHUNK))
        yield source
    source.remarks.tell(name, progress)


def shown(text: str) -> str:
    """A piece of the user's file, short and safe enough to quote in a message."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
