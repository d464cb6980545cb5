"""Asks what a report should hold, and where to write it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual.widgets import Static

from protclust.curation.queue import Filter, Queue
from protclust.store import Database
from protclust.text import counted
from protclust.tui.pictures.text import MUTED, WARNING, kind_name, text
from protclust.tui.screens.dialog import Form
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.option import Option

STATUSES = ("confirmed", "deferred", "open", "dismissed", "reported", None)


@dataclass(frozen=True)
class Request:
    path: str
    status: str | None
    kind: str | None
    mark_reported: bool

    def write(self, database: Database, path: Path, curator: str | None) -> str:
        """Write the report, and say what was done."""
        from protclust.report import write_report

        statuses, kinds = ([value] if value else None for value in (self.status, self.kind))
        written = write_report(
            database, path, statuses=statuses, kinds=kinds, mark_reported=self.mark_reported, curator=curator
        )
        marked = f", and marked {written.marked:,} as reported" if written.marked else ""
        return f"Wrote {counted(written.findings, 'finding')} to {path}{marked}."


class ReportDialog(Form):
    hint = "↑↓: line · space: change · enter: write · esc: cancel"

    def __init__(self, queue: Queue, answered: Callable[[Request], Any]) -> None:
        self._queue = queue
        self._file = Field(lambda _: self.action_accept(), "report.html")
        self._status = Option("Status", {status or "all": status for status in STATUSES})
        self._kind = Option("Kind", {"all": None} | {kind_name(kind): kind for _, kind in queue.kinds})
        self._mark = Option("Afterwards", {"leave the statuses": False, "mark as reported": True})
        self._count = Static(id="remark")
        explanation = "The suffix gives the format: html, md, tsv, xlsx or json. Nothing is sent anywhere."
        super().__init__(
            "Write a report", answered, explanation, self._file, self._status, self._kind, self._mark, self._count
        )

    def on_mount(self) -> None:
        self.on_option_changed()

    def on_option_changed(self) -> None:
        count = len(self._queue.select(Filter(self._status.value, self._kind.value, is_work=None)))
        self._count.update(text(f"It will hold {counted(count, 'finding')}.", MUTED if count else WARNING))

    def action_accept(self) -> Any:
        return self.answer(Request(self._file.value, self._status.value, self._kind.value, self._mark.value))
