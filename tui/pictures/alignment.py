"""A multiple alignment that scrolls both ways, with its labels, ruler and consensus held in place."""

from itertools import groupby

from protclust.tui.pictures.labels import Labels
from protclust.tui.pictures.picture import Picture, entry_link
from protclust.tui.pictures.text import FAINT, MUTED, fit, join, shorten, text
from textual.content import Content, Span
from textual.geometry import Size

from protclust.explore.models import Alignment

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
_LEVELS = " ▁▂▃▄▅▆▇█"


class AlignmentPicture(Picture):
    """A residue is coloured where it is of the same class as the consensus, so departures show as plain letters."""

    pinned = 3

    def __init__(self, alignment: Alignment, labels: Labels, size: Size) -> None:
        self.alignment, self.labels = alignment, labels
        self.order = _nearest_first(alignment, labels)
        self.id_width = min(max(labels.identifier(accession).cell_length for accession in alignment.accessions), 20)
        self.margin = max(size.width * 3 // 10, self.id_width + 2, 16)
        self.height = self.pinned + len(alignment.rows)
        self.width = self.margin + len(alignment.consensus)

    def line(self, index: int, left: int, width: int) -> Content:
        alignment = self.alignment
        shown = slice(left, left + width - self.margin)
        if index == 0:
            count = f"{len(alignment.rows)} of {alignment.total:,}" if alignment.total > len(alignment.rows) else ""
            first = left // 10 * 10
            ruler = "".join(
                f"{end:>10}" for end in range(first + 10, min(shown.stop, len(alignment.consensus)) + 1, 10)
            )
            return join(fit(count, self.margin, MUTED), text(ruler[left - first :], MUTED))
        if index == 1:
            levels = "".join(_LEVELS[round(share * 8)] for share in alignment.conservation[shown])
            return join(fit("conservation", self.margin, MUTED), text(levels, "$primary"))
        if index == 2:
            return join(fit("consensus", self.margin, MUTED), text(alignment.consensus[shown], "bold"))
        row = self.order[index - self.pinned]
        accession = alignment.accessions[row]
        name = shorten(self.labels[accession].name, self.margin - self.id_width - 2, self.labels.colour(accession))
        label = join(fit(self.labels.identifier(accession), self.id_width), name, between=" ")
        return fit(label, self.margin) + _residues(alignment.rows[row][shown], alignment.consensus[shown])

    def target(self, index: int) -> object | None:
        return entry_link(self.alignment.accessions[self.order[index - self.pinned]]) if index >= self.pinned else None


def _nearest_first(alignment: Alignment, labels: Labels) -> list[int]:
    """Subjects, then the rows most like the first of them. Without subjects, the alignment's own order."""
    rows = range(len(alignment.rows))
    subjects = [row for row in rows if labels[alignment.accessions[row]].is_subject]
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
