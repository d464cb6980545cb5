"""The main screen: the ranked findings above, and the evidence of the current one below."""

from bisect import bisect_left
from dataclasses import asdict
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from protclust.curation.batches import Batch, batches_around
from protclust.curation.queue import Filter, Item, Queue, sort_of
from protclust.explore.models import Place
from protclust.text import counted
from protclust.tui.background import EXPECTED, Lane
from protclust.tui.pictures.kinds import KindChoice, kind_choices, kind_counts
from protclust.tui.pictures.picture import entry_link
from protclust.tui.pictures.text import GOOD, join, kind_name, text
from protclust.tui.screens import batch, queue_keys
from protclust.tui.screens.deciding import Decider
from protclust.tui.screens.dialog import Picker
from protclust.tui.screens.editing import Editor
from protclust.tui.screens.page import Page, bindings_of
from protclust.tui.widgets.evidence_pane import AHEAD, EvidencePane
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.filter_bar import FilterBar
from protclust.tui.widgets.key_bar import KeyBar
from protclust.tui.widgets.notice import Notice
from protclust.tui.widgets.queue_list import QueueList
from protclust.tui.widgets.sheet import Sheet


class QueueScreen(Page):
    INTRODUCTION = queue_keys.INTRODUCTION
    KEYS = queue_keys.KEYS
    BINDINGS: ClassVar[list[BindingType]] = bindings_of(KEYS)

    def __init__(self, queue: Queue) -> None:
        super().__init__()
        self.queue = queue
        place = self.session.memory.get("place", {})
        wanted = Filter(**place.get("filter", {}))
        self._places: dict[Filter, Item | None] = {wanted: queue.items.get(place.get("finding"))}  # under each filter
        self._batch: Batch | None = None
        self.filters = FilterBar(queue.database.path.name, wanted, self._filter, self._focus_list)
        self.list = QueueList(self._arrive, lambda item: self.set_focus(self.pane.sheet), self.action_turn)
        self.pane: EvidencePane = EvidencePane(queue, self.session.open, self.list.refresh)
        self.pane.current = place.get("tab", 0)
        self._kinds = Sheet(self._chose_kind, id="kinds")
        self._kinds.can_focus, self._kinds.clicks_to_open = False, 1
        self._kind_choices = kind_choices(queue.kinds)
        self._notice = Notice()
        self.decider = Decider(self.session, queue, self.show_changes)
        self._indexer = Lane(self)
        self._news = ""

    def compose(self) -> ComposeResult:
        yield self.filters
        with Horizontal(id="ranking"):
            yield self.list
            yield self._kinds
        yield self._notice
        yield self.pane
        yield KeyBar()

    def on_mount(self) -> None:
        self._focus_list()
        if self._is_waiting:
            self._count()
        self._filter()
        self.call_after_refresh(self._indexer.run, self.queue.describe, self._described, self.session.complain)

    def place(self) -> dict[str, Any]:
        """What it takes to come back here."""
        current = self._places.get(self.filters.wanted)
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
        self._news, self._batch = "", None
        if self._is_waiting:
            return self.list.fill([], 0, "Searching…")
        wanted = self.filters.wanted
        items, last = self.queue.select(wanted), self._places.get(wanted)
        line = bisect_left(items, last.rank, key=attrgetter("rank")) if last else 0  # on it, or else on the next
        self._count()
        self.list.fill(
            items, line if line < len(items) else 0, "" if items else queue_keys.why_empty(self.queue, wanted)
        )

    def _described(self, _: object) -> None:
        self.list.refresh()
        self._indexer.run(self.queue.index, self._indexed, self.session.complain)

    def _indexed(self, _: object) -> None:
        if not self.list.items:
            self._filter()

    def _count(self) -> None:
        counts = self.queue.counts(Filter() if self._is_waiting else self.filters.wanted)
        self.filters.show(counts)
        self._kind_counts = partial(kind_counts, self._kind_choices, counts.by_kind, self.filters.kind_choice)
        self._kinds.show(self._kind_counts, keep_place=True)
        self._notice.show(
            self._batch and batch.progress(self._batch),
            (count := self.decider.recording) and f"Recording {counted(count, 'decision')}…",
            (count := len(self.queue.disputed)) and f"Decisions conflict on {counted(count, 'finding')}. ! goes there.",
            (count := self.session.waiting)
            and f"Not in the file yet: {counted(count, 'decision')}, safe in {self.queue.database.folder.name}",
        )

    def _arrive(self) -> None:
        if item := self.list.current:
            item.seen = item.revision
            if not self._batch:
                self._places[self.filters.wanted] = item
        self._follow()

    def _follow(self) -> None:
        rows, line = self.list, (self.list.cursor or 0) + 1
        self.pane.follow(rows.current, rows.items[line : line + AHEAD])
        place = f"{line:,} of {len(rows.items):,}" if rows.items else ""
        selected = f"{len(rows.selected):,} selected" if rows.selected else ""
        self.pane.border_title = join(
            text(kind_name(rows.current.kind), "bold") if rows.current else "",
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
        if rows.selected:
            return [item for item in rows.items if item in rows.selected]
        return [rows.current] if rows.current else []

    def _move_on(self, decided: list[Item]) -> Any:
        """To the next finding that waits for a decision. Decided ones stay listed until the filter changes."""
        rows, status = self.list, self.filters.wanted.status
        rows.selected.clear()
        here, done = rows.cursor or 0, set(decided)
        ahead = range(here, len(rows.items))
        lines = (n for part in (ahead, range(here) if status else ()) for n in part if rows.items[n] not in done)
        line = next((n for n in lines if status in (None, rows.items[n].status)), None)
        if line is None:
            self._news += "; that was the last one here"
        if rows.items:
            rows.move_to(here if line is None else line)
        self._focus_list()
        return self.action_batch() if self._batch and not self._batch.unjudged and self.is_current else None

    def action_decide(self, status: str) -> Any:
        if items := self._chosen():
            what = "reopened" if status == "open" else status
            return self.decider.record(items, what, partial(self._move_on, items), status=status)

    def action_undo(self) -> Any:
        def undone(items: list[Item]) -> None:
            if len(items) > 1 and not self._batch and set(items).isdisjoint(self.list.items):
                self.list.fill(self.queue.select(self.filters.wanted), 0, "")
            self.reveal(items[0])

        return self.decider.undo(undone)

    def action_edit(self, dialog: str) -> Any:
        if not (item := self.list.current):
            return None
        try:
            shown, pointed = self.pane.fresh(item), self.pointed()
            editor = Editor(
                self.session, self.decider, self._chosen(), shown, pointed.id if isinstance(pointed, Place) else None
            )
            return getattr(editor, dialog)()
        except EXPECTED as error:
            return self.session.complain(error)

    def action_batch(self) -> Any:
        if self._batch:
            return (
                self.app.push_screen(batch.conclusion(self._batch, self._conclude))
                if self._batch.rest
                else self._filter()
            )
        if not (item := self.list.current):
            return None
        try:
            self.queue.describe(self.list.items)
        except EXPECTED as error:
            return self.session.complain(error)
        if not (batches := batches_around(item, self.list.items)):
            return self.session.complain("No other finding here has this status.")
        return self.app.push_screen(batch.which(batches, self._sample))

    def _sample(self, chosen: Batch) -> None:
        self._batch = chosen
        if not chosen.unjudged:
            chosen.draw()
        self.list.selected.clear()
        self.list.fill(list(chosen.sample), chosen.sample.index(chosen.unjudged[0]), "")
        self._count()

    def _conclude(self, answer: str) -> Any:
        def leave() -> None:
            news = self._news
            self._filter()
            self.show_changes(news)

        if not self._batch or not self._batch.rest or answer == batch.LEAVE:
            return self._filter()
        if answer == batch.MORE:
            return self._sample(self._batch)
        if answer == batch.SELECT:
            rest = self._batch.rest
            self._filter()
            self.list.selected.update(rest)
            return self.reveal(rest[0])
        return self.decider.record(self._batch.rest, answer, leave, status=answer)

    def action_next_conflict(self) -> None:
        disputed, here = sorted(self.queue.disputed, key=attrgetter("rank")), self.list.current
        if disputed:
            self.reveal(next((item for item in disputed if here and item.rank > here.rank), disputed[0]))

    def action_select(self) -> None:
        if item := self.list.current:
            self.list.selected.symmetric_difference_update([item])
            self.list.action_step(1)

    def action_select_all(self) -> None:
        rows, wanted = self.list, self.filters.wanted
        if rows.selected:
            rows.selected.clear()
        else:
            rows.selected.update(item for item in rows.items if wanted.admits(sort_of(item)) and not item.is_disputed)
        self.show_changes()

    def action_type(self, field: str) -> None:
        self.set_focus(getattr(self.filters, field))

    def action_turn_status(self, direction: int) -> None:
        self.filters.turn_status(direction)

    def action_choose_kind(self) -> Any:
        kinds, chosen = self._kind_choices, self.filters.kind_choice
        line = kinds.index(chosen) if chosen in kinds else 0
        return self.app.push_screen(Picker("Kind", self._chose_kind, self._kind_counts, line=line))

    def _chose_kind(self, choice: KindChoice) -> None:
        self.filters.change(**choice._asdict())

    def action_back(self) -> None:
        wanted = self.filters.wanted
        if isinstance(self.focused, Field):
            self.filters.change(**{"text" if self.focused is self.filters.search else "taxon": ""})
        elif self.focused is not self.list:
            pass
        elif self.list.selected:
            self.action_select_all()
        elif self._batch:
            self._filter()
        elif wanted.text or wanted.taxon:
            self.filters.change(text="", taxon="")
        else:
            self._chose_kind(KindChoice(True))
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

    def action_leap(self, direction: int) -> None:
        self.pane.sheet.leap(direction)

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
