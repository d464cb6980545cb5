"""A line of typed text."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import Input

from protclust.text import printable
from protclust.tui.keys import in_order, key


class Field(Input):
    """Calls `entered` with all that was typed before Enter, and with nothing that was typed after it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *in_order(binding for binding in Input.BINDINGS if "submit" not in str(binding)),
        key("enter", "enter", "Accept the text"),
    ]

    def __init__(
        self, entered: Callable[[str], object], value: str = "", placeholder: str = "", *, id: str | None = None
    ) -> None:
        super().__init__(printable(" ".join(value.splitlines())), placeholder, id=id, compact=True)
        self._entered = entered
        self.cursor_blink = False

    def action_enter(self) -> object:
        return self._entered(self.value)
