"""Sets a finding's names side by side, and marks the words in which they differ."""

import re
from collections import Counter
from difflib import SequenceMatcher

from protclust.evidence.model import Entry, Finding, NameLine, Word
from protclust.text import NO_NAME

NAMES_A_SIDE = 4
_PIECES = re.compile(r"\([-+−]\)|\w+(?:\.[\w-]+)*|\s+|.")
_ABOUT_LETTERS = ("spelling", "name_style")


def compare_names(finding: Finding, entries: list[Entry]) -> list[NameLine]:
    """The subjects' names, the suggested ones that are new, then each other side's. Empty if all are the same."""
    has_numbers = finding.kind == "ec_conflict"
    sides: dict[str, Counter[str]] = {"subjects": Counter(), "suggested": Counter()}
    counterpart: dict[str, str] = {}  # a subject's name is best set against what it would become, and back
    for entry in entries:
        name = _shown(entry.name, entry.ec_numbers if has_numbers else None)
        sides.setdefault("subjects" if entry.role == "subject" else entry.group, Counter())[name] += 1
        edit = entry.edit
        new = _shown(edit.new_name or entry.name, edit.numbers_after if has_numbers else None) if edit else name
        if new != name:
            sides["suggested"][new] += 1
            counterpart.setdefault(name, new)
            counterpart.setdefault(new, name)
    others = [name for label, names in sides.items() if label not in ("subjects", "suggested") for name in names]
    is_exact = finding.kind in _ABOUT_LETTERS
    spelling = str if is_exact else str.casefold
    shown_anyway = set(map(spelling, others))
    sides["suggested"] = Counter(name for name in sides["suggested"].elements() if spelling(name) not in shown_anyway)
    if not sides["subjects"]:
        return []
    own = sides["subjects"].most_common(1)[0][0]
    distinct = (name for names in sides.values() for name, _ in names.most_common())
    rival = min(distinct, key=lambda name: (name == own, name in sides["subjects"]))
    if rival == own:
        return _stray_synonyms(entries) if finding.kind == "name_outlier" else []

    lines = []
    for label, names in sides.items():
        shown = names.most_common(NAMES_A_SIDE)
        for name, count in shown:
            other = counterpart.get(name) or (rival if name in sides["subjects"] and name != rival else own)
            words = mark_differences(name, other, exact=is_exact)
            lines.append(NameLine(label, 0 if label == "suggested" else count, words))
        if (more := len(names) - len(shown)) and label != "suggested":
            rest = Word(f"({more:,} other name{'s' * (more > 1)})", False)
            lines.append(NameLine(label, names.total() - sum(count for _, count in shown), [rest]))
    return lines


def mark_differences(name: str, other: str, exact: bool = False) -> list[Word]:
    """Mark the words of `name` that `other` lacks. Every letter counts if `exact`, or if no word differs."""

    def keys(text: str) -> list[str]:
        # A lone letter keeps its case: subunit e is not subunit E.
        return [piece if exact or len(piece) == 1 else piece.casefold() for piece in _PIECES.findall(text)]

    ours, theirs = keys(name), keys(other)
    our_words, their_words = (Counter(filter(_is_word, pieces)) for pieces in (ours, theirs))
    if our_words == their_words and not exact:
        return mark_differences(name, other, exact=True)
    extra = our_words - their_words
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    matched = {block.a + step for block in blocks for step in range(block.size)}
    return [
        Word(piece, place not in matched and (exact or key in extra))
        for place, (piece, key) in enumerate(zip(_PIECES.findall(name), ours, strict=True))
    ]


def _is_word(piece: str) -> bool:
    return piece[0].isalnum() or (piece[0] == "(" and len(piece) > 1)


def _shown(name: str | None, numbers: list[str] | None) -> str:
    return (name or NO_NAME) + ("" if numbers is None else f" (EC {', '.join(numbers) or 'none'})")


def _stray_synonyms(entries: list[Entry]) -> list[NameLine]:
    """Where all have one name, the fault lies in synonyms that only the subjects have."""
    usual = {synonym for entry in entries if entry.role != "subject" for synonym in entry.synonyms}
    own = Counter(synonym for entry in entries if entry.role == "subject" for synonym in entry.synonyms)
    return [
        NameLine("subjects", count, [Word("also called ", False), Word(synonym, True)])
        for synonym, count in own.items()
        if synonym not in usual
    ]
