"""What the console keeps at hand: the views and macros, and example queries."""

import re
from dataclasses import dataclass
from functools import cache

from protclust.steps import sql


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Relation:
    name: str
    kind: str  # view, table or macro
    description: str
    columns: list[Column]  # a macro's parameters


@dataclass(frozen=True)
class Example:
    title: str
    sql: str


@cache
def examples() -> list[Example]:
    """The cookbook."""
    blocks = re.findall(r"^-- (.+)\n((?:(?!--).+\n)+)", sql("console/examples"), re.MULTILINE)
    return [Example(title, query.strip()) for title, query in blocks]
