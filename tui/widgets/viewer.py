"""Tabs over a sheet. A slow tab is computed in the background, and only when it is looked at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from protclust.tui.background import Lane
from protclust.tui.pictures.picture import Drawing, message
from protclust.tui.pictures.text import BAD, FAINT, MUTED, join, text
from protclust.tui.widgets.sheet import Sheet
from protclust.tui.widgets.tab_bar import TabBar


@dataclass
class Tab:
    """Has a drawing, or else a slow way to make one."""

    title: str
    drawing: Drawing | None = None
    compute: Callable[[], Drawing] | None = None


class Viewer(Vertical):
    def __init__(self, opened: Callable[[Any], object], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.sheet = Sheet(opened)
        self._bar = TabBar(self.choose)
        self._lane = Lane(self)
        self.tabs: Sequence[Tab] = ()
        self.current = 0

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self.sheet

    def show(self, tabs: Sequence[Tab], current: int, *, keep_place: bool = False) -> None:
        self.tabs = tabs
        self.choose(min(current, len(tabs) - 1), keep_place=keep_place)

    def choose(self, index: int, *, keep_place: bool = False) -> None:
        if not 0 <= index < len(self.tabs):
            return
        self.current, tab = index, self.tabs[index]
        labels = [join(text(f"{n} ", FAINT), text(tab.title, MUTED)) for n, tab in enumerate(self.tabs, 1)]
        self._bar.show(labels, index)
        self._lane.drop()
        self.sheet.show(tab.drawing or message("Working on it…"), keep_place=keep_place)
        if tab.compute and not tab.drawing:

            def computed(drawing: Drawing) -> None:
                tab.drawing = drawing
                self.sheet.show(drawing)

            self._lane.run(tab.compute, computed, lambda error: self.sheet.show(message(str(error), BAD)))

    def turn(self, direction: int) -> None:
        if self.tabs:
            self.choose((self.current + direction) % len(self.tabs))
