"""The console's editor, with highlighting and completion."""

import re
from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import TextArea

from protclust.console import Relation
from protclust.tui.keys import in_order

_LAST_WORD = re.compile(r"\b[^\W\d]\w*$")
_BEFORE_TABLE = re.compile(r"\b(from|join)\s+\w*$", re.IGNORECASE)
OFFERED = 12


def completions(before: str, whole: str, relations: Iterable[Relation], keywords: Iterable[str]) -> list[str]:
    """What the word that ends `before` may become. Columns of the tables that the query names come first."""
    word = _LAST_WORD.search(before)
    if not word or before.count("'") % 2:
        return []
    relations = list(relations)
    names = [relation.name for relation in relations]
    if not _BEFORE_TABLE.search(before):
        named = set(re.findall(r"\w+", whole.lower()))
        tables = [relation for relation in relations if relation.kind != "macro"]
        near, far = (
            [c.name for t in tables if (t.name in named) == is_named for c in t.columns] for is_named in (True, False)
        )
        names = (
            [*near, *keywords, *names, *far]
            if word[0].isupper() or word.start() == 0
            else [*near, *names, *far, *keywords]
        )
    start = word[0].lower()
    return [name for name in dict.fromkeys(names) if name.lower().startswith(start) and name.lower() != start][:OFFERED]


class SqlEditor(TextArea):
    """Shows the first completion in place, and tells `offered` of them all."""

    BINDINGS: ClassVar[list[BindingType]] = in_order(TextArea.BINDINGS)

    def __init__(self, text: str, offered: Callable[[list[str]], object]) -> None:
        self.relations: list[Relation] = []
        self.keywords: list[str] = []
        self._offered = offered
        self._offers: list[str] = []
        super().__init__(text, language="sql", theme="css", placeholder="SELECT * FROM findings LIMIT 10;")
        self.cursor_blink = False

    def on_text_area_selection_changed(self) -> None:
        self.update_suggestion()

    def update_suggestion(self) -> None:
        row, column = self.cursor_location
        is_at_word_end = self.selection.is_empty and not self.document.get_line(row)[column : column + 1].isalnum()
        before = self.get_text_range((0, 0), self.cursor_location) if is_at_word_end else ""
        self._offers = completions(before, self.text, self.relations, self.keywords)
        self._typed = len(word[0]) if (word := _LAST_WORD.search(before)) else 0
        self.suggestion = self._offers[0][self._typed :] if self._offers else ""
        self._offered(self._offers)

    def complete(self) -> bool:
        """Take the first completion, if there is one."""
        self.update_suggestion()
        if not self._offers:
            return False
        row, column = self.cursor_location
        self.replace(self._offers[0], (row, column - self._typed), (row, column), maintain_selection_offset=False)
        return True

    def put(self, query: str) -> None:
        """Replace the whole text, in a way that ctrl+z undoes."""
        self.replace(query, (0, 0), self.document.end, maintain_selection_offset=False)
