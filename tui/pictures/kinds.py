"""The number of findings of each kind."""

from collections import Counter
from dataclasses import dataclass

from protclust.tui.pictures.picture import Line, Lines
from protclust.tui.pictures.text import MUTED, fit, join, kind_name, text
from textual.geometry import Size


@dataclass(frozen=True)
class KindChoice:
    kind: str | None


def kind_counts(kinds: list[str], counts: Counter[str], chosen: str | None, size: Size) -> Lines:
    def line(kind: str | None) -> Line:
        count = counts[kind] if kind else counts.total()
        style = "bold reverse $primary" if kind == chosen else "" if count else MUTED
        label = join(fit(kind_name(kind) if kind else "any kind", size.width - 7), f"{count:>7,}")
        return Line(text(label.plain, style), KindChoice(kind))

    return Lines(map(line, [None, *kinds]))
