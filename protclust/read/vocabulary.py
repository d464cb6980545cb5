"""UniProt's phrases that several formats share."""

import re

from protclust.read.entry import Domain

_EXISTENCE = ("protein level", "transcript level", "homology", "predicted", "uncertain")
_EVIDENCE_TAGS = re.compile(r"\.? ?\{ECO:[^{}]*\}\.?")
_FAMILY = re.compile(r"[Bb]elongs to the (.+)")
_DOMAIN = re.compile(r'DOMAIN +[<?]?(\d{0,9})(?:\.\.| +)[>?]?(\d{0,9});? +(?:/note="([^"]+)"|([^/{.;][^{.;]*))')
_REPEAT_NUMBER = re.compile(r" \d+(?:; .*)?$|; .*")


def existence_level(text: str) -> int | None:
    """The level, 1 to 5, that a number or a phrase such as "Inferred from homology" stands for."""
    if not text:
        return None
    text = text.lower()
    return next((level for level, words in enumerate(_EXISTENCE, 1) if words in text or text[0] == str(level)), None)


def comment_text(text: str) -> str:
    """A comment on one line, without evidence tags, and ending in one full stop."""
    text = _EVIDENCE_TAGS.sub(".", " ".join(text.split())).rstrip(".")
    return f"{text}." if text else ""


def curated_family(similarities: list[str]) -> str | None:
    """The "Protein families" text of UniProt's tables, from an entry's SIMILARITY comments."""
    found = (_FAMILY.search(comment_text(text)) for text in similarities)
    families = [family[1].rstrip(".").replace(". ", ", ") for family in found if family]
    return "; ".join(family[0].upper() + family[1:] for family in families if family) or None


def feature_domain(note: str, first: int | None, last: int | None) -> Domain:
    """A DOMAIN feature. It has no accession, so its identifier is its name without the number of the repeat."""
    return Domain(_REPEAT_NUMBER.sub("", note), note, first, last)


def feature_domains(text: str) -> list[Domain]:
    """The DOMAIN features in one line of text, in the layout since 2019 or the one before."""
    return [
        feature_domain((note or old_note).strip(), int(first) if first else None, int(last) if last else None)
        for first, last, note, old_note in _DOMAIN.findall(text)
    ]


def organism_name(scientific: str | None, *others: str | None) -> str | None:
    """An organism as flat files and tables spell it: "Homo sapiens (Human)"."""
    return "".join([scientific, *(f" ({name})" for name in others if name)]) if scientific else None
