"""The keys of a screen, and what the signs mean."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.keys import format_key, key_to_character

from protclust.tui.keys import key
from protclust.tui.pictures.picture import Block, Lines, section
from protclust.tui.pictures.text import MUTED, fit, labelled, text, wrap
from protclust.tui.screens.dialog import Dialog
from protclust.tui.widgets.sheet import Sheet

KEY_WIDTH = 16


def key_names(binding: Binding) -> str:
    return " ".join(
        format_key(name) if key_to_character(name) or len(name) < 6 else name for name in binding.key.split(",")
    )


class HelpScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [key("q,question_mark,f1", "close", "Close")]
    hint = "j k: scroll · esc: close"

    def __init__(self, introduction: str, keys: dict[str, Iterable[BindingType]]) -> None:
        self._sheet = Sheet(self.answer)
        self._drawing = partial(_help, introduction, keys)
        super().__init__("Help", lambda _: None, "", self._sheet)

    def on_mount(self) -> None:
        self._sheet.show(self._drawing)


def _help(introduction: str, keys: dict[str, Iterable[BindingType]], size: Size) -> Lines:
    lines: Block = [*wrap(text(introduction, MUTED), size.width), text("")]
    for title, bindings in keys.items():
        meanings: dict[str, list[str]] = {}
        for binding in bindings:
            if isinstance(binding, Binding):
                meanings.setdefault(binding.tooltip, []).append(key_names(binding))
        rows = (
            labelled(fit(" ".join(names), KEY_WIDTH, "bold"), text(meaning), size.width)
            for meaning, names in meanings.items()
        )
        lines += section(title, (line for row in rows for line in row))
    return Lines(lines)
