"""The explorer: from a search or an entry to its groups, and back."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from protclust import explore
from protclust.explore import Place
from protclust.tui.background import Lane
from protclust.tui.keys import key
from protclust.tui.pictures import places
from protclust.tui.pictures.picture import message
from protclust.tui.pictures.text import MUTED, join, text
from protclust.tui.screens.explorer_tabs import tabs_of
from protclust.tui.screens.page import EVERYWHERE, VIEWING, Page, bindings_of
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.key_bar import KeyBar
from protclust.tui.widgets.viewer import Tab, Viewer

STEPS_NAMED = 6


@dataclass
class Step:
    """A page on the way here, as it was left."""

    title: str
    tabs: list[Tab]
    place: Place | None = None  # None for a search
    tab: int = 0
    cursor: int | None = None


class ExplorerScreen(Page):
    INTRODUCTION = (
        "Search by accession, name, species, EC number or domain. "
        "Enter follows the line under the cursor: from an entry to its family, superfamily, domains and CLAN clusters."
    )
    KEYS: ClassVar[dict[str, list[BindingType]]] = {
        "Explore": [
            key("slash", "search", "Search", "Search"),
            key("escape", "back", "Go back a page", "Back"),
            key("i", "leave", "Close the explorer", "Close"),
            key("tab", "switch_pane", "Switch between the search and the page"),
            *VIEWING,
        ],
        "Everywhere": EVERYWHERE,
    }
    BINDINGS: ClassVar[list[BindingType]] = bindings_of(KEYS)

    def __init__(self, start: Place | None) -> None:
        super().__init__()
        self._start = start
        self.trail: list[Step] = []
        self.viewer = Viewer(self._follow)
        self._query = Field(self._entered, placeholder="accession, name, species, EC number or domain", id="query")
        self._crumbs = Label(id="trail")
        self._lane = Lane(self)

    def compose(self) -> ComposeResult:
        with Horizontal(classes="title"):
            yield Label(text("Explorer", "bold"), id="product")
            yield self._crumbs
        with Horizontal(classes="bar"):
            yield Label("/", classes="key")
            yield self._query
        yield self.viewer
        yield KeyBar()

    def on_mount(self) -> None:
        self.viewer.show([Tab("Search", message("Loading…" if self._start else self.INTRODUCTION))], 0)
        if self._start:
            self._follow(self._start)
        else:
            self.action_search()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.focused is self._query:
            self._search(event.value)

    def _entered(self, words: str) -> None:
        self._search(words, open_exact=True)
        self.set_focus(self.viewer.sheet)

    def _search(self, words: str, open_exact: bool = False) -> None:
        def found(results: list[Place]) -> None:
            if self.trail and self.trail[-1].place is None:
                self.trail.pop()  # one search, refined as it is typed
            self._advance(Step(f"“{words}”", [Tab("Results", partial(places.results, results))]))
            if open_exact and results and results[0].id.casefold() == words.strip().casefold():
                self._follow(results[0])

        if words.strip():
            self._lane.run(partial(explore.search, self.session.database, words), found, self.session.complain)

    def _follow(self, target: object) -> Any:
        if not isinstance(target, Place):
            return self.session.open(target)
        database = self.session.database
        self.set_focus(self.viewer.sheet)
        self._lane.run(
            lambda: Step(target.id, tabs_of(database, explore.page(database, target)), target),
            self._advance,
            self.session.complain,
        )

    def _advance(self, step: Step) -> None:
        for earlier in self.trail[-1:]:
            if earlier.tabs is self.viewer.tabs:
                earlier.tab, earlier.cursor = self.viewer.current, self.viewer.sheet.cursor
        self.trail.append(step)
        self._show(step)

    def _show(self, step: Step) -> None:
        self.viewer.show(step.tabs, step.tab)
        if step.cursor is not None:
            self.viewer.sheet.move_to(step.cursor)
        earlier = (text(one.title, MUTED) for one in self.trail[-STEPS_NAMED:-1])
        self._crumbs.update(join(*earlier, text(step.title, "bold"), between=" › ").pad_left(1))
        self.viewer.border_title = text(f"{step.place.kind_name} {step.title}" if step.place else "")

    def action_back(self) -> None:
        self._lane.drop()
        if self.focused is self._query and self.trail:
            self.set_focus(self.viewer.sheet)
        elif len(self.trail) > 1:
            self.trail.pop()
            self._show(self.trail[-1])
        else:
            self.action_leave()

    def action_leave(self) -> None:
        self.app.pop_screen()

    def action_search(self) -> None:
        self.set_focus(self._query)

    def action_switch_pane(self) -> None:
        self.set_focus(self.viewer.sheet if self.focused is self._query else self._query)

    def action_tab(self, index: int) -> None:
        self.viewer.choose(index)

    def action_turn(self, direction: int) -> None:
        self.viewer.turn(direction)

    def pointed(self) -> object:
        """The link under the cursor, or else what the page is about."""
        target = self.viewer.sheet.target
        is_away = isinstance(target, Place) and target.kind != "entry"
        return (self.trail and self.trail[-1].place) or target if is_away or not target else target
