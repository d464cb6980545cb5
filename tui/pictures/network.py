"""A similarity network, with its edges in Braille dots."""

from collections import Counter, defaultdict
from itertools import groupby
from string import ascii_uppercase

from textual.content import Content
from textual.geometry import Size

from protclust.explore.models import Edge, Network, Node
from protclust.text import NO_NAME, counted
from protclust.tui.pictures.labels import SUBJECT_MARK, Labels
from protclust.tui.pictures.picture import Lines
from protclust.tui.pictures.text import BAD, FAINT, MUTED, SERIES, SUBJECT, fit, join, shorten, text

EDGES_A_NODE = 2
NAMES_SHOWN = 8
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # a cell is 2 dots wide and 4 high

Cell = tuple[int, int]


def network(drawn: Network, labels: Labels, size: Size) -> Lines:
    """Each sequence has the letter of its own name. The legend stands to the right."""
    legend_width = min(44, size.width // 3 + 4)
    width, height = max(size.width - legend_width - 2, 10), max(size.height, 8)
    places = {
        node.accession: (round(node.x * (2 * width - 1)), round(node.y * (4 * height - 1))) for node in drawn.nodes
    }
    cells = _edge_cells(_strongest(drawn.edges), places)

    by_name: defaultdict[str | None, list[Node]] = defaultdict(list)
    for node in drawn.nodes:
        by_name[node.name].append(node)
    named = min(NAMES_SHOWN, (height - 4) // 2)
    legend = []
    for rank, (name, members) in enumerate(sorted(by_name.items(), key=lambda pair: -len(pair[1]))):
        is_named = rank < named
        mark = (ascii_uppercase[rank], f"bold {SERIES[rank % len(SERIES)]}") if is_named else ("o", MUTED)
        cells |= {_cell(places[node.accession]): mark for node in members}
        if is_named:
            groups = ", ".join(dict.fromkeys(node.group or "no group" for node in members))
            legend.append(join(text(*mark), shorten(name or NO_NAME, legend_width - 2), between=" "))
            legend.append(text(f"  {len(members)} in {groups}", MUTED))
    if len(by_name) > named:
        legend.append(text(f"o {counted(len(by_name) - named, 'other name')}", MUTED))
    subjects = [node for node in drawn.nodes if labels[node.accession].is_subject]
    cells |= {_cell(places[node.accession]): (SUBJECT_MARK, SUBJECT) for node in subjects}
    legend += [
        text(f"{SUBJECT_MARK} {counted(len(subjects), 'subject')}" if subjects else "", SUBJECT),
        join(text("⠒⠒", FAINT), text(" best hits within a group", MUTED)),
        join(text("⠂⠂", BAD), text(" best hits between groups", MUTED)),
    ]
    if drawn.total > len(drawn.nodes):
        legend.append(text(f"{len(drawn.nodes)} of {drawn.total:,} sequences", MUTED))

    def row(y: int) -> Content:
        runs = groupby((cells.get((x, y), (" ", "")) for x in range(width)), key=lambda cell: cell[1])
        picture = join(*(text("".join(mark for mark, _ in run), style) for style, run in runs))
        return join(picture, fit(legend[y] if y < len(legend) else "", legend_width), between="  ")

    return Lines(map(row, range(max(height, len(legend)))))


def _cell(dot: Cell) -> Cell:
    return dot[0] // 2, dot[1] // 4


def _strongest(edges: list[Edge]) -> list[Edge]:
    """Each node's best few, and whatever else keeps the network in one piece. All of them would fill the screen."""
    drawn: Counter[str] = Counter()
    pieces: dict[str, set[str]] = {}
    kept = []
    for edge in sorted(edges, key=lambda edge: -edge.bitscore):
        one, other = (pieces.setdefault(end, {end}) for end in (edge.source, edge.target))
        if one is not other or min(drawn[edge.source], drawn[edge.target]) < EDGES_A_NODE:
            drawn.update((edge.source, edge.target))
            one |= other
            pieces |= dict.fromkeys(other, one)
            kept.append(edge)
    return kept


def _edge_cells(edges: list[Edge], places: dict[str, Cell]) -> dict[Cell, tuple[str, str]]:
    dots: defaultdict[Cell, int] = defaultdict(int)
    cut = set()
    for edge in edges:
        (x0, y0), (x1, y1) = places[edge.source], places[edge.target]
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(0, steps + 1, 2 if edge.cut else 1):  # dotted, for screens without colour
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            dots[_cell((x, y))] |= _DOTS[x % 2][y % 4]
            if edge.cut:
                cut.add(_cell((x, y)))
    return {cell: (chr(0x2800 + bits), BAD if cell in cut else FAINT) for cell, bits in dots.items()}
