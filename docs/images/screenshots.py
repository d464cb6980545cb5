"""Redraws the screenshots in this folder from the demo's databases: python docs/images/screenshots.py"""

import asyncio
import re
import tempfile
from pathlib import Path

from textual.pilot import Pilot

from protclust.curation.queue import Queue
from protclust.demo.database import demo_genome
from protclust.store import Database
from protclust.tui.screens.console import ConsoleScreen
from protclust.tui.session import Session

QUERY = """SELECT accession, name, length, kind, round(priority, 2) AS priority
FROM findings
JOIN finding_entries USING (finding_id)
JOIN proteins USING (accession)
WHERE role = 'subject'
ORDER BY priority DESC;"""
SIZE = (136, 38)
FONTS = "'DejaVu Sans Mono', Menlo, Consolas"


async def press(pilot: Pilot[None], *keys: str) -> None:
    for key in keys:
        await pilot.press(key)
        await pilot.pause()
        while any(not worker.is_finished for worker in pilot.app.workers):
            await pilot.pause(0.1)
    await pilot.pause(0.5)


def save(session: Session, name: str) -> None:
    svg = session.export_screenshot(simplify=True)
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace("Fira Code", FONTS)  # it would be downloaded
    Path(__file__).with_name(f"{name}.svg").write_text(svg, encoding="utf-8")


async def main(folder: Path) -> None:
    _, genome = demo_genome(folder / "demo.duckdb")
    session = Session(Queue(genome), "curator", folder)
    async with session.run_test(size=SIZE) as pilot:
        await press(pilot, "g")
        session.queue_screen.reveal(next(item for item in session.queue.items.values() if item.kind == "misannotation"))
        await press(pilot, "1")
        save(session, "queue")
        await press(pilot, "6", "full_stop")
        save(session, "evidence")

    session = Session(Queue(Database(folder / "demo.duckdb")), "curator", folder)
    async with session.run_test(size=SIZE) as pilot:
        await press(pilot, "i", "j", "enter")
        save(session, "explorer")
        await press(pilot, "i", "colon", "f2", "enter", "escape")
        assert isinstance(session.screen, ConsoleScreen)
        session.screen.editor.put(QUERY)
        await press(pilot, "ctrl+r", "tab")
        save(session, "console")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
