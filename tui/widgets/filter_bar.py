"""The queue's filters, each with the counts that choosing it would give."""

from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Label

from protclust.curation.queue import Counts, Filter
from protclust.tui.pictures.kinds import KindChoice
from protclust.tui.pictures.text import MUTED, join, text
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.tab_bar import TabBar

STATUSES = ("open", "deferred", "confirmed", "dismissed", "reported", None)


class FilterBar(VerticalGroup):
    def __init__(self, name: str, wanted: Filter, changed: Callable[[], object], done: Callable[[], object]) -> None:
        super().__init__()
        self.wanted = wanted
        self._database_name, self._changed, self._done = name, changed, done
        self._statuses = TabBar(lambda index: self.change(status=STATUSES[index]))
        self._kind = Label(id="kind")
        self.search = Field(self._entered, wanted.text, "search", id="search")
        self.taxon = Field(self._entered, wanted.taxon, "any taxon", id="taxon")

    def compose(self) -> ComposeResult:
        with Horizontal(id="statuses"):
            yield Label(text("protclust", "bold"), id="product")
            yield Label("s", classes="key")
            yield self._statuses
            yield Label(text(self._database_name, MUTED), id="database")
        with Horizontal(id="filters"):
            yield Label("/", classes="key")
            yield self.search
            yield Label("t", classes="key")
            yield self.taxon
            yield Label("f", classes="key")
            yield self._kind

    @property
    def kind_choice(self) -> KindChoice:
        return KindChoice(self.wanted.is_work, self.wanted.kind)

    def change(self, **parts: str | bool | None) -> None:
        wanted = replace(self.wanted, **parts)  # type: ignore[arg-type]
        for field, value in ((self.search, wanted.text), (self.taxon, wanted.taxon)):
            if field.value != value and ("text" in parts or "taxon" in parts):
                field.value = value
        if wanted != self.wanted or "status" in parts:  # choosing a status again drops what has been decided
            self.wanted = wanted
            self._changed()

    def turn_status(self, direction: int) -> None:
        self.change(status=STATUSES[(STATUSES.index(self.wanted.status) + direction) % len(STATUSES)])

    def show(self, counts: Counts) -> None:
        def label(status: str | None) -> Content:
            count = counts.by_status[status] if status else counts.by_status.total()
            return join(
                text((status or "all").capitalize(), MUTED), text(f"{count:,}", "bold" if count else MUTED), between=" "
            )

        self._statuses.show([label(status) for status in STATUSES], STATUSES.index(self.wanted.status))
        chosen, apart = self.kind_choice, KindChoice(False).count(counts.by_kind)
        if chosen == KindChoice(True):
            self._kind.update(text(f"work ({apart:,} set apart)" if apart else chosen.label, MUTED), layout=False)
        else:
            self._kind.update(
                text(chosen.label + " (no fix)" * bool(chosen.kind and not chosen.is_work), "bold"), layout=False
            )

    def on_input_changed(self, event: Input.Changed) -> None:
        self._read_fields()

    async def on_click(self, event: events.Click) -> None:
        if event.screen_offset in self._kind.region:
            await self.run_action("screen.choose_kind")

    def _entered(self, value: str) -> None:
        self._read_fields()
        self._done()

    def _read_fields(self) -> None:
        self.change(text=self.search.value, taxon=self.taxon.value)
