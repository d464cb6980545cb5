"""The few alignment columns that decide, for a subject, its namesakes and its rivals."""

from protclust.evidence.wording import site_lines
from protclust.residues import Columns
from protclust.tui.pictures.picture import Block, Line, entry_link
from protclust.tui.pictures.text import MUTED, SUBJECT, WARNING, fit, join, shorten, text, wrap

LEGEND = "[ ] is not what the name calls for"
NAME_ROOM = 14


def deciding_columns(shown: Columns, labels: dict[str, str], width: int) -> Block:
    """Numbered as in the subject. Where not all fit, lost sites come first, then other sites."""
    ids = [labels.get(row.accession, row.accession) for row in shown.rows]
    id_width = min(max(map(len, ids)), 18)
    cell = max([4, *(len(str(column.position)) + 1 for column in shown.columns)])
    by_weight = sorted(enumerate(shown.columns), key=lambda pair: (not pair[1].is_lost, pair[1].reason == "telling"))
    kept = sorted(by_weight[: max((width - id_width - NAME_ROOM) // cell, 1)], key=lambda pair: pair[0])
    name_width = width - id_width - cell * len(kept) - 2

    lines: Block = [*wrap(text(shown.summary), width)]
    more = f"  and {len(shown.columns) - len(kept)} more" * (len(kept) < len(shown.columns))
    lines.append(text(" " * id_width + "".join(f"{column.position} ".rjust(cell) for _, column in kept) + more, MUTED))
    for row, label in zip(shown.rows, ids, strict=True):
        style = SUBJECT if row.side == "subject" else ""
        letters = (
            text(f"{letter} ".rjust(cell), style)
            if (letter := row.residues[index]) in (column.expected, ".")
            else text(f"[{letter}]".rjust(cell), style or WARNING)
            for index, column in kept
        )
        name = shorten(row.name, name_width, style or MUTED).pad_left(2)
        lines.append(Line(join(fit(label, id_width, style), *letters, name), entry_link(row.accession)))
    return [*lines, *(fit(site, width, MUTED) for site in site_lines(shown))]
