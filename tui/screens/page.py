"""What the queue, the explorer and the console have in common."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from protclust.tui.keys import key
from protclust.tui.screens.help import HelpScreen, key_names
from protclust.tui.widgets.sheet import Sheet

if TYPE_CHECKING:
    from protclust.tui.session import Session

EVERYWHERE: list[BindingType] = [
    key("question_mark,f1", "help", "Show the keys", "Help"),
    key("q", "app.quit", "Quit", "Quit"),
    key("colon", "app.console", "Open the SQL console", "SQL"),
    key("r", "app.report", "Write a report", "Report"),
    key("T", "app.switch_theme", "Switch between light and dark"),
    key("ctrl+p", "app.command_palette", "Search all commands"),
]
VIEWING: list[BindingType] = [
    *(key(str(number), f"tab({number - 1})", "Choose a tab") for number in range(1, 9)),
    key("right_square_bracket", "turn(1)", "Next tab"),
    key("left_square_bracket", "turn(-1)", "Previous tab"),
    key("w", "browse", "Open the entry's web page"),
    key("y", "copy", "Copy the accession or the link"),
]
_KEYS_ONLY = ("tab(", "pan(", "leap(", "enter", "complete", "app.command_palette")


class Page(Screen[None]):
    """A full screen. Its help and its commands come from `KEYS`."""

    INTRODUCTION: ClassVar[str]
    KEYS: ClassVar[dict[str, list[BindingType]]]
    AUTO_FOCUS = ""

    @property
    def session(self) -> "Session":
        return cast("Session", self.app)

    def commands(self) -> Iterator[SystemCommand]:
        for bindings in self.KEYS.values():
            for binding in bindings:
                if isinstance(binding, Binding) and not binding.action.startswith(_KEYS_ONLY):
                    run = partial(self.app.run_action, binding.action, self)
                    yield SystemCommand(binding.tooltip, f"Key: {key_names(binding)}", run)

    def pointed(self) -> object:
        """What the keys for copying and for the web act on."""
        return None

    def action_browse(self) -> None:
        self.session.browse(self.pointed())

    def action_copy(self) -> None:
        self.session.copy(self.pointed())

    async def action_help(self) -> None:
        await self.app.push_screen(HelpScreen(self.INTRODUCTION, {**self.KEYS, "Move": Sheet.BINDINGS}))


def bindings_of(keys: dict[str, list[BindingType]]) -> list[BindingType]:
    return [binding for bindings in keys.values() for binding in bindings]
