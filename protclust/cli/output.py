"""What commands print: data on stdout, and everything else on stderr."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from protclust.progress import Progress
from protclust.tables import cell_text, numeric_columns, rows_of, write_rows
from protclust.text import printable

if TYPE_CHECKING:
    import pyarrow as pa
    import rich.progress

CELL_WIDTH = 200  # a sequence would otherwise fill the screen
WRAP_WIDTH = 18  # narrower columns are never wrapped


def say(text: str) -> None:
    print(printable(text), file=sys.stderr)


class _Lines(Progress):
    """One line for each task, for logs."""

    def start(self, task: str, total: float | None = None) -> None:
        say(f"{task}...")

    def note(self, message: str) -> None:
        say(f"Note: {message}")


class _Bars(_Lines):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self.bars = bars

    def start(self, task: str, total: float | None = None) -> None:
        for earlier in self.bars.tasks[-1:]:
            self.bars.update(earlier.id, total=1, completed=1)
        self.bars.add_task(printable(task), total=total)

    def advance(self, amount: float = 1) -> None:
        for current in self.bars.task_ids[-1:]:
            self.bars.advance(current, amount)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(finished_text="✓"),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bars:
        yield _Bars(bars)


def print_table(rows: "pa.Table | list[dict[str, Any]]", format: str = "table") -> None:
    import pyarrow as pa

    table = pa.Table.from_pylist(rows) if isinstance(rows, list) else rows
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected stream on Windows has a local code page
    if format != "table":
        write_rows(table, sys.stdout, format)
    elif table.num_columns:
        (_draw if sys.stdout.isatty() else _align)(table)


def _cells(table: "pa.Table") -> list[list[str]]:
    """The header, then the rows."""

    def cell(value: object) -> str:
        return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else printable(cell_text(value))

    return [[cell(value) for value in row] for row in [tuple(table.column_names), *rows_of(table)]]


def _align(table: "pa.Table") -> None:
    """For a pipe, which has no width to fit and may take a million rows."""
    rows = _cells(table)
    widths = [min(max(map(len, column)), CELL_WIDTH) for column in zip(*rows, strict=True)]
    pads = [str.rjust if is_number else str.ljust for is_number in numeric_columns(table)]
    for row in rows:
        print("  ".join(pad(text, width) for pad, text, width in zip(pads, row, widths, strict=True)).rstrip())


def _draw(table: "pa.Table") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def shortened(text: str) -> Text:
        return Text(f"{text[:CELL_WIDTH]}…" if len(text) > CELL_WIDTH and "\n" not in text else text)

    header, *rows = ([shortened(text) for text in row] for row in _cells(table))
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    console = Console()
    if rows and sum(min(width, WRAP_WIDTH) + 2 for width in widths) > console.width:  # one record after another
        drawn = Table.grid(padding=(0, 2))
        drawn.add_column(style="bold", no_wrap=True)
        drawn.add_column(overflow="fold")
        for row in rows:
            for name, text in zip(header, row, strict=True):
                drawn.add_row(name, text)
            drawn.add_row()
    else:
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name, width, is_number in zip(header, widths, numeric_columns(table), strict=True):
            justify: Any = "right" if is_number else "left"
            drawn.add_column(name, justify=justify, overflow="fold", no_wrap=width <= WRAP_WIDTH)
        for row in rows:
            drawn.add_row(*row)
    console.print(drawn)
