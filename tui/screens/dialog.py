"""Small windows that ask one thing."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from protclust.tui.keys import key
from protclust.tui.pictures.picture import Drawing
from protclust.tui.pictures.text import text
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.sheet import Sheet


class Dialog(ModalScreen[None]):
    """Closes before it gives its answer, and gives none if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", "Cancel")]
    hint = "enter: accept · esc: cancel"

    def __init__(self, title: str, answered: Callable[[Any], object], explanation: str, *parts: Widget) -> None:
        super().__init__()
        self._heading, self._answered, self._explanation, self._parts = title, answered, explanation, parts

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title, box.border_subtitle = text(self._heading), self.hint
            if self._explanation:
                yield Static(text(self._explanation), id="explanation")
            yield from self._parts

    def on_mount(self) -> None:
        self.set_focus(self.focus_chain[0])

    def action_close(self) -> None:
        if self.is_current:
            self.dismiss()

    def answer(self, value: object) -> object:
        self.action_close()
        return self._answered(value)


class Prompt(Dialog):
    """Asks for a line of text."""

    def __init__(self, title: str, answered: Callable[[str], object], value: str, explanation: str = "") -> None:
        field = Field(self.answer, value)
        field.select_on_focus = False
        super().__init__(title, answered, explanation, field)


class Form(Dialog):
    """Has several lines. Enter on any of them runs the action `accept`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,tab", "move(1)", "Next line"),
        key("up,shift+tab", "move(-1)", "Previous line"),
    ]

    def action_move(self, direction: int) -> None:
        self.focus_next() if direction > 0 else self.focus_previous()


class Picker(Dialog):
    """Asks for one of a picture's targets."""

    def __init__(
        self, title: str, answered: Callable[[Any], object], choices: Drawing, explanation: str = "", line: int = 0
    ) -> None:
        self._sheet = Sheet(self.answer)
        self._sheet.clicks_to_open, self._sheet.always_marked = 1, True
        self._choices, self._line = choices, line
        super().__init__(title, answered, explanation, self._sheet)

    def on_mount(self) -> None:
        self._sheet.show(self._choices)
        self._sheet.cursor = self._line
