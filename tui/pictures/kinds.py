"""The number of findings of each kind, with the work to do apart from the rest."""

from collections import Counter
from typing import NamedTuple

from textual.geometry import Size

from protclust.kinds import KINDS, kind_of
from protclust.tui.pictures.picture import Line, Lines
from protclust.tui.pictures.text import MUTED, fit, join, kind_name, text

CLAIMS_FROM = 60  # columns
LABEL = 18
_ORDER = {kind: place for place, kind in enumerate(KINDS)}


class KindChoice(NamedTuple):
    is_work: bool | None
    kind: str | None = None

    @property
    def label(self) -> str:
        return kind_name(self.kind) if self.kind else "work to do" if self.is_work else "nothing to fix"

    def count(self, counts: Counter[tuple[bool, str]]) -> int:
        return sum(n for (is_work, kind), n in counts.items() if is_work == self.is_work and self.kind in (None, kind))


def kind_choices(kinds: list[tuple[bool, str]]) -> list[KindChoice]:
    """The work to do and the rest, each followed by its kinds."""
    choices = {KindChoice(True), *(KindChoice(is_work, one) for is_work, kind in kinds for one in (None, kind))}
    return sorted(choices, key=lambda c: (not c.is_work, _ORDER.get(c.kind, len(KINDS)) if c.kind else -1, c.label))


def kind_counts(choices: list[KindChoice], counts: Counter[tuple[bool, str]], chosen: KindChoice, size: Size) -> Lines:
    def line(choice: KindChoice) -> Line:
        count, has_claims = choice.count(counts), size.width >= CLAIMS_FROM
        style = "bold reverse $primary" if choice == chosen else "bold" if not choice.kind else "" if count else MUTED
        label = fit(" " * bool(choice.kind) + choice.label, LABEL if has_claims else size.width - 7)
        claim = fit(kind_of(choice.kind).claim, size.width - LABEL - 9, MUTED) if choice.kind and has_claims else ""
        return Line(join(text(f"{label.plain}{count:>7,}", style), claim, between="  "), choice)

    return Lines(map(line, choices))
