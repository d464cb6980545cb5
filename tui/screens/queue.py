"""The main screen: the ranked findings above, and the evidence of the current one below."""

from dataclasses import asdict
from functools import partial
from typing import Any, ClassVar

from protclust.tui.background import EXPECTED, Lane
from protclust.tui.pictures.kinds import KindChoice, kind_counts
from protclust.tui.pictures.picture import entry_link
from protclust.tui.pictures.text import GOOD, join, text
from protclust.tui.screens import queue_keys
from protclust.tui.screens.deciding import Decider
from protclust.tui.screens.dialog import Picker
from protclust.tui.screens.page import Page, bindings_of
from protclust.tui.widgets.evidence_pane import AHEAD, EvidencePane
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.filter_bar import FilterBar
from protclust.tui.widgets.queue_list import QueueList
from protclust.tui.widgets.sheet import Sheet
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Footer

from protclust.curation.queue import Filter, Item, Queue
from protclust.explore.models import Place


class QueueScreen(Page):
    INTRODUCTION = queue_keys.INTRODUCTION
    KEYS = queue_keys.KEYS
    BINDINGS: ClassVar[list[BindingType]] = bindings_of(KEYS)

    def __init__(self, queue: Queue) -> None:
        super().__init__()
        self.queue = queue
        place = self.session.memory.get("place", {})
        wanted = Filter(**place.get("filter", {}))
        self._left_at = queue.items.get(place.get("finding"))
        self.filters = FilterBar(queue.database.path.name, wanted, self._filter, self._focus_list)
        self.list = QueueList(self._arrive, lambda item: self.set_focus(self.pane.sheet), self.action_turn)
        self.pane: EvidencePane = EvidencePane(queue.database, self.session.open)
        self.pane.current = place.get("tab", 0)
        self._kinds = Sheet(self._chose_kind, id="kinds")
        self._kinds.can_focus, self._kinds.clicks_to_open = False, 1
        self._decider = Decider(self.session, queue, self.show_changes)
        self._indexer = Lane(self)
        self._news = ""

    def compose(self) -> ComposeResult:
        yield self.filters
        with Horizontal(id="ranking"):
            yield self.list
            yield self._kinds
        yield self.pane
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._focus_list()
        if self._is_waiting:
            self._count()
        self._filter()
        self.call_after_refresh(self._indexer.run, self.queue.index, self._indexed, self.session.complain)

    def place(self) -> dict[str, Any]:
        """What it takes to come back here."""
        current = self.list.current or self._left_at
        return {
            "filter": asdict(self.filters.wanted),
            "finding": current and current.finding_id,
            "tab": self.pane.current,
        }

    def reveal(self, item: Item) -> None:
        """Go to a finding, even if the filters hide it."""
        items = self.list.items
        if item not in items:
            items = sorted([*items, item], key=lambda one: one.rank)
        self.list.fill(items, items.index(item), "")
        self._focus_list()

    def show_changes(self, news: str = "") -> None:
        self._news = news or self._news
        self._count()
        self._follow()
        self.list.refresh()

    @property
    def _is_waiting(self) -> bool:
        """The text filters need an index, which loads in the background."""
        return bool(self.filters.wanted.text or self.filters.wanted.taxon) and not self.queue.is_indexed

    def _filter(self) -> None:
        self._news = ""
        if self._is_waiting:
            return self.list.fill([], 0, "Searching…")
        items, line = self.queue.select(self.filters.wanted), 0
        if last := self._left_at:  # back on it, or else on the next below it
            line = next((n for n, item in enumerate(items) if item.rank >= last.rank), 0)
        self._left_at = None
        self._count()
        self.list.fill(items, line, queue_keys.why_empty(self.queue, self.filters.wanted))

    def _indexed(self, _: object) -> None:
        if not self.list.items:
            self._filter()

    def _count(self) -> None:
        counts = self.queue.counts(Filter() if self._is_waiting else self.filters.wanted)
        self.filters.show(counts)
        self._kind_counts = partial(kind_counts, self.queue.kinds, counts.by_kind, self.filters.wanted.kind)
        self._kinds.show(self._kind_counts, keep_place=True)

    def _arrive(self) -> None:
        if item := self.list.current:
            item.seen = item.revision
        self._follow()

    def _follow(self) -> None:
        rows, line = self.list, (self.list.cursor or 0) + 1
        self.pane.follow(rows.current, rows.items[line : line + AHEAD])
        place = f"{line:,} of {len(rows.items):,}" if rows.items else ""
        selected = f"{len(rows.selected):,} selected" if rows.selected else ""
        self.pane.border_title = join(
            rows.current.finding_id if rows.current else "",
            place,
            text(selected, "bold $text-secondary"),
            text(self._news, GOOD),
            between=" · ",
        )

    def _focus_list(self) -> None:
        self.set_focus(self.list)

    def _chosen(self) -> list[Item]:
        """The selection, or else the finding under the cursor."""
        rows = self.list
        return (
            [item for item in rows.items if item in rows.selected]
            if rows.selected
            else [rows.current]
            if rows.current
            else []
        )

    def _move_on(self, decided: list[Item]) -> None:
        """To the next finding that waits for a decision. Decided ones stay listed until the filter changes."""
        rows, status = self.list, self.filters.wanted.status
        rows.selected.clear()
        here, done = rows.cursor or 0, set(decided)
        ahead = range(here, len(rows.items))
        lines = (n for part in (ahead, range(here) if status else ()) for n in part if rows.items[n] not in done)
        line = next((n for n in lines if status in (None, rows.items[n].status)), None)
        if line is None:
            self._news += "; that was the last one here"
        rows.move_to(here if line is None else line)
        self._focus_list()

    def action_decide(self, status: str) -> Any:
        if items := self._chosen():
            what = "reopened" if status == "open" else status
            return self._decider.record(items, what, partial(self._move_on, items), status=status)

    def action_undo(self) -> None:
        if items := self._decider.undo():
            self.reveal(items[0])

    def action_edit(self, part: str) -> Any:
        if not (item := self.list.current):
            return None
        try:
            current = self.pane.fresh(item)
        except EXPECTED as error:
            return self.session.complain(error)
        if part == "note":
            return self._decider.note(self._chosen(), current)
        if part == "name":
            return self._decider.rename(item, current)
        pointed = self.pointed()
        return self._decider.leave_out(item, current, pointed.id if isinstance(pointed, Place) else None)

    def action_select(self) -> None:
        if item := self.list.current:
            self.list.selected.symmetric_difference_update([item])
            self.list.action_step(1)

    def action_select_all(self) -> None:
        rows, wanted = self.list, self.filters.wanted
        if rows.selected:
            rows.selected.clear()
        else:
            rows.selected.update(filter(wanted.admits, rows.items))
        self.show_changes()

    def action_type(self, field: str) -> None:
        self.set_focus(getattr(self.filters, field))

    def action_turn_status(self, direction: int) -> None:
        self.filters.turn_status(direction)

    def action_choose_kind(self) -> Any:
        kinds = [None, *self.queue.kinds]
        line = kinds.index(self.filters.wanted.kind) if self.filters.wanted.kind in kinds else 0
        return self.app.push_screen(Picker("Kind", self._chose_kind, self._kind_counts, line=line))

    def _chose_kind(self, choice: KindChoice) -> None:
        self.filters.change(kind=choice.kind)

    def action_back(self) -> None:
        if isinstance(self.focused, Field):
            self.filters.change(**{"text" if self.focused is self.filters.search else "taxon": ""})
        elif self.focused is self.list and self.list.selected:
            self.action_select_all()
        elif self.focused is self.list:
            self.filters.change(kind=None, text="", taxon="")
        self._focus_list()

    def action_switch_pane(self) -> None:
        self.set_focus(self.pane.sheet if self.focused is self.list else self.list)

    def action_enlarge(self) -> None:
        self.toggle_class("enlarged")

    def action_tab(self, index: int) -> None:
        self.pane.choose(index)

    def action_turn(self, direction: int) -> None:
        self.pane.turn(direction)

    def action_pan(self, right: int, down: int) -> None:
        self.pane.sheet.pan(right, down)

    def pointed(self) -> object:
        """What the cursor is on in the evidence, or else the first subject."""
        if self.pane.sheet.has_focus and self.pane.sheet.target:
            return self.pane.sheet.target
        try:
            subjects = self.pane.fresh(self.list.current).subjects if self.list.current else []
        except EXPECTED:
            return None  # the evidence pane says why
        return entry_link(subjects[0].accession) if subjects else None

    def action_explore(self) -> Any:
        pointed = self.pointed()
        return self.session.explore(pointed if isinstance(pointed, Place) else None)
