"""A short text for each entry, to paste into UniProt's feedback form. Nothing here sends anything."""

from collections import defaultdict
from dataclasses import dataclass

from protclust.evidence.model import Entry, Evidence, Neighbour
from protclust.report.wording import clipped, kind_title, relative_line

SUBJECT_LENGTH = 100  # the form's limit
RELATIVES_CITED = 3
OTHERS_CITED = 10


@dataclass(frozen=True)
class Feedback:
    accession: str
    url: str | None  # the entry's form, if the accession is UniProt's
    subject: str
    text: str


def feedback(evidence: Evidence) -> list[Feedback]:
    """One text for each of the finding's subjects, in their order."""
    subjects, nearest = evidence.subjects, neighbours_by_subject(evidence)
    return [
        Feedback(
            entry.accession,
            f"https://www.uniprot.org/update?entry={entry.accession.partition('-')[0]}" if entry.url else None,
            clipped(f"{entry.accession}: {_request(evidence, entry)}", SUBJECT_LENGTH),
            _text(evidence, entry, subjects, nearest[entry.accession]),
        )
        for entry in subjects
    ]


def neighbours_by_subject(evidence: Evidence) -> defaultdict[str, list[Neighbour]]:
    nearest = defaultdict(list)
    for hit in evidence.neighbours:
        nearest[hit.subject].append(hit)
    return nearest


def _request(evidence: Evidence, entry: Entry) -> str:
    name = evidence.finding.suggested_name
    return f'proposed name "{name}"' if name and name != entry.name else kind_title(evidence.finding.kind)


def _text(evidence: Evidence, entry: Entry, subjects: list[Entry], nearest: list[Neighbour]) -> str:
    finding = evidence.finding
    others = [other.accession for other in subjects[: OTHERS_CITED + 1] if other is not entry][:OTHERS_CITED]
    more = len(subjects) - 1 - len(others)
    fields = {
        "Entry": entry.accession + (f" ({entry.entry_name})" if entry.entry_name else ""),
        "Current name": entry.description,
        "Proposed name": finding.suggested_name,
        "Reason": finding.summary,
        "Proposed action": finding.suggested_action,
        "Nearest relatives": "; ".join(map(relative_line, nearest[:RELATIVES_CITED])),
        "Likely source": finding.likely_source,
        "Also concerns": ", ".join(others) + (f" and {more:,} more" if more else ""),
        "Note": finding.note,
    }
    return "\n".join(f"{label}: {value}" for label, value in fields.items() if value)
