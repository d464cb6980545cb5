"""A tree with its leaves named."""

from textual.geometry import Size

from protclust import explore
from protclust.explore.models import Tree
from protclust.text import counted
from protclust.tui.pictures.labels import Labels
from protclust.tui.pictures.picture import Block, Line, Lines, entry_link
from protclust.tui.pictures.text import MUTED, join, text


def tree(drawn: Tree, labels: Labels, caption: str, size: Size) -> Lines:
    lines: Block = [text(caption, MUTED).truncate(size.width, ellipsis=True)]
    centre = None
    for branches, leaf in explore.tree_lines(drawn.root, width=size.width // 4):
        if leaf.accession is None or leaf.size > 1:
            label = text(
                counted(leaf.size, "sequence") + (f", such as {leaf.accession}" if leaf.accession else ""), MUTED
            )
        else:
            relative = labels[leaf.accession]
            centre = centre or (len(lines) if relative.is_subject else None)
            label = join(
                labels.identifier(leaf.accession),
                text(relative.name, labels.colour(leaf.accession)),
                text(relative.organism, f"italic {MUTED}"),
                between="  ",
            )
        line = join(text(branches, MUTED), label, between=" ").truncate(size.width, ellipsis=True)
        lines.append(Line(line, entry_link(leaf.accession) if leaf.accession else None))
    return Lines(lines, pinned=1, centre=centre)
