"""What commands print: data on stdout, and everything else on stderr."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from protclust.progress import Progress

if TYPE_CHECKING:
    import pyarrow as pa
    import rich.progress

CELL_WIDTH = 200  # a sequence would otherwise fill the screen


def say(text: str) -> None:
    from protclust.store.text import printable

    print(printable(text), file=sys.stderr)


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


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
        from protclust.store.text import printable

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

    from protclust.store.text import write_rows

    table = pa.Table.from_pylist(rows) if isinstance(rows, list) else rows
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected stream on Windows has a local code page
    if format != "table":
        write_rows(table, sys.stdout, format)
    elif table.num_columns:
        _draw(table)


def _draw(table: "pa.Table") -> None:
    import pyarrow as pa
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from protclust.store.text import cell_text, printable, rows_of

    on_terminal = sys.stdout.isatty()

    def cell(value: object) -> Text:
        text = f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else printable(cell_text(value))
        return Text(f"{text[:CELL_WIDTH]}…" if on_terminal and len(text) > CELL_WIDTH else text)

    rows = [[cell(value) for value in row] for row in rows_of(table)]
    console = Console(width=None if on_terminal else 1_000_000)
    if 10 * table.num_columns > console.width:  # too many columns to read side by side
        drawn = Table.grid(padding=(0, 2))
        drawn.add_column(style="bold", no_wrap=True)
        drawn.add_column(overflow="fold")
        for row in rows:
            for name, value in zip(table.column_names, row, strict=True):
                drawn.add_row(cell(name), value)
            drawn.add_row()
    else:
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for index, column in enumerate(table.schema):
            is_number = any(
                test(column.type) for test in (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
            )
            is_short = all(len(row[index]) <= 16 for row in rows) and 16 * table.num_columns <= console.width
            drawn.add_column(
                cell(column.name), justify="right" if is_number else "left", overflow="fold", no_wrap=is_short
            )
        for row in rows:
            drawn.add_row(*row)
    console.print(drawn)
