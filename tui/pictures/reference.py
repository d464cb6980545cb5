"""What the console keeps at hand: the schema, and queries to start from."""

from collections.abc import Iterable
from dataclasses import dataclass

from textual.geometry import Size

from protclust.console import Column, Relation
from protclust.tui.pictures.picture import BLANK, Block, Line, Lines, leading
from protclust.tui.pictures.text import MUTED, join, text, wrap


@dataclass(frozen=True)
class Query:
    sql: str


def schema(relations: list[Relation], unfolded: set[str], size: Size) -> Lines:
    def described(item: Relation | Column, indent: int) -> Block:
        lines = wrap(text(item.description, MUTED), size.width - indent) if item.description else []
        return [line.pad_left(indent) for line in lines]

    lines: Block = []
    for relation in relations:
        is_open = relation.name in unfolded
        head = join("▾" if is_open else "▸", text(relation.name, "bold"), text(relation.kind, MUTED), between=" ")
        lines.append(Line(head.truncate(size.width, ellipsis=True), relation))
        if is_open:
            lines += described(relation, 2)
            for column in relation.columns:
                name = join(text(column.name, "$text-primary"), text((column.type or "").lower(), MUTED), between=" ")
                lines += [Line(name.pad_left(2).truncate(size.width, ellipsis=True), column), *described(column, 4)]
            lines.append(BLANK)
    return Lines(lines)


def queries(titled: Iterable[tuple[str, str]], size: Size) -> Lines:
    lines: Block = []
    for title, sql in titled:
        lines += [*leading(Query(sql), wrap(text(" ".join(title.split())), size.width)[:3]), BLANK]
    return Lines(lines or [text("Nothing yet.", MUTED)])
