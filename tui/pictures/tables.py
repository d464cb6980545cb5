"""Names side by side, and cross tables."""

import re

from textual.content import Content

from protclust.evidence.model import CrossTable, NameLine
from protclust.tui.pictures.picture import Block
from protclust.tui.pictures.text import DIFFERS, FAINT, GOOD, MUTED, SUBJECT, fit, join, labelled, shorten, text


def names(lines: list[NameLine], width: int) -> Block:
    label_width = min(max(len(line.label) for line in lines), 18)
    drawn: Block = []
    previous = None
    for line in lines:
        differs = DIFFERS if line.label == "subjects" else f"bold underline {GOOD}"
        label = join(
            shorten("" if line.label == previous else line.label, label_width, MUTED),
            text(f"{line.count:>4}× " if line.count else "    → ", MUTED),
        )
        drawn += labelled(label, join(*(text(word.text, differs * word.differs) for word in line.words)), width)
        previous = line.label
    return drawn


def cross_table(table: CrossTable, width: int) -> Block:
    """Cells that hold subjects are in brackets, and gaps are dots. Long headings give way to numbers."""
    short = [re.sub(r"^(subunit|chain|component) ", "", column) for column in table.columns]
    numbers = [f"#{number}" for number in range(1, len(short) + 1)]
    fitting = (heads for heads in (table.columns, short) if sum(max(len(head), 2) + 2 for head in heads) <= width / 2)
    heads = next(fitting, numbers)
    widths = [
        max(len(head), *(len(str(row.counts[index])) + 1 for row in table.rows)) + 2 for index, head in enumerate(heads)
    ]
    label_width = max(min(max(len(row.label) for row in table.rows), width - sum(widths)), 12)
    lines: Block = [
        join(fit("", label_width), *(text(f"{head} ".rjust(w), "bold") for head, w in zip(heads, widths, strict=True)))
    ]
    for row in table.rows:
        cells = map(_cell, row.counts, row.marked, widths)
        lines.append(join(shorten(row.label, label_width), *cells))
    if table.more_rows:
        lines.append(text(f"and {table.more_rows:,} more", MUTED))
    for head, column, legend in zip(heads, table.columns, table.legend, strict=True):
        if meaning := ", ".join(filter(None, (column if heads is numbers else "", legend))):
            lines.append(shorten(f"{head}: {meaning}", width, MUTED))
    return lines


def _cell(count: int, marked: bool, width: int) -> Content:
    if marked:
        return text(f"[{count}]".rjust(width), SUBJECT)
    return text(f"{count} ".rjust(width)) if count else text("· ".rjust(width), FAINT)
