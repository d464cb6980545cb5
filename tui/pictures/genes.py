"""A gene among its neighbours on the contig."""

from collections.abc import Sequence

from protclust.evidence.model import Gene
from protclust.text import NO_NAME
from protclust.tui.pictures.picture import Block, Line, entry_link
from protclust.tui.pictures.text import MUTED, SUBJECT, fit, join, shorten, text

LEGEND = "↓ same strand  ↑ other strand"


def neighbouring(genes: Sequence[Gene], width: int) -> Block:
    """In the order of the contig, each with its distance from the gene at hand."""
    id_width = min(max((len(gene.accession) for gene in genes), default=0), 18)
    name_width = min(max((len(gene.name or NO_NAME) for gene in genes), default=0), width - id_width - 23)

    def line(gene: Gene) -> Line:
        style = "" if gene.offset else SUBJECT
        arrow = "↓" if gene.same_strand or not gene.offset else "·" if gene.same_strand is None else "↑"
        distance = f"{gene.distance:,} bp" if gene.offset and gene.distance is not None else ""
        cells = (fit(gene.accession, id_width, style), shorten(gene.name or NO_NAME, name_width, style))
        facts = text(f"{gene.length:>5} aa {distance:>10}", MUTED)
        return Line(join(text(arrow, style), *cells, facts, between=" "), entry_link(gene.accession))

    return [line(gene) for gene in genes]
