"""A multiple alignment that scrolls both ways, with its labels, ruler and consensus held in place."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import inf

from textual.content import Content, Span
from textual.geometry import Size

from protclust.explore.models import Alignment
from protclust.residues import Column, Columns
from protclust.tui.pictures.labels import Labels
from protclust.tui.pictures.picture import Picture, entry_link
from protclust.tui.pictures.text import FAINT, MUTED, SUBJECT, fit, join, shorten, text

# Clustal's classes of residue.
_CLASSES = {
    "AILMFWVC": "#80a0f0",
    "KR": "#f0705f",
    "DE": "#d070d0",
    "NQST": "#50c878",
    "G": "#f0a060",
    "P": "#d8d050",
    "HY": "#40c0c0",
}
_COLOURS = {residue: colour for residues, colour in _CLASSES.items() for residue in residues}
MARK, _MARKED = "▼", "bold reverse $foreground on $background"
_LEVELS = " ▁▂▃▄▅▆▇█"


class AlignmentPicture(Picture):
    """A residue is coloured where it is of the same class as the consensus, so departures show as plain letters."""

    def __init__(self, alignment: Alignment, labels: Labels, deciding: Columns | None, size: Size) -> None:
        self.alignment, self.labels = alignment, labels
        self.order = _nearest_first(alignment, labels, deciding.accession if deciding else None)
        first, length = self.order[0], len(alignment.consensus)
        # Around a finding, positions are those of the first subject, as in its summary and in UniProt.
        self.numbered = alignment.accessions[first] if labels[alignment.accessions[first]].is_subject else None
        columns = [n for n, residue in enumerate(alignment.rows[first]) if residue != "-" or not self.numbered]
        tens = enumerate(columns[9::10], 1)
        self.ruler = _placed(((column - len(str(10 * n)) + 1, str(10 * n)) for n, column in tens), length)
        self.start = columns[0]

        marked = deciding.columns if deciding and deciding.accession == self.numbered else []
        marks = {_column_of(one, columns, length): one.mark for one in marked}
        self.marked = sorted(marks)
        room = {column: after - column - 1 for column, after in pairwise([*self.marked, inf])}
        self.marks = _placed(((n, MARK + marks[n] * (len(marks[n]) < room[n])) for n in self.marked), length)
        self.pinned = 3 + bool(marks)
        self.id_width = min(max(labels.identifier(accession).cell_length for accession in alignment.accessions), 20)
        self.margin = max(size.width * 3 // 10, self.id_width + 2, 16)
        self.height = self.pinned + len(alignment.rows)
        self.width = self.margin + max(length, len(self.marks.rstrip()))
        self.stops = [column - (size.width - self.margin) // 2 for column in self.marked]

    def line(self, index: int, left: int, width: int) -> Content:
        alignment = self.alignment
        shown = slice(left, left + width - self.margin)
        if index == 0:
            count = f"{len(alignment.rows)} of {alignment.total:,}" if alignment.total > len(alignment.rows) else ""
            caption = f"in {self.numbered}" if self.numbered else count
            return join(fit(caption, self.margin, MUTED), text(self.ruler[shown], MUTED))
        if index == 1:
            levels = "".join(_LEVELS[round(share * 8)] for share in alignment.conservation[shown])
            return join(fit("conservation", self.margin, MUTED), text(levels, "$primary"))
        if index == 2:
            return join(fit("consensus", self.margin, MUTED), text(alignment.consensus[shown], "bold"))
        if index < self.pinned:
            return join(
                fit(f"{len(self.marked)} deciding (keys , .)", self.margin, MUTED), text(self.marks[shown], SUBJECT)
            )
        row = self.order[index - self.pinned]
        accession = alignment.accessions[row]
        name = shorten(self.labels[accession].name, self.margin - self.id_width - 2, self.labels.colour(accession))
        label = join(fit(self.labels.identifier(accession), self.id_width), name, between=" ")
        residues = _residues(alignment.rows[row][shown], alignment.consensus[shown])
        marks = [Span(n - left, n - left + 1, _MARKED) for n in self.marked if 0 <= n - left < len(residues)]
        return fit(label, self.margin) + residues.add_spans(marks)

    def target(self, index: int) -> object | None:
        return entry_link(self.alignment.accessions[self.order[index - self.pinned]]) if index >= self.pinned else None


def _placed(labels: Iterable[tuple[int, str]], length: int) -> str:
    """A line with each label starting at its column."""
    cells = [" "] * length
    for column, label in labels:
        cells[column : column + len(label)] = label
    return "".join(cells)


def _column_of(deciding: Column, columns: list[int], length: int) -> int:
    """Where the subject has no residue, it is the gap after `position`."""
    at = columns[min(deciding.position, len(columns)) - 1] if deciding.position else columns[0]
    return min(at + (deciding.residue == "-"), length - 1)


def _nearest_first(alignment: Alignment, labels: Labels, foremost: str | None) -> list[int]:
    """Subjects, then the rows most like the first of them. Without subjects, the alignment's own order."""
    rows = range(len(alignment.rows))
    subjects = [row for row in rows if labels[alignment.accessions[row]].is_subject]
    subjects.sort(key=lambda row: (alignment.accessions[row] != foremost, alignment.accessions[row]))
    first = alignment.rows[subjects[0]] if subjects else ""

    def likeness(row: int) -> int:
        return sum(ours == theirs != "-" for ours, theirs in zip(first, alignment.rows[row], strict=False))

    return subjects + sorted((row for row in rows if row not in subjects), key=likeness, reverse=True)


def _style(residue: str, consensus: str) -> str:
    if residue == "-":
        return FAINT
    colour = _COLOURS.get(residue)
    return f"#101010 on {colour}" if colour and colour == _COLOURS.get(consensus) else ""


def _residues(residues: str, consensus: str) -> Content:
    spans, start = [], 0
    for style, run in groupby(map(_style, residues, consensus)):
        end = start + len(list(run))
        if style:
            spans.append(Span(start, end, style))
        start = end
    return Content(residues, spans)
