"""A short text for each entry, to paste into UniProt's feedback form. Nothing here sends anything."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from protclust.accessions import public
from protclust.evidence import wording
from protclust.evidence.model import Entry, Evidence, Neighbour
from protclust.text import NO_NAME, some

SUBJECT_LENGTH = 100  # the form's limit
RELATIVES_CITED = 3
OTHERS_CITED = 10


@dataclass(frozen=True)
class Feedback:
    accession: str
    url: str  # the entry's form
    subject: str
    text: str


def feedback(evidence: Evidence) -> list[Feedback]:
    """A text for each subject that is UniProt's and of which something is asked."""
    asked = [entry for entry in evidence.subjects if _request(evidence, entry)]
    if not asked:
        return []
    writer = _Writer(evidence, asked)
    return [Feedback(entry.accession, _form(entry), _subject(evidence, entry), writer.text(entry)) for entry in asked]


class _Writer:
    """Words once what a finding's texts share, since it may have thousands."""

    def __init__(self, evidence: Evidence, asked: list[Entry]) -> None:
        self._evidence = evidence
        self._statement = wording.statement(evidence)
        self._examples = {entry.accession for entry in evidence.subjects} & set(re.findall(r"[\w-]+", self._statement))
        caveats = wording.caveats(evidence) or [wording.NOTHING_AGAINST]
        self._against = _listed(caveats) if caveats[1:] else caveats[0]
        # One subject is no evidence about another, and one that was left out is no part of the request.
        self._doubted = {entry.accession for entry in evidence.entries if entry.role == "subject"}
        self._alike = _accessions_by(asked, lambda entry: _request(evidence, entry))
        self._sides = _accessions_by(evidence.compared, lambda entry: entry.group)

    def text(self, entry: Entry) -> str:
        evidence, finding, accession = self._evidence, self._evidence.finding, public(entry.accession)
        request = _request(evidence, entry)
        alike = self._alike[request]
        others = [other for other in alike[: OTHERS_CITED + 1] if other != accession]
        relatives = self._relatives(entry)
        unaligned = [side for side in self._sides if all(hit.side != side for hit in relatives)]
        reason = self._reason(entry)
        fields = {
            "Entry": ", ".join(filter(None, (accession, entry.entry_name, entry.organism, f"{entry.length:,} aa"))),
            "Current name": entry.name or NO_NAME,
            "Current EC": ", ".join(entry.ec_numbers),
            "Request": request,
            "EC numbers": _listed(wording.ec_meanings(evidence, [entry])),
            "Reason": reason,
            "Nearest relatives": _listed(map(wording.relative_line, relatives)),
            "Compared with": "; ".join(f"{some(self._sides[side])} ({side})" for side in unaligned),
            f"Deciding residues, numbered as in {accession}": _residues(evidence, entry, reason),
            "Against": self._against,
            "Likely source": None if finding.is_turned else finding.likely_source,
            "The same is asked for": others and some(others, len(alike) - 1, OTHERS_CITED),
            "Note": finding.note,
        }
        return "\n".join(f"{label}: {value}".replace(": \n", ":\n", 1) for label, value in fields.items() if value)

    def _reason(self, entry: Entry) -> str:
        """The finding's sentence, unless that gives the figures of another subject."""
        if not self._examples or entry.accession in self._examples or self._evidence.finding.is_turned:
            return self._statement
        return self._evidence.finding.claim or self._statement

    def _relatives(self, entry: Entry) -> list[Neighbour]:
        """The nearest few, and the nearest of each side and of its own name, which may speak against the request."""
        nearest = [hit for hit in self._evidence.nearest.get(entry.accession, ()) if hit.accession not in self._doubted]
        firsts: dict[object, int] = {}
        for rank, hit in enumerate(nearest):
            firsts.setdefault((hit.side, hit.name == entry.name), rank)
        return [hit for rank, hit in enumerate(nearest) if rank < RELATIVES_CITED or rank in firsts.values()]


def _accessions_by(entries: list[Entry], key: Callable[[Entry], str | None]) -> dict[str | None, list[str]]:
    grouped = defaultdict(list)
    for entry in entries:
        grouped[key(entry)].append(public(entry.accession))
    return grouped


def _form(entry: Entry) -> str:
    return f"https://www.uniprot.org/update?entry={public(entry.accession).partition('-')[0]}"


def _request(evidence: Evidence, entry: Entry) -> str | None:
    if not entry.url:
        return None
    if entry.edit and entry.edit.changes:
        return wording.sentence(entry.edit.request)
    return evidence.action if evidence.finding.is_work and not evidence.requests else None


def _subject(evidence: Evidence, entry: Entry) -> str:
    """The fullest wording of the request that fits. A name that is cut off would ask for the wrong name."""
    if changes := entry.edit and entry.edit.changes:
        briefly = {"Name": "change the protein name", "EC": "change the EC numbers"}
        wordings = [
            "; ".join(briefly[change.field] if change.field in shortened else change.request for change in changes)
            for shortened in ((), ("EC",), ("Name",), ("Name", "EC"))
        ]
    else:
        action = (evidence.action or "").removesuffix(".")
        wordings = [action, action.partition(";")[0], "please check this entry"]
    subjects = [f"{public(entry.accession)}: {text}" for text in wordings]
    return next((subject for subject in subjects if len(subject) <= SUBJECT_LENGTH), subjects[-1])


def _listed(lines: Iterable[str]) -> str:
    return "".join(f"\n- {line}" for line in lines)


def _residues(evidence: Evidence, entry: Entry, reason: str) -> str | None:
    """A line for each sequence rather than a table, since the form's font is not fixed in width."""
    if not (shown := evidence.residues.get(entry.accession)):
        return None
    positions = [column.position for column in shown.columns]
    rows = [
        f"{public(row.accession)} ({'this entry' if row.side == 'subject' else row.name or NO_NAME}): "
        + (", ".join(map(_residue, row.residues, positions)) if row.residues.strip(".") else "not aligned there")
        for row in shown.rows
    ]
    is_said = shown.summary.removeprefix(entry.accession) in reason
    return ("" if is_said else shown.summary) + _listed(rows + wording.site_lines(shown))


def _residue(letter: str, position: int) -> str:
    return {"-": f"gap at {position}", ".": f"unaligned at {position}"}.get(letter, f"{letter}{position}")
