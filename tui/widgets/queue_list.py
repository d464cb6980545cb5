"""The ranked list of findings."""

from collections.abc import Callable

from protclust.curation.queue import Item
from protclust.tui.pictures.picture import message
from protclust.tui.pictures.queue_rows import QueueRows
from protclust.tui.widgets.sheet import Sheet


class QueueList(Sheet):
    always_marked = True

    def __init__(
        self, moved: Callable[[], object], opened: Callable[[Item], object], turned: Callable[[int], object]
    ) -> None:
        super().__init__(opened)
        self._moved, self._turned = moved, turned
        self.items: list[Item] = []
        self.selected: set[Item] = set()

    @property
    def current(self) -> Item | None:
        return None if self.cursor is None else self.items[self.cursor]

    def fill(self, items: list[Item], line: int, if_empty: str) -> None:
        self.items = items
        self.selected.intersection_update(items)  # a decision never reaches what a filter hides
        self.show((lambda size: QueueRows(items, self.selected)) if items else message(if_empty))
        if items:
            self.move_to(line)
        else:
            self._moved()

    def move_to(self, line: int) -> None:
        super().move_to(min(line + 1, len(self.items) - 1))  # keeps the next finding in view
        super().move_to(line)
        self._moved()

    def action_step(self, direction: int) -> None:
        self._jump(direction)

    def action_sideways(self, direction: int) -> None:
        self._turned(direction)

    def _jump(self, distance: int) -> None:
        if self.cursor is not None:
            self.move_to(max(0, min(self.cursor + distance, len(self.items) - 1)))
