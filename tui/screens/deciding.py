"""Recording a curator's decisions, and asking what to do where a colleague was quicker."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from protclust.curation.decisions import Conflict
from protclust.curation.queue import Item, Queue
from protclust.text import counted
from protclust.tui.background import EXPECTED, Lane
from protclust.tui.pictures.picture import choices
from protclust.tui.screens.dialog import Picker

if TYPE_CHECKING:
    from protclust.tui.session import Session

T = TypeVar("T")

AT_ONCE = 50  # more findings than this are recorded in the background


class Decider:
    """Calls `changed` with a few words on each change, once that is on disk.

    Its methods return something to await if they have opened a dialog.
    """

    def __init__(self, app: "Session", queue: Queue, changed: Callable[[str], object]) -> None:
        self._app, self._queue, self._changed = app, queue, changed
        self._lane = Lane(app)
        self.recording = 0  # findings that are being recorded in the background

    def record(self, items: list[Item], what: str, then: Callable[[], Any] = lambda: None, **parts: Any) -> Any:
        def recorded(_: None) -> Any:
            self._changed(f"last change: {what}" + f" ({len(items):,} findings)" * (len(items) > 1))
            return then()

        def failed(error: Exception) -> Any:
            if isinstance(error, Conflict):
                return self._settle(error, items, lambda rest: self.record(rest, what, then, **parts))
            return self._app.complain(error)

        job = partial(self._queue.decide, items, curator=self._app.curator, **parts)
        return self._write(len(items), job, recorded, failed)

    def undo(self, then: Callable[[list[Item]], Any]) -> Any:
        def undone(items: list[Item]) -> Any:
            self._changed("undone" if items else "nothing to undo")
            return items and then(items)

        job = partial(self._queue.undo, self._app.curator)
        return self._write(self._queue.undoable, job, undone, self._app.complain)

    def _write(self, count: int, job: Callable[[], T], done: Callable[[T], Any], failed: Callable[..., Any]) -> Any:
        if self.recording:
            return self._app.complain(f"Not recorded: {counted(self.recording, 'finding')} are still being written.")
        if count <= AT_ONCE:
            try:
                result = job()
            except EXPECTED as error:
                return failed(error)
            return done(result)

        def write() -> T:
            result = job()
            self._queue.finish()  # so large a journal would slow every query
            return result

        def ended(report: Callable[[Any], Any], outcome: object) -> None:
            self.recording = 0
            self._changed("")
            report(outcome)

        self.recording = count
        self._changed("")
        self._lane.run(write, partial(ended, done), partial(ended, failed))

    def _settle(self, conflict: Conflict, items: list[Item], again: Callable[[list[Item]], Any]) -> Any:
        try:
            self._queue.refresh()
        except EXPECTED as error:
            return self._app.complain(error)
        self._changed("")
        if self._queue.is_replaced:
            return self._app.complain(conflict)
        # The message tells of the first alone, so only that one now counts as seen.
        first = self._queue.items[conflict.finding_ids[0]]
        revision, changed = first.revision, set(conflict.finding_ids)
        others = [item for item in items if item.finding_id not in changed]

        def answered(wanted: list[Item]) -> Any:
            first.seen = revision
            return wanted and again(wanted)

        options = {"Keep their decision": [], "Record mine over it": items}
        if others:
            options[f"Keep theirs, and record mine on {counted(len(others), 'other finding')}"] = others
        return self._app.push_screen(Picker("Someone else has decided", answered, choices(options), str(conflict)))
