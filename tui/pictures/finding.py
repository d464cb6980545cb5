"""The overview of a finding: the claim, then the pictures that suit its kind, then its entries."""

from itertools import zip_longest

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
    if size.width < TWO_COLUMNS:
        first, *rest = _pictures(evidence, size.width) or [[]]
        return Lines([*head, *first, *_subjects(evidence, size.width), *(line for block in rest for line in block)])

    width = (size.width - GUTTER) // 2
    first, *rest = _pictures(evidence, width) or [[]]
    columns = [first, _subjects(evidence, width)]
    for block in rest:
        min(columns, key=len).extend(block)
    return Lines([*head, *(_beside(left, right, width) for left, right in zip_longest(*columns, fillvalue=BLANK))])


def _beside(left: Line | Content, right: Line | Content, width: int) -> Line:
    one, other = (side if isinstance(side, Line) else Line(side) for side in (left, right))
    return Line(fit(one.content, width).pad_right(GUTTER) + other.content.truncate(width, ellipsis=True))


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


def _pictures(evidence: Evidence, width: int) -> list[Block]:
    blocks = []
    for field in evidence.pictures:
        if field == "names":
            blocks.append(section("Names", tables.names(evidence.names, width)))
        elif field == "diagrams":
            blocks.append(section("Nearest relatives", bars.coverage(evidence.diagrams[0], width), bars.LEGEND))
        elif field == "groups":
            blocks.append(section("Lengths", bars.length_ranges(evidence.groups, width), "of the entries listed"))
        else:
            table = getattr(evidence, field)
            blocks.append(section(table.title, tables.cross_table(table, width), "[ ] holds subjects"))
    return blocks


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
