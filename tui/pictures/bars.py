"""Sequences to scale: coverage with domains, and ranges of length."""

from itertools import groupby
from math import ceil

from textual.content import Content

from protclust.evidence.model import Bar, Diagram, Group, Span
from protclust.evidence.wording import percent
from protclust.tui.pictures.picture import Block, Line, entry_link
from protclust.tui.pictures.text import (
    FAINT,
    GOOD,
    MUTED,
    REFERENCE_MARK,
    SERIES,
    SUBJECT,
    entry_label,
    fit,
    join,
    shorten,
    text,
)

ALIGNED, UNALIGNED = "▇", "▂"
ROOMY = 100
_SHORT_TRUST = {"experimental": "experim.", "automatic": "auto", "predicted": "predict."}


def legend(diagram: Diagram) -> str:
    cites = any(bar.in_reference for bar in diagram.bars)
    return f"{ALIGNED} aligned  {UNALIGNED} not aligned  % identical" + f"  {REFERENCE_MARK} reference" * cites


def coverage(diagram: Diagram, width: int) -> Block:
    """A line for each sequence, with its domains below it wherever they differ from those above."""
    id_width = min(max(len(entry_label(bar)) for bar in diagram.bars), 18)
    # The organism tells an orthologue from a paralogue.
    organism_width = min(max(len(bar.organism or "") for bar in diagram.bars), width // 6) if width >= ROOMY else 0
    trusts = [bar.trust if width >= ROOMY else _SHORT_TRUST.get(bar.trust, bar.trust) for bar in diagram.bars]
    trust_width = max(map(len, trusts))
    length_width = max(len(f"{bar.length} aa") for bar in diagram.bars)
    room = max(width - id_width - length_width - 11 - trust_width - organism_width, 20)
    name_width = min(max(len(bar.label) for bar in diagram.bars), room * 2 // 3)
    cells = room - name_width
    scale = cells / diagram.width
    lines: Block = []
    above: list[str] = []
    for bar, trust in zip(diagram.bars, trusts, strict=True):
        style = SUBJECT if bar.is_subject else ""
        identity = "same" if bar.is_identical else percent(bar.identity)
        row = join(
            fit(entry_label(bar), id_width, style),
            shorten(bar.label, name_width, style),
            _bar(bar, scale, cells),
            text(f"{bar.length} aa".rjust(length_width), MUTED),
            fit(identity.rjust(5), 5, "bold"),
            fit(trust, trust_width, {"experimental": GOOD, "curated": ""}.get(bar.trust, MUTED)),
            fit(bar.organism, organism_width, f"italic {MUTED}") if organism_width else "",
            between=" ",
        )
        lines.append(Line(row, entry_link(bar.accession)))
        labels = [domain.label for domain in bar.domains]
        if labels and labels != above:
            lines.append(domain_line(bar.domains, bar.offset, scale).pad_left(id_width + name_width + 2))
        above = labels
    return lines


def _cells(first: int, last: int, scale: float) -> range:
    start = int((first - 1) * scale)
    return range(start, max(start + 1, ceil(last * scale - 1e-9)))


def _bar(bar: Bar, scale: float, cells: int) -> Content:
    marks = [" "] * cells
    for mark, spans in ((UNALIGNED, [Span("", 1, bar.length)]), (ALIGNED, bar.aligned)):
        for span in spans:
            for cell in _cells(bar.offset + span.first, bar.offset + span.last, scale):
                marks[min(cell, cells - 1)] = mark
    colour = "$accent" if bar.is_subject else "$primary"
    return join(*(text("".join(run), colour if mark == ALIGNED else f"{colour} 60%") for mark, run in groupby(marks)))


def domain_line(domains: list[Span], offset: int, scale: float) -> Content:
    line = Content("")
    for domain in domains:
        cells = _cells(offset + domain.first, offset + domain.last, scale)
        start = max(cells.start, line.cell_length)
        if (inner := cells.stop - start - 2) >= -1:
            label = f"└{domain.label[:inner].center(inner, '─')}┘" if inner >= 0 else "╵"
            line = line.pad_right(start - line.cell_length) + text(label, SERIES[2])
    return line


def length_ranges(groups: list[Group], width: int) -> Block:
    """A bar up to each side's shortest length, and a thinner one on to its longest."""
    label_width = min(max(len(group.label) for group in groups), width // 3)
    cells = max(width - label_width - 22, 4)
    scale = cells / max(group.longest for group in groups)
    lines: Block = []
    for group in groups:
        colour = "$accent" if group.is_subject else "$primary"
        shortest, longest = (max(1, round(length * scale)) for length in (group.shortest, group.longest))
        span = str(group.shortest) if group.shortest == group.longest else f"{group.shortest}–{group.longest}"
        bar = join(text(ALIGNED * shortest, colour), text(UNALIGNED * (longest - shortest), f"{colour} 60%"))
        lines.append(
            join(
                shorten(group.label, label_width),
                text(f"{group.count:>5}×", MUTED),
                bar,
                text(f"{span} aa", MUTED),
                between=" ",
            )
        )
    return lines


def meter(fraction: float, cells: int) -> Content:
    filled = round(fraction * cells)
    return join(text("━" * filled, "$primary"), text("─" * (cells - filled), FAINT))
