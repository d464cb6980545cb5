"""A finding's entries: who they are, why they have their names, and what was decided."""

from collections.abc import Mapping
from datetime import datetime
from itertools import compress, groupby

from textual.content import Content
from textual.geometry import Size

from protclust.evidence.edits import FieldChange
from protclust.evidence.model import Entry, Evidence
from protclust.explore.models import Link
from protclust.text import NO_NAME
from protclust.tui.pictures import bars
from protclust.tui.pictures.grid import Listing
from protclust.tui.pictures.picture import BLANK, Block, Line, Lines, Picture, entry_link, leading, message, section
from protclust.tui.pictures.text import (
    LINK,
    MUTED,
    STATUS_MARKS,
    SUBJECT,
    WARNING,
    entry_label,
    fit,
    join,
    labelled,
    text,
)

EXPLAINED = 20
LABEL = 11
ROOMY = 100


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def spread(entries: list[Entry], count: int) -> list[Entry]:
    """A sample from the first to the last. Consecutive accessions tend to be of one organism."""
    return entries if len(entries) <= count else [entries[n * (len(entries) - 1) // (count - 1)] for n in range(count)]


def _style(entry: Entry) -> str:
    return f"strike {MUTED}" if entry.left_out else SUBJECT if entry.role == "subject" else ""


def brief(entries: list[Entry], width: int) -> Block:
    lines: Block = []
    for entry in entries:
        length = f"{entry.length} aa" + ", fragment" * entry.is_fragment
        facts = join(
            text(entry_label(entry), _style(entry)),
            text("left out" * entry.left_out, WARNING),
            entry.entry_name or "",
            text(f"{length}, {entry.standing}", MUTED),
            text(entry.organism, "italic"),
            between="  ",
        )
        lines.append(Line(facts.truncate(width, ellipsis=True), entry_link(entry.accession)))
    return lines


def reasons(entry: Entry, enzymes: Mapping[str, str], width: int, brief: bool = False) -> Block:
    """The entry's full name, and what the input says of it. If `brief`, only the name and any cautions."""
    lines: Block = [*labelled(fit("Named", LABEL, MUTED), text(entry.description or entry.name or NO_NAME), width)]
    for number in entry.ec_numbers:
        if number in enzymes:
            lines += labelled(fit("EC", LABEL, MUTED), text(f"{number} {enzymes[number]}"), width)
    for reason in entry.reasons:
        if reason.topic == "Caution" or not brief:
            body = text(reason.text, WARNING if reason.topic == "Caution" else "")
            wrapped = labelled(fit(reason.topic.split()[0], LABEL, MUTED), body, width)
            lines += leading(Link(reason.topic, reason.url) if reason.url else None, wrapped)
    if entry.pfam and not brief:
        lines += labelled(fit("Pfam", LABEL, MUTED), text(", ".join(entry.pfam)), width)
    if entry.url:
        lines.append(Line(join(fit("UniProt", LABEL, MUTED), text(entry.url, LINK)), Link("UniProt", entry.url)))
    return lines


def _outcome(change: FieldChange) -> str:
    return change.new if change.field == "Name" else f"{change.field}: {change.new}"


def table(evidence: Evidence, size: Size) -> Picture:
    """Every entry, side by side."""
    entries = evidence.entries

    def cells(entry: Entry) -> list[str]:
        side = "left out" if entry.left_out else entry.group
        length = f"{entry.length}{'*' * entry.is_fragment}"
        change = ", ".join(map(_outcome, entry.edit.changes)) if entry.edit and not entry.left_out else ""
        known = [entry.name, change, entry.trust, length, entry.family, entry.organism]
        return [entry_label(entry), side, *(cell or "" for cell in known)]

    heads = ["Entry", "Side", "Name", "Becomes", "Trust", "aa", "Family", "Organism"]
    rows = [cells(entry) for entry in entries]
    # One change for all is in the overview, and a narrow screen has no room to repeat it.
    needless = {"Becomes": len(evidence.requests) < (1 if size.width >= ROOMY else 2), "Family": size.width < ROOMY}
    shown = [not needless.get(head) for head in heads]
    return Listing(
        list(compress(heads, shown)),
        [list(compress(row, shown)) for row in rows],
        [entry_link(entry.accession) for entry in entries],
        size.width,
        [_style(entry) for entry in entries],
    )


def sources(evidence: Evidence, size: Size) -> Picture:
    """A sample of each side in full, each subject with its neighbours."""
    diagrams = {diagram.bars[0].accession: diagram for diagram in evidence.diagrams}
    lines: Block = []
    for (role, group), members in groupby(evidence.entries, lambda entry: (entry.role, entry.group)):
        side = list(members)
        shown = spread(side, EXPLAINED) if role == "subject" else side[:3]
        body: Block = []
        for entry in shown:
            body += [*brief([entry], size.width), *reasons(entry, evidence.enzymes, size.width)]
            if entry.accession in diagrams:
                body += bars.coverage(diagrams[entry.accession], size.width)
            body.append(BLANK)
        lines += section(group, body[:-1], f"{len(shown)} of {len(side):,}" if shown != side else "")
    return Lines(lines)


def history(evidence: Evidence, size: Size) -> Picture:
    if not evidence.history:
        return message(f"Nobody has decided on {evidence.finding.finding_id} yet.")(size)
    lines: list[Content] = []
    for decision in reversed(evidence.history):
        mark, colour = STATUS_MARKS[decision.status]
        when = text(moment(decision.decided_at), MUTED)
        lines.append(join(when, fit(f"{mark} {decision.status}", 11, colour), decision.curator or "", between="  "))
        for label, value in (("Name", decision.suggested_name), ("Edit", decision.amended), ("Note", decision.note)):
            if value:
                lines += labelled(text(f"  {label}  ", MUTED), text(value), size.width)
    return Lines(lines)
