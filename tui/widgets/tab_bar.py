"""A line of choices, one of which is current."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from textual import events
from textual.content import Content
from textual.widget import Widget

from protclust.tui.pictures.text import join


class TabBar(Widget):
    """Lighter than Textual's Tabs, which lays the screen out again at each change."""

    ALLOW_SELECT = False

    def __init__(self, chosen: Callable[[int], object], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._chosen = chosen
        self._labels: Sequence[Content] = ()
        self.current = 0

    def show(self, labels: Sequence[Content], current: int) -> None:
        self._labels, self.current = labels, current
        self.refresh()

    def render(self) -> Content:
        return join(*(self._tab(index) for index in self._shown()))

    def on_click(self, event: events.Click) -> None:
        shown = self._shown()
        ends = accumulate(self._tab(index).cell_length for index in shown)
        x = event.x - self.gutter.left
        if (index := next((index for index, end in zip(shown, ends, strict=True) if x < end), None)) is not None:
            self._chosen(index)

    def _tab(self, index: int) -> Content:
        label = self._labels[index]
        is_tight = sum(label.cell_length + 2 for label in self._labels) > self.size.width
        if index == self.current:
            return label.without_spans.pad(1, 1).stylize("bold reverse $primary")
        return label.pad(index < self.current or not is_tight, index > self.current or not is_tight)

    def _shown(self) -> range:
        """Leaves off the first tabs if the current one would not fit."""
        first = 0
        widths = [self._tab(index).cell_length for index in range(len(self._labels))]
        while first < self.current and sum(widths[first : self.current + 1]) > self.size.width:
            first += 1
        return range(first, len(widths))
