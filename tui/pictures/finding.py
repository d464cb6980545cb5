"""The overview of a finding: the claim, then the pictures that suit its kind, then its entries."""

from itertools import chain, takewhile, zip_longest

from textual.content import Content
from textual.geometry import Size

from protclust.curation.queue import Item
from protclust.evidence.model import Evidence
from protclust.text import counted
from protclust.tui.pictures import bars, claim, entries, genes, residues, tables
from protclust.tui.pictures.picture import BLANK, Block, Line, Lines, section
from protclust.tui.pictures.text import MUTED, entry_label, fit, text, wrap

TWO_COLUMNS = 130
SUBJECTS_SHOWN = 4
GUTTER = 4
WIDE = ("diagrams", "residues")  # these need the whole width, and the rest stands in two columns below them
FOREMOST = ("names", "diagrams", "residues", "genes")  # in one column, these stand above the subjects


def summary_only(item: Item, size: Size) -> Lines:
    """What can be shown before anything has been loaded."""
    return Lines(wrap(text(item.summary, "bold"), size.width))


def overview(evidence: Evidence, size: Size) -> Lines:
    head = [*claim.head(evidence, size.width), BLANK]
    fields = _fields(evidence)
    if size.width < TWO_COLUMNS:
        blocks = [_picture(evidence, field, size.width) for field in fields]
        blocks.insert(max(len(list(takewhile(FOREMOST.__contains__, fields))), 1), _subjects(evidence, size.width))
        return Lines(chain(head, *blocks))

    wide = [line for field in fields if field in WIDE for line in _picture(evidence, field, size.width)]
    width = (size.width - GUTTER) // 2
    blocks = [_picture(evidence, field, width) for field in fields if field not in WIDE]
    blocks.insert(1, _subjects(evidence, width))
    columns: list[Block] = [[], []]
    for block in blocks:
        min(columns, key=len).extend(block)
    return Lines(
        chain(head, wide, (_beside(left, right, width) for left, right in zip_longest(*columns, fillvalue=BLANK)))
    )


def _fields(evidence: Evidence) -> list[str]:
    """The pictures in order. Residues and genes come first where the finding is about them."""
    fields, kind = list(evidence.pictures), evidence.finding.kind
    if "diagrams" in fields[:2] and evidence.requests:  # the head has given the names, and the bars repeat them
        fields.sort(key=lambda field: field != "diagrams")
    if evidence.residues:
        fields.insert(0 if kind == "lost_site" else 1, "residues")
    if evidence.genes:
        fields.insert(0 if kind == "split_gene" else 3, "genes")
    return fields


def _beside(left: Line | Content, right: Line | Content, width: int) -> Line:
    one, other = (side if isinstance(side, Line) else Line(side) for side in (left, right))
    return Line(
        fit(one.content, width).pad_right(GUTTER) + other.content.truncate(width, ellipsis=True),
        one.target or other.target,
    )


def _picture(evidence: Evidence, field: str, width: int) -> Block:
    if field == "names":
        return section("Names", tables.names(evidence.names, width))
    if field == "diagrams":
        diagram = evidence.diagrams[0]
        return section("Nearest relatives", bars.coverage(diagram, width), bars.legend(diagram))
    if field == "residues":
        shown = next(iter(evidence.residues.values()))
        known = {entry.accession: entry_label(entry) for entry in evidence.entries}
        known |= {hit.accession: entry_label(hit) for hit in evidence.neighbours}
        return section("Deciding residues", residues.deciding_columns(shown, known, width), residues.LEGEND)
    if field == "genes":
        return section("Neighbouring genes", genes.neighbouring(evidence.genes, width), genes.LEGEND)
    if field == "groups":
        return section("Lengths", bars.length_ranges(evidence.groups, width), "of the entries listed")
    table = getattr(evidence, field)
    return section(table.title, tables.cross_table(table, width), "[ ] holds subjects")


def _subjects(evidence: Evidence, width: int) -> Block:
    subjects = [entry for entry in evidence.entries if entry.role == "subject"]
    lines = entries.brief(entries.spread(subjects, SUBJECTS_SHOWN), width)
    if more := subjects[SUBJECTS_SHOWN:]:
        lines.append(text(f"and {len(more):,} more under Entries", MUTED))
    if subjects:
        lines += entries.reasons(subjects[0], evidence.enzymes, width, brief=len(subjects) > 1)
    left_out = len(subjects) - len(evidence.subjects)
    title = "Subject" if len(subjects) == 1 else counted(len(evidence.subjects), "subject")
    return section(title, lines, f"{left_out} left out" if left_out else "")
