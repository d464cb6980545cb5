"""Pieces of styled text. Everything from a database goes through `text`, so it is never markup or a control code."""

import re
from typing import Protocol

from textual.content import Content

from protclust.accessions import public
from protclust.kinds import kind_of
from protclust.text import printable

MUTED = "$foreground 60%"
FAINT = "$foreground 30%"
HEADING = "bold $text-primary"
SUBJECT = "bold $text-accent"
DIFFERS = "bold underline $text-accent"
GOOD = "$text-success"
WARNING = "$text-warning"
BAD = "$text-error"
LINK = "underline $text-primary"
SERIES = ("$text-primary", "$text-success", "$text-secondary", "$text-error", "$text-warning")

# Each status has a sign as well as a colour.
STATUS_MARKS = {
    "open": (" ", "$foreground"),
    "confirmed": ("✓", GOOD),
    "dismissed": ("✗", BAD),
    "deferred": ("»", WARNING),
    "reported": ("↗", "$text-primary"),
}

REFERENCE_MARK = "†"

Piece = Content | str


def text(value: str | None, style: str = "") -> Content:
    """`value` on one line."""
    clean = printable(re.sub("[\t\n]", " ", value or ""))
    return Content.styled(clean, style) if style and clean else Content(clean)


def join(*pieces: Piece, between: str = "") -> Content:
    return Content(between).join(text(piece) if isinstance(piece, str) else piece for piece in pieces if piece)


def fit(piece: Piece | None, width: int, style: str = "") -> Content:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    content = piece if isinstance(piece, Content) else text(piece, style)
    return content.truncate(max(width, 1), ellipsis=True, pad=True)


def shorten(name: str | None, width: int, style: str = "") -> Content:
    """Like `fit`, but cut in the middle, since names differ at either end: "… subunit A"."""
    name = name or ""
    if len(name) > width > 12:
        tail = width // 3
        name = f"{name[: width - tail - 1]}…{name[-tail:]}"
    return fit(name, width, style)


def wrap(content: Content, width: int) -> list[Content]:
    return [content] if content.cell_length <= width else [line.rstrip() for line in content.wrap(max(width, 10))]


def labelled(label: Content, body: Content, width: int) -> list[Content]:
    """`body` wrapped into a column to the right of `label`."""
    first, *rest = wrap(body, width - label.cell_length)
    return [label + first, *(line.pad_left(label.cell_length) for line in rest)]


def kind_name(kind: str) -> str:
    """Its title, as it stands within a sentence."""
    title = kind_of(kind).title
    return title if title[:2].isupper() else title.lower()


class Cited(Protocol):
    @property
    def accession(self) -> str: ...
    @property
    def in_reference(self) -> bool: ...


def entry_label(entry: Cited) -> str:
    """Its accession, with a mark if it belongs to the reference."""
    return public(entry.accession) + REFERENCE_MARK if entry.in_reference else entry.accession
