"""The phrases that the UI and the reports share. What a curator decided always comes before what the detector said."""

from collections.abc import Sequence

from protclust.accessions import public
from protclust.curation.precedence import ACCEPTED
from protclust.evidence.model import FIRST_DOUBTED, Entry, Evidence, Neighbour
from protclust.residues import Columns
from protclust.text import NO_NAME, some

NOTHING_AGAINST = "Nothing was found that speaks against it."
LEAST_EVALUE = 1e-180  # the search gives 0 for less


def percent(fraction: float | None) -> str:
    if fraction is None:
        return ""
    return f"{min(fraction, 0.999):.1%}" if 0.995 <= fraction < 1 else f"{fraction:.0%}"  # 100% must mean all


def evalue(value: float | None) -> str:
    if value is None:
        return ""
    return f"E < {LEAST_EVALUE:g}" if value < LEAST_EVALUE else f"E = {value:.1g}"


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:]}."


def is_restated(item: Evidence) -> bool:
    """Whether the detector's sentence speaks of other entries than the finding now does."""
    return item.finding.is_turned or any(entry.left_out for entry in item.entries)


def statement(item: Evidence) -> str:
    """The finding in a sentence, for the subjects that it has now."""
    finding = item.finding
    if not is_restated(item):
        return finding.summary
    if finding.is_turned:
        cleared = [entry for entry in item.entries if entry.group == FIRST_DOUBTED]
        return f"{_named(item.subjects)} and the related {_named(cleared)} disagree. The former is at fault."
    return f"{_named(item.subjects)}: {finding.claim or sentence(finding.title)}"


def _named(entries: list[Entry]) -> str:
    names = list(dict.fromkeys(f"'{entry.name or NO_NAME}'" for entry in entries))
    return f"{some([public(entry.accession) for entry in entries])} ({some(names)})"


def caveats(item: Evidence) -> list[str]:
    """What speaks against the finding. Once it is turned round, that is the detector's whole case."""
    if item.finding.is_turned:
        return [f"The automatic check doubted the other side: {item.finding.summary}"]
    return item.finding.against


def ec_meanings(item: Evidence, subjects: list[Entry]) -> list[str]:
    """What the EC numbers at issue mean, where ENZYME was given."""
    numbers = []
    for entry in subjects:
        if entry.edit and (new := entry.edit.new_ec_numbers) is not None:
            numbers += [number for number in entry.ec_numbers + new if (number in new) != (number in entry.ec_numbers)]
    if item.finding.kind == "ec_conflict":
        numbers += [number for entry in subjects + item.compared for number in entry.ec_numbers]
    return [f"EC {number}: {item.enzymes[number]}" for number in dict.fromkeys(numbers) if number in item.enzymes]


def facts(item: Evidence) -> list[tuple[str, list[str]]]:
    """The labelled lines under a finding's sentence."""
    finding = item.finding
    found: list[tuple[str, Sequence[str | None]]] = [
        _proposal(item),
        ("What to do", [item.action]),
        ("EC numbers", ec_meanings(item, item.subjects)),
        ("Against", caveats(item) or [NOTHING_AGAINST]),
        ("Likely source", [None if finding.is_turned else finding.likely_source]),
        ("Reopened", [finding.reopened_because]),
        ("Disputed", [finding.dispute]),
        ("Notes", [f"{note.note} ({note.curator}, {note.decided_at:%Y-%m-%d})" for note in finding.notes]),
        ("Left out", [", ".join(entry.accession for entry in item.entries if entry.left_out)]),
    ]
    return [(label, shown) for label, lines in found if (shown := [line for line in lines if line])]


def has_own_edits(item: Evidence) -> bool:
    """Whether the subjects would not all change alike."""
    return any(len(request.accessions) < len(item.subjects) for request in item.requests)


def _proposal(item: Evidence) -> tuple[str, list[str]]:
    label = "Accepted change" if item.finding.status in ACCEPTED else "Proposed change"
    if has_own_edits(item):
        return label, ["It differs from entry to entry: see the table."]
    if item.requests:
        return label, [sentence(change.request) for change in item.edits[0].changes]
    if item.action:
        return label, []
    if item.finding.status == "dismissed":
        return "Change", ["None. A curator dismissed this finding."]
    return "Change", ["None is proposed."]


def likeness(hit: Neighbour) -> str:
    """How alike a relative is to its subject."""
    if hit.is_identical:
        return "identical sequence"
    share = f" over {percent(hit.coverage)} of the entry" if hit.coverage is not None else ""
    identity = None if hit.identity is None else f"{percent(hit.identity)} identical{share}"
    return ", ".join(filter(None, (identity, evalue(hit.evalue))))


def relative_line(hit: Neighbour) -> str:
    numbers = f"EC {', '.join(hit.ec_numbers)}" if hit.ec_numbers else None
    about = ", ".join(filter(None, (numbers, hit.organism, f"{hit.length:,} aa", hit.trust)))
    return f"{public(hit.accession)} {hit.name or NO_NAME} ({about}): {likeness(hit)}" + (
        f" [{side}]" if (side := special_side(hit)) else ""
    )


def special_side(hit: Neighbour) -> str | None:
    """The part that a relative plays, which its name may not show: a namesake can bear a synonym."""
    return None if hit.side == "relatives" else hit.side


def site_lines(shown: Columns) -> list[str]:
    """What is known of each column that is an annotated site."""
    return [
        f"Position {column.position}: {column.label} ({column.expected} in {public(column.source)})"
        for column in shown.columns
        if column.reason != "telling"
    ]
