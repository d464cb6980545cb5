"""Tables of any length, drawn a visible line at a time."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len
from textual.content import Content

from protclust.text import printable
from protclust.tui.pictures.picture import Picture
from protclust.tui.pictures.text import HEADING, fit, join, shorten

GAP = "  "
MEASURED_ROWS = 300
WIDEST_CELL = 60
FAVOURED = {"Entry": 3, "Name": 2, "Becomes": 2}  # these columns may stay so many times as wide as the others


def _natural_widths(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    columns = zip(heads, *rows[:MEASURED_ROWS], strict=True)
    return [max(1, *(cell_len(printable(cell[:500])) for cell in column)) for column in columns]


class Listing(Picture):
    """Fits the room by narrowing its widest columns. Each row leads to a target."""

    pinned = 1

    def __init__(
        self,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        targets: Sequence[object],
        room: int,
        styles: Sequence[str] = (),
    ) -> None:
        self.heads, self.rows, self.targets, self.styles = heads, rows, targets, styles
        self.height = len(rows) + 1
        self.widths = _natural_widths(heads, rows)
        while sum(self.widths) + len(GAP) * (len(heads) - 1) > room and max(self.widths) > 6:
            weighed = [width / FAVOURED.get(head, 1) for head, width in zip(heads, self.widths, strict=True)]
            self.widths[weighed.index(max(weighed))] -= 1

    def line(self, index: int, left: int, width: int) -> Content:
        cells = self.rows[index - 1] if index else self.heads
        style = HEADING if not index else self.styles[index - 1] if self.styles else ""
        return join(*(shorten(cell, w, style) for cell, w in zip(cells, self.widths, strict=True)), between=GAP)

    def target(self, index: int) -> object | None:
        return self.targets[index - 1] if index else None


class Grid(Picture):
    """Scrolls sideways, and has a current cell."""

    pinned = 1

    def __init__(self, heads: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool]) -> None:
        self.heads, self.rows, self.numeric = heads, rows, numeric
        self.widths = [min(width, WIDEST_CELL) for width in _natural_widths(heads, rows)]
        for column, is_number in enumerate(numeric):
            if is_number:  # a number that is cut short would mislead
                self.widths[column] = max([self.widths[column], *(len(row[column]) for row in rows)])
        self.starts = [0, *accumulate(width + len(GAP) for width in self.widths)]
        self.height, self.width = len(rows) + 1, self.starts[-1]
        self.current = (1, 0)

    def line(self, index: int, left: int, width: int) -> Content:
        cells = []
        for column, cell in enumerate(self.rows[index - 1] if index else self.heads):
            cell = cell.rjust(self.widths[column]) if self.numeric[column] else cell[: 2 * WIDEST_CELL]
            content = fit(cell, self.widths[column], "" if index else HEADING)
            cells.append(content.stylize("reverse") if (index, column) == self.current else content)
        return join(*cells, between=GAP)[left:]

    def target(self, index: int) -> object | None:
        return self.rows[index - 1] if index else None
