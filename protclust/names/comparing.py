"""What the words of two names say of each other, where no EC number or synonym decides."""

from functools import lru_cache
from typing import Literal

from protclust.names.meaning import Meaning, is_enzyme, meaning, tokens
from protclust.names.words import words

# equal: the same words. implied: the other says all that this one does. implies: the reverse.
# sibling: another subunit of one complex. cofactor: they differ in that alone.
# alike: they share a topic, so they may be synonyms.
Wording = Literal["equal", "implied", "implies", "sibling", "cofactor", "alike", "unlike"]

_GREEK, _SIZES, _COFACTORS = words("greek"), words("sizes"), words("cofactors")
_GENERAL = words("classes", "broad") | {"phosphate", "trna", "rrna"}
_SHORTEST_WORD = 4
_TOPIC_LETTERS = 6  # glutamate and glutamyl are one topic


def compare(own_name: str, other_name: str) -> Wording:
    own, other = meaning(own_name), meaning(other_name)
    if own.subunit and other.subunit and own.subunit.lower() != other.subunit.lower():
        is_one_complex = own.key.partition("/")[0] == other.key.partition("/")[0]
        if is_one_complex:
            return "sibling" if any(_style(own.subunit)) and _style(own.subunit) == _style(other.subunit) else "alike"
    if own.terms == other.terms:
        return "equal"
    if own.terms <= other.terms:
        return "implied"
    if own.terms ^ other.terms <= _COFACTORS:
        return "cofactor"
    if own.symbols & other.symbols:
        return "implied"
    if own.terms >= other.terms:
        return "implies"
    return "alike" if _topics(own) & _topics(other) else "unlike"


def _style(subunit: str) -> tuple[bool, ...]:
    return subunit in _GREEK, subunit in _SIZES, subunit.isdigit(), len(subunit) == 1 and subunit.isalpha()


@lru_cache(maxsize=1 << 16)
def _topics(name: Meaning) -> set[str]:
    said = (term for term in name.terms - _GENERAL if len(term) >= _SHORTEST_WORD and not is_enzyme(term))
    return {term[:_TOPIC_LETTERS] for term in said}


def shares_words(name: str, others: list[str]) -> bool:
    """Whether any of the others has one of the name's words or symbols, or its topic within a longer word."""
    own = meaning(name)
    said = {term for term in own.terms if len(term) >= _SHORTEST_WORD}
    return any(
        compare(name, other) != "unlike"
        or not said.isdisjoint(meaning(other).terms)
        or any(topic in other.lower() for topic in _topics(own))
        for other in others
    )


def contrasts(own_name: str, other_name: str) -> bool:
    """Whether two names give one kind of reaction different substrates, as synonyms seldom do."""
    own, other = meaning(own_name), meaning(other_name)
    own_text, other_text = (" ".join(sorted(name.terms - _GENERAL)) for name in (own, other))
    runs = (own_text[start : start + _TOPIC_LETTERS] for start in range(len(own_text) - _TOPIC_LETTERS + 1))
    return (
        own.class_word == other.class_word != ""
        and bool(_topics(own) and _topics(other))
        and {topic[:3] for topic in _topics(own)}.isdisjoint(topic[:3] for topic in _topics(other))  # malic, malate
        and not any(run in other_text for run in runs if run.isalpha())
        and not own.symbols & other.symbols
    )


def likeness(own_name: str, other_name: str) -> float:
    """From 0 to 1: the share of letter triples that two names have in common, in whatever order (Dice, 1945)."""
    own, other = _triples(own_name), _triples(other_name)
    return 2 * len(own & other) / (len(own) + len(other) or 1)


@lru_cache(maxsize=1 << 16)
def _triples(name: str) -> frozenset[str]:
    # A class's word is long and shared by all the rivals, so its start stands for it.
    said = (term[:4] if term in _GENERAL else term for term in tokens(name) if term in meaning(name).terms)
    return frozenset(f" {term} "[start : start + 3] for term in said for start in range(len(term)))
