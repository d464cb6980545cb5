"""The application: it holds the screens together, and keeps up with other curators."""

import os
import time
import webbrowser
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen

from protclust.curation.decisions import MERGE_PATIENCE
from protclust.curation.queue import LONG_JOURNAL, Item, Queue
from protclust.explore.links import group_links, uniprot_url
from protclust.explore.models import Link, Place
from protclust.text import printable
from protclust.tui import themes
from protclust.tui.background import Lane
from protclust.tui.keys import caught_up
from protclust.tui.memory import Memory, default_folder
from protclust.tui.pictures.picture import FindingLink, choices
from protclust.tui.screens.dialog import Picker
from protclust.tui.screens.page import Page
from protclust.tui.screens.queue import QueueScreen

POLL_SECONDS = 2.0


class Session(App[None]):
    TITLE = "protclust"
    CSS_PATH = "session.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide"), (170, "vast")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "low"), (32, "tall")]  # noqa: RUF012

    def __init__(self, queue: Queue, curator: str | None = None, memory_folder: Path | None = None) -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")) or None)  # no colour at all, not shades of grey
        self.database, self.curator = queue.database, curator
        self.queue = queue
        folder = memory_folder or default_folder()
        self.memory = Memory.of_database(folder, self.database.path)
        self._preferences = Memory(folder / "preferences.json")
        self._watcher = Lane(self)
        self._is_watching = False
        self._last_key = 0.0
        self.waiting = 0  # decisions that could not be moved into the file
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        self.theme = themes.LIGHT.name if self._preferences.get("light") else themes.DARK.name

    def on_mount(self) -> Any:
        self.set_interval(POLL_SECONDS, self.keep_up)
        return self._start_queue()

    def on_unmount(self) -> None:
        self._remember()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._last_key = time.monotonic()
            if self.focused and not event.is_forwarded and self.focused.check_consume_key("a", "a"):
                await caught_up(self.focused)  # it is a text field
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return screen.commands() if isinstance(screen, Page) else ()

    def complain(self, problem: object) -> None:
        self.notify(printable(str(problem)), severity="error", markup=False, timeout=8)

    def inform(self, news: str) -> None:
        self.notify(printable(news), markup=False)

    def keep_up(self) -> None:
        """Take in colleagues' decisions and new builds. In a pause, move the journal into the file."""
        if self._is_watching or self.queue_screen.decider.recording:
            return
        self._is_watching = True
        queue, is_idle = self.queue, time.monotonic() - self._last_key > POLL_SECONDS

        def look() -> tuple[list[Item], Queue, int]:
            self._preferences.set(light=not self.current_theme.dark)
            self.memory.set(place=place)
            is_due = is_idle or self.database.waiting() > LONG_JOURNAL
            is_stuck = not self.database.merge_journal(MERGE_PATIENCE) if is_due else self.waiting
            waiting, changed = self.database.waiting() if is_stuck else 0, queue.refresh()
            if queue.is_replaced:
                return changed, Queue(self.database) if is_showing else queue, waiting
            queue.describe(changed)
            return changed, queue, waiting

        def looked(news: tuple[list[Item], Queue, int]) -> None:
            before = self.waiting
            changed, latest, self.waiting = news
            self._is_watching = False
            if changed or self.waiting != before:
                self.queue_screen.show_changes()
            if latest is not queue and self.screen is self.queue_screen:
                self.call_later(self._replace_queue, latest)

        place, is_showing = self.queue_screen.place(), self.screen is self.queue_screen
        self._watcher.run(look, looked, lambda _: looked(([], queue, self.waiting)))  # a decision will name the fault

    def open(self, target: object) -> Any:
        """Go where a line leads."""
        if isinstance(target, Place):
            return self.explore(target)
        if isinstance(target, FindingLink) and (item := self.queue.items.get(target.finding_id)):
            while self.queue_screen in self.screen_stack[:-1]:
                self.pop_screen()
            return self.queue_screen.reveal(item)
        return self.browse(target)

    def is_finding(self, text: str) -> bool:
        return text in self.queue.items

    def explore(self, place: Place | None) -> Any:
        from protclust.tui.screens.explorer import ExplorerScreen

        return self.push_screen(ExplorerScreen(place))

    def browse(self, target: object) -> None:
        if not (url := _address(target)):
            return self.complain("There is no web page for this.")
        self.copy_to_clipboard(url)  # over SSH, the browser is on another machine
        self.inform(f"Copied {url}")
        self.run_worker(lambda: _open_in_window(url), thread=True)

    def copy(self, target: object) -> None:
        if copied := target.id if isinstance(target, Place) else _address(target):
            self.copy_to_clipboard(copied)
            self.inform(f"Copied {copied}")

    def with_new_file(self, write: Callable[[Path], object], typed: str) -> Any:
        """Call `write` with the path that was typed, after asking if a file would be lost."""
        path = Path(os.path.expanduser(typed.strip()))  # noqa: PTH111 (Path's own raises on an unknown user)
        if not os.path.isfile(path):  # noqa: PTH113 (and on a name that is too long)
            return write(path)
        options = choices({"Keep it, and write nothing": False, "Replace it": True})
        return self.push_screen(Picker("The file exists", lambda yes: yes and write(path), options, str(path)))

    def action_console(self) -> Any:
        from protclust.tui.screens.console import ConsoleScreen

        if not self.is_screen_installed("console"):
            self.install_screen(ConsoleScreen(), "console")
        console = self.get_screen("console")
        if console not in self.screen_stack:
            return self.push_screen(console)
        while self.screen is not console:
            self.pop_screen()

    def action_report(self) -> Any:
        from protclust.tui.screens.report import ReportDialog, Request

        def write(request: Request, path: Path) -> None:
            self.inform(f"Writing {path}…")
            Lane(self).run(partial(request.write, self.database, path, self.curator), self.inform, self.complain)

        return self.push_screen(
            ReportDialog(self.queue, lambda request: self.with_new_file(partial(write, request), request.path))
        )

    def action_switch_theme(self) -> None:
        self.theme = themes.LIGHT.name if self.current_theme.dark else themes.DARK.name

    def _start_queue(self) -> Any:
        self.queue_screen = QueueScreen(self.queue)
        return self.push_screen(self.queue_screen)

    async def _replace_queue(self, queue: Queue) -> None:
        if not self.queue_screen.decider.recording and self.screen is self.queue_screen:
            self._remember()
            self.queue = queue
            self.pop_screen()
            await self._start_queue()
            self.inform("A new build has been published. These are its findings.")

    def _remember(self) -> None:
        self._preferences.set(light=not self.current_theme.dark)
        self.memory.set(place=self.queue_screen.place())


def _address(target: object) -> str | None:
    if isinstance(target, Place):
        return (
            uniprot_url(target.id) if target.kind == "entry" else next((link.url for link in group_links(target)), None)
        )
    return target.url if isinstance(target, Link) else None


def _open_in_window(url: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    # A text browser would take over the terminal.
    if type(browser) is not webbrowser.GenericBrowser and not isinstance(browser, webbrowser.Elinks):
        browser.open(url)
