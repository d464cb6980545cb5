"""A setting that takes one of a few values in turn."""

from typing import Any, ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from protclust.tui.keys import key
from protclust.tui.pictures.text import MUTED, fit, join, text


class Option(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space,right,l", "turn(1)", "Next value"),
        key("left,h", "turn(-1)", "Previous value"),
        key("enter", "screen.accept", "Accept"),
    ]

    class Changed(Message):
        pass

    def __init__(self, label: str, values: dict[str, Any], first: object = None) -> None:
        super().__init__()
        self._label, self._values = label, list(values.items())
        self._index = 0 if first is None else list(values.values()).index(first)

    @property
    def value(self) -> Any:
        return self._values[self._index][1]

    def render(self) -> Content:
        shown = self._values[self._index][0]
        return join(fit(self._label, 12, MUTED), text(f"‹ {shown} ›" if self.has_focus else f"  {shown}", "bold"))

    def on_click(self) -> None:
        self.action_turn(1)

    def action_turn(self, direction: int) -> None:
        self._index = (self._index + direction) % len(self._values)
        self.refresh()
        self.post_message(self.Changed())
