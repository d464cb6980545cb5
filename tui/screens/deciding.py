"""Recording a curator's decisions, with the questions that some of them need."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from protclust.tui.background import EXPECTED
from protclust.tui.pictures.grid import Listing
from protclust.tui.pictures.picture import choices
from protclust.tui.pictures.text import plural
from protclust.tui.screens.dialog import Picker, Prompt
from textual.geometry import Size

from protclust.curation.decisions import Conflict
from protclust.curation.queue import Item, Queue
from protclust.evidence import Evidence

if TYPE_CHECKING:
    from protclust.tui.session import Session


class Decider:
    """Calls `changed` with a few words on each change, once that is on disk."""

    def __init__(self, app: "Session", queue: Queue, changed: Callable[[str], object]) -> None:
        self._app, self._queue, self._changed = app, queue, changed

    def record(self, items: list[Item], what: str, then: Callable[[], object] = lambda: None, **changes: Any) -> Any:
        """Returns something to await, if it has opened a dialog."""
        try:
            self._queue.decide(items, curator=self._app.curator, **changes)
        except Conflict as conflict:
            return self._settle(conflict, items, partial(self.record, items, what, then, **changes))
        except EXPECTED as error:
            return self._app.complain(error)
        self._changed(f"last change: {what}" + f" ({len(items):,} findings)" * (len(items) > 1))
        then()

    def undo(self) -> list[Item]:
        try:
            items = self._queue.undo(self._app.curator)
        except EXPECTED as error:
            self._app.complain(error)
            return []
        self._changed("undone" if items else "nothing to undo")
        return items

    def note(self, items: list[Item], current: Evidence) -> Any:
        before = (
            current.finding.note if [item.finding_id for item in items] == [current.finding.finding_id] else ""
        ) or ""
        title = "Note" if len(items) == 1 else f"Note on {plural(len(items), 'finding')}"
        return self._app.push_screen(
            Prompt(title, lambda note: note == before or self.record(items, "note saved", note=note), before)
        )

    def rename(self, item: Item, current: Evidence) -> Any:
        suggested = current.finding.suggested_name
        present = next((entry.name for entry in current.subjects if entry.name), "")

        def renamed(name: str) -> Any:
            return name == (suggested or present) or self.record([item], "name saved", suggested_name=name)

        explanation = f"Now named “{present}”. " * bool(present) + "Empty text goes back to the detector's suggestion."
        return self._app.push_screen(Prompt("Suggested name", renamed, suggested or present, explanation))

    def leave_out(self, item: Item, current: Evidence, accession: str | None) -> Any:
        """Ask which subject, starting at `accession`. One that is already out is taken back."""
        subjects = [entry for entry in current.entries if entry.role == "subject"]
        if len(subjects) < 2:
            return self._app.complain("This finding has only one subject. Dismiss it instead.")
        accessions = [entry.accession for entry in subjects]
        out = {entry.accession for entry in current.entries if entry.left_out}

        def table(size: Size) -> Listing:
            rows = [[e.accession, "left out" * e.left_out, e.name or "", e.organism or ""] for e in subjects]
            return Listing(["Entry", "", "Name", "Organism"], rows, accessions, size.width)

        def chosen(accession: str) -> Any:
            what = f"{accession} {'taken back' if accession in out else 'left out'}"
            return self.record([item], what, excluded=sorted(out ^ {accession}))

        line = accessions.index(accession) if accession in accessions else 0
        return self._app.push_screen(Picker("Leave an entry out, or take it back", chosen, table, line=line + 1))

    def _settle(self, conflict: Conflict, items: list[Item], again: Callable[[], Any]) -> Any:
        try:
            self._queue.refresh()
        except EXPECTED as error:
            return self._app.complain(error)
        self._changed("")
        if self._queue.is_replaced:
            return self._app.complain(conflict)
        # The message tells of the first alone, so only that one now counts as seen.
        first = self._queue.items[conflict.finding_ids[0]]
        revision = first.revision

        def answered(overrule: bool) -> Any:
            first.seen = revision
            return again() if overrule else None

        options = choices({"Keep their decision": False, "Record mine over it": True})
        return self._app.push_screen(Picker("Someone else has decided", answered, options, str(conflict)))
