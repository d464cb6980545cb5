"""How much a name says, and the key that it shares with its other spellings."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from protclust.names.parts import parse
from protclust.names.words import SPELLINGS, any_of, words

# vague: nothing ("Uncharacterized protein"). broad: a class or family ("Aminotransferase"). specific: one function.
Quality = Literal["vague", "broad", "specific"]

_SPELLING = re.compile("|".join(map(re.escape, SPELLINGS)))
_TOKEN = re.compile(r"[^\W_]+")
_SIGN = re.compile(r"\(([+−-])\)-")  # (+)-pinene is not (-)-pinene
_SIGNS = {"+": "plus", "-": "minus", "−": "minus"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8"}
_SUBUNIT = re.compile(r"(?i)^(.+?),? (?:(?:subunit|chain|component) (\S+)|(\S+)[ -](?:subunit|chain|component))$")
_COFACTOR_BINDING = re.compile(
    rf"(?i)\b(?:(?:{any_of('cofactors')}|[dr]na|coa|nad\(p\)h?)/?)+[- ](?=binding|dependent|linked)"
)
# A number, a mass, a spot on a gel, a locus tag, a catalogued unknown, or a gene named for its place on the map.
_SERIAL = re.compile(r"(?i:.|\d+[a-z]{0,3}|(?:p|gp|orf)\d+[a-z]?|.*\d{3}.*|c\d+orf\d+)|[Yy][a-z]{2}[A-Z]{1,2}\d?")
_SYMBOL = re.compile(r"..|.*\d.*|[A-Za-z][a-z]{2}[A-Z]{1,2}")
_IGNORANCE = re.compile(rf"(?i)\b(?:{any_of('ignorance')}|(?:UPF|DUF)\d)")
# A family, a domain or a pathway is not yet a function.
_COLLECTIVE = re.compile(r"(?i)(?:family|domain|repeat|motif|fold)\b|(?:synthesis|abolism|utili[sz]ation) protein$")
_DESIGNATED = re.compile(r"ase (?:[A-Z]|\d{1,2})$")  # Ribonuclease H
_NUMBERED = re.compile(r"(?i)(?:protein|polypeptide|member) p?\d+$|\d ?kDa")
_FUSED = re.compile(r"(?i)(?:bi|tri|multi|penta)-?functional|polyprotein|\bfus(?:ion|ed)\b|ase\b.*(?:/| and ).*ase\b")
_EMPTY = words("empty", "phenotypes", "hedges", "ignorance", "locations", "record_suffixes")
_PHENOTYPES, _CLASSES, _BROAD, _NOT_ENZYMES = map(words, ("phenotypes", "classes", "broad", "not_enzymes"))


class _Grade(IntEnum):
    EMPTY, SERIAL, BROAD, SYMBOL, SPECIFIC = range(5)


class Meaning(NamedTuple):
    key: str  # equal for namesakes
    quality: Quality
    is_activity: bool
    is_nominal: bool  # it says how the protein was noticed, or gives it a number: "Heat shock protein 12"
    is_multifunctional: bool
    is_descriptive: bool  # it has more than symbols and numbers
    stem: str  # the name of the complex, if this is a subunit's
    subunit: str
    class_word: str  # "dehydrogenase"
    terms: frozenset[str]  # the words that say something
    symbols: frozenset[str]


def tokens(text: str) -> list[str]:
    """The words of a text in lower case, in one spelling, and in the singular."""
    text = _SPELLING.sub(lambda found: SPELLINGS[found[0]], text.lower())
    if ")-" in text:
        text = _SIGN.sub(lambda found: f" {_SIGNS[found[1]]} ", text)
    return [
        word[:-1] if word.endswith(("ases", "eins", "ters", "tors", "units", "mes")) else _ROMAN.get(word, word)
        for word in _TOKEN.findall(text)
    ]


def is_enzyme(word: str) -> bool:
    return word.endswith("ase") and word not in _NOT_ENZYMES


@lru_cache(maxsize=1 << 16)
def _grade(token: str) -> _Grade:
    word = "".join(tokens(token))
    if word in _EMPTY:
        return _Grade.EMPTY
    if word in _CLASSES or word in _BROAD:
        return _Grade.BROAD
    if _SERIAL.fullmatch(token):
        return _Grade.SERIAL
    return _Grade.SYMBOL if _SYMBOL.fullmatch(token) else _Grade.SPECIFIC


def _says_enough(core: str) -> bool:
    return any(_grade(token) == _Grade.SPECIFIC for token in _TOKEN.findall(_COFACTOR_BINDING.sub("", core)))


def _stem_and_subunit(name: str) -> tuple[str, str]:
    parts = parse(name)
    # A gene's symbol adds nothing to an exact activity, but is all that tells "GTPase Era" from its relatives.
    text = parts.core if parts.symbol and parts.core.endswith("ase") and _says_enough(parts.core) else parts.plain
    if parts.number and not _says_enough(text):
        text = f"{text} {parts.number}"
    found = _SUBUNIT.match(text) if "subunit" in (low := text.lower()) or "chain" in low or "component" in low else None
    if not found:
        return text, ""
    subunit = found[2] or found[3]
    return found[1], subunit if len(subunit) == 1 and subunit != "I" else "".join(tokens(subunit))  # e is not E


def key(name: str) -> str:
    """Equal for names that differ only in case, punctuation, spelling, hedge, location, number or locus tag."""
    stem, subunit = _stem_and_subunit(name)
    return "".join(tokens(stem)) + (f"/{subunit}" if subunit else "")


@lru_cache(maxsize=1 << 17)
def meaning(name: str) -> Meaning:
    plain = parse(name).plain
    stem, subunit = _stem_and_subunit(name)
    graded = [(token, _grade(token)) for token in _TOKEN.findall(_COFACTOR_BINDING.sub("", plain))]
    said = tokens(plain)
    is_activity = any(map(is_enzyme, said))
    is_phenotype = not _PHENOTYPES.isdisjoint(said) and sum(grade == _Grade.SPECIFIC for _, grade in graded) <= 1
    return Meaning(
        key=key(name),
        quality=_quality(name, {grade for _, grade in graded}),
        is_activity=is_activity,
        is_nominal=not is_activity and (is_phenotype or bool(_NUMBERED.search(plain))),
        is_multifunctional=bool(_FUSED.search(name)),
        is_descriptive=any(len(token) > 4 and grade in (_Grade.BROAD, _Grade.SPECIFIC) for token, grade in graded),
        stem=stem if subunit else "",
        subunit=subunit,
        class_word=next((word for word in reversed(said) if word in _CLASSES), ""),
        terms=frozenset(word for word in said if word not in _EMPTY),
        symbols=frozenset(token.lower() for token, grade in graded if grade == _Grade.SYMBOL and len(token) > 3),
    )


def _quality(name: str, grades: set[_Grade]) -> Quality:
    if max(grades, default=_Grade.EMPTY) <= _Grade.SERIAL or "shotgun sequence" in name.lower():
        return "vague"
    if _IGNORANCE.search(name):
        return "broad" if _Grade.BROAD in grades or any(map(is_enzyme, tokens(name))) else "vague"
    if _COLLECTIVE.search(name) and not (parse(name).symbol or _NUMBERED.search(parse(name).plain)):
        return "broad"
    return "specific" if max(grades) >= _Grade.SYMBOL or _DESIGNATED.search(name) else "broad"
