"""Why an entry was listed, or was not."""

from functools import partial

from textual.content import Content
from textual.geometry import Size

from protclust.errors import ProtclustError
from protclust.evidence.explanation import explain
from protclust.store import Database
from protclust.tui.pictures.picture import Block, Drawing, Lines, entry_link, leading, message
from protclust.tui.pictures.text import labelled, text


def explained(database: Database, accession: str) -> Drawing:
    try:
        return partial(_drawn, explain(database, accession).rows())
    except ProtclustError as error:  # such as an entry of the reference, which is never judged
        return message(str(error))


def _drawn(rows: list[tuple[str, str | None]], size: Size) -> Lines:
    lines: Block = []
    for number, (row, accession) in enumerate(rows):
        body = row.lstrip()
        wrapped = labelled(Content.blank(len(row) - len(body)), text(body, "" if number else "bold"), size.width)
        lines += leading(accession and entry_link(accession), wrapped)
    return Lines(lines)
