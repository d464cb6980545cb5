"""A similarity network, with its edges in Braille dots."""

from collections import Counter, defaultdict
from itertools import groupby
from string import ascii_uppercase

from protclust.tui.pictures.labels import SUBJECT_MARK, Labels
from protclust.tui.pictures.picture import Lines
from protclust.tui.pictures.text import BAD, FAINT, MUTED, SERIES, SUBJECT, fit, join, plural, shorten, text
from textual.content import Content
from textual.geometry import Size

from protclust.explore.models import Edge, Network

EDGES_A_NODE = 3
GROUPS_NAMED = 8
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # a cell is 2 dots wide and 4 high

Cell = tuple[int, int]


def network(drawn: Network, labels: Labels, size: Size) -> Lines:
    """A letter for each sequence, by group. The legend stands to the right."""
    legend_width = min(44, size.width // 3 + 4)
    width, height = max(size.width - legend_width - 2, 10), max(size.height, 8)
    places = {
        node.accession: (round(node.x * (2 * width - 1)), round(node.y * (4 * height - 1))) for node in drawn.nodes
    }
    cells = _edge_cells(_strongest(drawn.edges), places)

    sizes = Counter(node.group for node in drawn.nodes).most_common(GROUPS_NAMED)
    marks = {
        group: (ascii_uppercase[rank], f"bold {SERIES[rank % len(SERIES)]}") for rank, (group, _) in enumerate(sizes)
    }
    for node in sorted(drawn.nodes, key=lambda node: labels[node.accession].is_subject):
        x, y = places[node.accession]
        is_subject = labels[node.accession].is_subject
        cells[x // 2, y // 4] = (SUBJECT_MARK, SUBJECT) if is_subject else marks.get(node.group, ("o", MUTED))

    legend = []
    for group, count in sizes:
        members = [node for node in drawn.nodes if node.group == group]
        subjects = sum(labels[node.accession].is_subject for node in members)
        held = text(f"{SUBJECT_MARK} {plural(subjects, 'subject')}" if subjects else "", SUBJECT)
        legend.append(join(text(*marks[group]), group or "no group", text(f"{count} shown", MUTED), held, between=" "))
        name = Counter(node.name for node in members).most_common(1)[0][0]
        legend.append(shorten(name, legend_width - 2, MUTED).pad_left(2))
    legend += [
        Content(""),
        join(text("⠒⠒", FAINT), text(" best hits within a group", MUTED)),
        join(text("⠂⠂", BAD), text(" hits between groups", MUTED)),
    ]
    if drawn.total > len(drawn.nodes):
        legend.append(text(f"{len(drawn.nodes)} of {drawn.total:,} sequences", MUTED))

    def row(y: int) -> Content:
        runs = groupby((cells.get((x, y), (" ", "")) for x in range(width)), key=lambda cell: cell[1])
        picture = join(*(text("".join(mark for mark, _ in run), style) for style, run in runs))
        return join(picture, fit(legend[y] if y < len(legend) else "", legend_width), between="  ")

    return Lines(map(row, range(max(height, len(legend)))))


def _strongest(edges: list[Edge]) -> list[Edge]:
    """Each node's best few, and its best one to another group. All of them would fill the screen."""
    drawn: Counter[tuple[str, bool]] = Counter()
    kept = []
    for edge in sorted(edges, key=lambda edge: -edge.bitscore):
        ends = [(edge.source, edge.cut), (edge.target, edge.cut)]
        if (max(drawn[end] for end in ends) < 1) if edge.cut else (min(drawn[end] for end in ends) < EDGES_A_NODE):
            drawn.update(ends)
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
            dots[x // 2, y // 4] |= _DOTS[x % 2][y % 4]
            if edge.cut:
                cut.add((x // 2, y // 4))
    return {cell: (chr(0x2800 + bits), BAD if cell in cut else FAINT) for cell, bits in dots.items()}
