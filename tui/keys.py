"""Key bindings, from which the footer, the help and the command palette are all made."""

import asyncio

from textual.binding import Binding
from textual.widget import Widget


def key(keys: str, action: str, meaning: str, footer: str = "") -> Binding:
    """A binding that acts before the next key is read, so that text typed ahead is never taken for decisions."""
    return Binding(keys, action, footer, show=bool(footer), tooltip=meaning, priority=True)


async def caught_up(field: Widget) -> None:
    """Wait until `field` has taken in what was typed before the current key."""
    done = asyncio.Event()
    if field.call_later(done.set):
        await done.wait()
