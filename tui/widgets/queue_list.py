"""The ranked list of findings."""

from collections.abc import Callable

from protclust.tui.pictures.bars import meter
from protclust.tui.pictures.picture import Picture, message
from protclust.tui.pictures.text import MUTED, STATUS_MARKS, fit, join, kind_name, text
from protclust.tui.widgets.sheet import Sheet
from textual.content import Content

from protclust.curation.queue import Item

ROOMY = 100


class _Rows(Picture):
    def __init__(self, items: list[Item], selected: set[Item]) -> None:
        self.items, self.selected = items, selected
        self.height = len(items)

    def line(self, index: int, left: int, width: int) -> Content:
        item = self.items[index]
        mark, colour = STATUS_MARKS[item.status]
        head = join(
            join(text("●" if item in self.selected else " ", "$text-secondary"), text(mark, f"bold {colour}")),
            meter(item.priority, 5) if width >= ROOMY else "",
            text(f"{item.priority:.2f}", MUTED),
            fit(kind_name(item.kind), 13, "$text-primary"),
            between=" ",
        )
        summary = fit(item.summary, width - head.cell_length - 2, "" if item.status == "open" else MUTED)
        return join(head, summary, between=" ")

    def target(self, index: int) -> object:
        return self.items[index]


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
        self.show((lambda size: _Rows(items, self.selected)) if items else message(if_empty))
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
