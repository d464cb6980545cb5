"""Sets a finding's names side by side, and marks the words in which they differ."""

import re
from collections import Counter

from protclust.evidence.model import Entry, Finding, NameLine, Word

NAMES_A_SIDE = 4
NO_NAME = "(no name)"
_PIECES = re.compile(r"\w+(?:\.[\w-]+)*|\s+|.")


def compare_names(finding: Finding, entries: list[Entry]) -> list[NameLine]:
    """The subjects' names, the suggested one if it is new, then each other side's. Empty if all are the same."""
    sides: dict[str, Counter[str]] = {}
    for entry in entries:
        label = "subjects" if entry.role == "subject" else entry.group
        sides.setdefault(label, Counter())[_shown_name(finding, entry)] += 1
    lines = [(label, count, name) for label, names in sides.items() for name, count in names.most_common(NAMES_A_SIDE)]
    own = [name for label, _, name in lines if label == "subjects"]
    is_new = all(name != finding.suggested_name for _, _, name in lines)
    if finding.suggested_name and is_new and finding.kind != "ec_conflict":
        lines.insert(len(own), ("suggested", 0, finding.suggested_name))
    distinct = list(dict.fromkeys(name for _, _, name in lines))
    if len(distinct) < 2 or not own:
        return []

    rival = next((name for name in distinct if name not in own), distinct[1])
    exact = finding.kind == "spelling"
    return [
        NameLine(label, count, mark_differences(name, rival if name in own and name != rival else own[0], exact))
        for label, count, name in lines
    ]


def mark_differences(name: str, other: str, exact: bool = False) -> list[Word]:
    """Mark the words of `name` that `other` lacks. Case and punctuation count if `exact`, or if nothing else does."""

    def key(piece: str) -> str:
        # A lone letter keeps its case: subunit e is not subunit E.
        return piece if exact or len(piece) == 1 else piece.casefold()

    def counted(text: str) -> Counter[str]:
        return Counter(key(piece) for piece in _PIECES.findall(text) if piece[0].isalnum() or (exact and piece.strip()))

    ours, theirs = counted(name), counted(other)
    if ours == theirs and not exact:
        return mark_differences(name, other, exact=True)
    extra = ours - theirs
    return [Word(piece, key(piece) in extra) for piece in _PIECES.findall(name)]


def _shown_name(finding: Finding, entry: Entry) -> str:
    name = entry.name or NO_NAME
    if finding.kind == "ec_conflict":
        return f"{name} (EC {', '.join(entry.ec_numbers) or 'none'})"
    # A subject's fault may lie in its synonyms, which only the description shows.
    if finding.kind == "name_outlier" and entry.role == "subject" and finding.suggested_name in (None, name):
        return entry.description or name
    return name
