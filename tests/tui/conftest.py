import asyncio
import gc
import math
import os
import re
from pathlib import Path

import pytest
from textual import events
from textual.keys import _character_to_key, key_to_character

from protclust.curation.queue import Queue
from protclust.tui import session
from tests.curated import database as database

SNAPSHOTS = Path(__file__).with_name("snapshots")


class User:
    """Sits at the UI. Keys arrive in one burst, as from a fast typist on a slow line."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys, settle=True):
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 and not key.isalnum() else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))
        taken = asyncio.Event()
        self.app.call_later(taken.set)
        await asyncio.wait_for(taken.wait(), 60)
        if settle:
            await self.settle()

    async def paste(self, text):
        """Quicker than typing, which draws the screen for each letter."""
        self.app.post_message(events.Paste(text))
        await self.press()

    async def settle(self):
        """Waits for events, never for time, so that a busy machine changes nothing."""
        quiet = 0
        while quiet < 2:
            await self.pilot.pause(0)
            drawn = asyncio.Event()
            self.app.screen.call_after_refresh(drawn.set)
            await asyncio.wait_for(drawn.wait(), 60)
            busy = any(not worker.is_finished for worker in self.app.workers)
            quiet = 0 if busy else quiet + 1
            await asyncio.sleep(0.01 * busy)

    async def pause(self):
        """Leave the keys alone for long enough that the UI catches up with the file."""
        self.app._last_key = -math.inf
        self.app.keep_up()
        await self.settle()

    async def click(self, words, times=1, offset=0):
        y, line = next((y, line) for y, line in enumerate(self.screen.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words) + offset, y), times=times)
        await self.settle()

    @property
    def strips(self):
        strips = self.app.screen._compositor.render_strips()
        for box in self.app.screen.query("#dialog"):  # what shows through around it depends on timing
            return [strip.crop(*box.region.column_span) for strip in strips[slice(*box.region.line_span)]]
        return strips

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def current(self):
        return self.app.queue_screen.list.current.finding_id

    @property
    def listed(self):
        return [item.finding_id for item in self.app.queue_screen.list.items]

    @property
    def row(self):
        """The line of the queue that the cursor is on."""
        return next(line for line in self.screen.splitlines() if "▌" in line)

    @property
    def told(self):
        return " ".join(notification.message for notification in self.app._notifications)

    def matches(self, name):
        """Compare the screen with a stored one. UPDATE_SNAPSHOTS=1 stores it."""
        screen = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", self.screen) + "\n"
        path = SNAPSHOTS / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(screen, encoding="utf-8")
        assert screen == path.read_text(encoding="utf-8")


@pytest.fixture
def ui(database, tmp_path, monkeypatch):
    """Use as a decorator: it runs the coroutine at once, with a `User` of a new UI."""
    monkeypatch.setattr(session, "POLL_SECONDS", 3600)  # tests call keep_up themselves
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)

    def run(script=None, *, size=(80, 24)):
        async def main(script):
            app = session.Session(Queue(database), "first curator", tmp_path / "memory")
            async with app.run_test(size=size) as pilot:
                user = User(pilot)
                await user.settle()
                await script(user)

        return asyncio.run(main(script)) if script else lambda script: asyncio.run(main(script))

    gc.freeze()  # as `curate` does: sweeping all that earlier tests have imported would take a tenth of the time
    yield run
    gc.unfreeze()
