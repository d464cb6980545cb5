"""The rows of a query, with a current cell."""

from bisect import bisect_right

from textual import events

from protclust.console import Result
from protclust.tables import cell_text, numeric_columns, rows_of
from protclust.tui.pictures.grid import Grid
from protclust.tui.widgets.sheet import GUTTER, Sheet


def grid_of(result: Result) -> Grid:
    def shown(value: object) -> str:
        return "NULL" if value is None else f"{value:.6g}" if isinstance(value, float) else cell_text(value)

    rows = [list(map(shown, row)) for row in rows_of(result.table)]
    return Grid(result.table.column_names, rows, numeric_columns(result.table))


class ResultGrid(Sheet):
    @property
    def cells(self) -> list[str]:
        """The current cell, then the others of its row."""
        grid = self.picture
        if not isinstance(grid, Grid) or self.cursor is None:
            return []
        row = grid.rows[self.cursor - 1]
        return [row[grid.current[1]], *row]

    def move_to(self, line: int) -> None:
        if isinstance(self.picture, Grid):
            self.picture.current = line, self.picture.current[1]
        super().move_to(line)

    def action_sideways(self, direction: int) -> None:
        if isinstance(grid := self.picture, Grid):
            line, column = grid.current
            column = max(0, min(column + direction, len(grid.widths) - 1))
            grid.current = line, column
            room = self.scrollable_content_region.width - GUTTER
            left = min(max(self.scroll_offset.x, grid.starts[column + 1] - room), grid.starts[column])
            self.scroll_to(x=left, animate=False, immediate=True)
            self.refresh()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if isinstance(grid := self.picture, Grid) and (offset := event.get_content_offset(self)):
            x = max(offset.x - GUTTER + self.scroll_offset.x, 0)
            grid.current = grid.current[0], min(bisect_right(grid.starts, x), len(grid.widths)) - 1
