"""The overview of a finding: the claim, then the pictures that suit its kind, then its entries."""

from itertools import chain, zip_longest

from protclust.tui.pictures import bars, entries, tables
from protclust.tui.pictures.picture import BLANK, Block, Line, Lines, section
from protclust.tui.pictures.text import GOOD, MUTED, STATUS_MARKS, WARNING, fit, labelled, plural, text, wrap
from textual.content import Content
from textual.geometry import Size

from protclust.curation.queue import Item
from protclust.evidence.model import Evidence, Finding

TWO_COLUMNS = 130
SUBJECTS_SHOWN = 4
GUTTER = 4


def summary_only(item: Item, size: Size) -> Lines:
    """What can be shown before anything has been loaded."""
    return Lines(wrap(text(item.summary, "bold"), size.width))


def overview(evidence: Evidence, size: Size) -> Lines:
    head = [*wrap(text(evidence.finding.summary, "bold"), size.width), *_claim(evidence.finding, size.width), BLANK]
    fields = list(evidence.pictures)
    if size.width < TWO_COLUMNS:
        blocks = [_picture(evidence, field, size.width) for field in fields]
        blocks.insert(2 if fields[:2] == ["names", "diagrams"] else 1, _subjects(evidence, size.width))
        return Lines(chain(head, *blocks))

    # Bars need the whole width, and the rest stands in two columns below them.
    wide = _picture(evidence, "diagrams", size.width) if "diagrams" in fields else []
    width = (size.width - GUTTER) // 2
    blocks = [_picture(evidence, field, width) for field in fields if field != "diagrams"]
    blocks.insert(1, _subjects(evidence, width))
    columns: list[Block] = [[], []]
    for block in blocks:
        min(columns, key=len).extend(block)
    return Lines(
        chain(head, wide, (_beside(left, right, width) for left, right in zip_longest(*columns, fillvalue=BLANK)))
    )


def _beside(left: Line | Content, right: Line | Content, width: int) -> Line:
    one, other = (side if isinstance(side, Line) else Line(side) for side in (left, right))
    return Line(
        fit(one.content, width).pad_right(GUTTER) + other.content.truncate(width, ellipsis=True),
        one.target or other.target,
    )


def _claim(finding: Finding, width: int) -> list[Content]:
    mark, colour = STATUS_MARKS[finding.status]
    decided = ""
    if finding.decided_at and not finding.reopened_because:
        decided = f"{mark} {finding.status}, by {finding.curator}, {entries.moment(finding.decided_at)}".strip()
    fields = [
        ("Status", decided, f"bold {colour}"),
        ("Reopened", finding.reopened_because, WARNING),
        ("Note", finding.note, "italic"),
        ("Rename to", finding.suggested_name, f"bold {GOOD}"),
        ("Action", finding.suggested_action, ""),
        ("Source", finding.likely_source, ""),
        ("Against", " ".join(finding.against), WARNING),
    ]
    return [
        line
        for label, value, style in fields
        if value
        for line in labelled(fit(label, 10, MUTED), text(value, style), width)
    ]


def _picture(evidence: Evidence, field: str, width: int) -> Block:
    if field == "names":
        return section("Names", tables.names(evidence.names, width))
    if field == "diagrams":
        return section("Nearest relatives", bars.coverage(evidence.diagrams[0], width), bars.LEGEND)
    if field == "groups":
        return section("Lengths", bars.length_ranges(evidence.groups, width), "of the entries listed")
    table = getattr(evidence, field)
    return section(table.title, tables.cross_table(table, width), "[ ] holds subjects")


def _subjects(evidence: Evidence, width: int) -> Block:
    subjects = [entry for entry in evidence.entries if entry.role == "subject"]
    lines = entries.brief(subjects[:SUBJECTS_SHOWN], width)
    if more := subjects[SUBJECTS_SHOWN:]:
        lines.append(text(f"and {len(more):,} more under Entries", MUTED))
    if subjects:
        lines += entries.reasons(subjects[0], width, brief=len(subjects) > 1)
    left_out = len(subjects) - len(evidence.subjects)
    title = "Subject" if len(subjects) == 1 else plural(len(evidence.subjects), "subject")
    return section(title, lines, f"{left_out} left out" if left_out else "")
