"""Wording that every interface shares. It imports nothing heavy, so that `--help` may use it."""

import re
from collections.abc import Sequence

NO_NAME = "(no name)"

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text` with the characters that would command a terminal spelled out."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def some(items: Sequence[str], total: int | None = None, most: int = 3) -> str:
    """The first few, and how many more there are."""
    more = (total or len(items)) - len(items[:most])
    return ", ".join(items[:most]) + (f" and {more:,} more" if more else "")


def enumerated(items: list[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
