"""The head of a finding's overview: what it claims, what it would change, and what curators have said."""

from collections.abc import Iterator

from textual.content import Content

from protclust.evidence import wording
from protclust.evidence.model import Entry, Evidence, Finding, Neighbour
from protclust.text import some
from protclust.tui.pictures.entries import moment
from protclust.tui.pictures.text import (
    BAD,
    GOOD,
    MUTED,
    STATUS_MARKS,
    WARNING,
    entry_label,
    fit,
    join,
    labelled,
    text,
    wrap,
)

LABEL = 10
REQUESTS_SHOWN = 3
NUMBERS_EXPLAINED = 4

Field = tuple[str, Content]


def head(evidence: Evidence, width: int) -> list[Content]:
    finding = evidence.finding
    lines = wrap(text(wording.statement(evidence), MUTED if finding.status == "dismissed" else "bold"), width)
    fields = [
        *_decided(finding),
        *_asked(evidence),
        ("Identical", _identical(evidence)),
        ("Source", text("" if finding.is_turned else finding.likely_source)),
        ("Against", text(" ".join(wording.caveats(evidence)), WARNING)),
    ]
    previous = ""
    for label, value in fields:
        if value:
            lines += labelled(fit(label * (label != previous), LABEL, MUTED), value, width)
            previous = label
    return lines


def _decided(finding: Finding) -> Iterator[Field]:
    mark, colour = STATUS_MARKS[finding.status]
    if finding.decided_at and finding.curator and not (finding.reopened_because or finding.dispute):
        decided = f"{mark} {finding.status}, by {finding.curator}, {moment(finding.decided_at)}"
        yield "Status", text(decided.strip(), f"bold {colour}")
    yield "Conflict", text(finding.dispute and f"{finding.dispute} Your decision settles it.", BAD)
    yield "Reopened", text(finding.reopened_because, WARNING)
    for note in finding.notes:
        yield "Note", join(text(note.note, "italic"), text(f" ({note.curator})", MUTED))


def _asked(evidence: Evidence) -> Iterator[Field]:
    requests = evidence.requests
    for request, accessions in requests[:REQUESTS_SHOWN]:
        whom = f"{some(accessions, most=1)}: " if wording.has_own_edits(evidence) else ""
        yield "Change", join(whom, text(request, f"bold {GOOD}"))
    if more := requests[REQUESTS_SHOWN:]:
        yield "Change", text(f"and {len(more):,} more under Entries", MUTED)
    yield "Action", text(evidence.action)
    meanings = wording.ec_meanings(evidence, evidence.subjects)[:NUMBERS_EXPLAINED]
    yield "EC", text("; ".join(meaning.removeprefix("EC ") for meaning in meanings))


def _identical(evidence: Evidence) -> Content:
    """Another name on the very same sequence settles most findings."""
    entries = {entry.accession: entry for entry in evidence.entries}
    pairs: list[tuple[str, Entry | Neighbour]] = [
        *((entry.accession, entries[entry.identical_to]) for entry in evidence.subjects if entry.identical_to),
        *((hit.subject, hit) for hit in evidence.neighbours if hit.is_identical),
    ]
    if not pairs:
        return text("")
    subject, twin = max(pairs, key=lambda pair: pair[0] in entries and pair[1].name != entries[pair[0]].name)
    named = f", named “{twin.name}”" if twin.name else ""
    return text(f"{subject} has the same sequence as {entry_label(twin)} ({twin.standing}){named}.")
