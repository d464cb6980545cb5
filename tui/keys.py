"""Key bindings, from which the footer, the help and the command palette are all made."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.widget import Widget


def key(keys: str, action: str, meaning: str, footer: str = "") -> Binding:
    """A binding that acts before the next key is read, so that text typed ahead is never taken for decisions."""
    return Binding(keys, action, footer, show=bool(footer), tooltip=meaning, priority=True)


def in_order(bindings: Iterable[BindingType]) -> list[BindingType]:
    """A text widget's own bindings, made to act as `key` does: a backspace typed ahead deletes the right letter."""
    return [replace(binding, priority=True) for binding in Binding.make_bindings(bindings)]


async def caught_up(field: Widget) -> None:
    """Wait until `field` has taken in what was typed before the current key."""
    done = asyncio.Event()
    if field.call_later(done.set):
        await done.wait()
