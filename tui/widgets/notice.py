"""Lines about a state that lasts, such as decisions that wait outside the file."""

from textual.content import Content
from textual.widgets import Static

from protclust.tui.pictures.text import text


class Notice(Static):
    """Takes no room while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__(id="notice")
        self._lines: list[str] = []

    def show(self, *lines: object) -> None:
        """Those of `lines` that are not empty."""
        before, self._lines = self._lines, [str(line) for line in lines if line]
        if self._lines != before:
            self.display = bool(self._lines)
            self.update(Content("\n").join(map(text, self._lines)), layout=len(before) != len(self._lines))
