"""Steps back from an exact name to one that differently named relatives all bear out."""

import re
from collections import Counter

from protclust.names.meaning import meaning, tokens
from protclust.names.parts import parse
from protclust.names.words import words

_CLASSES, _BROAD = words("classes"), words("broad")
_WORD = re.compile(r"[A-Z]{3,4}-(?:binding|dependent|type)|alpha/beta|[A-Za-z]{3,}")
_ENDING = re.compile(r"(?: protein| ?[(\[]\S*[)\]])+$")
_NEAREST = 5


def broader_name(name: str, relatives: list[str], has_namesake: bool | None) -> str | None:
    """`relatives` has one name for each function nearby, the nearest first. None if no name is safe."""
    if meaning(name).quality != "specific":
        return name  # only its EC number was too exact
    texts = [parse(text).core for text in relatives[:_NEAREST]]
    phrase = _shared_phrase(texts) if len(texts) > 1 else None
    # An enzyme with no other function near is at least of that family. A transporter's substrate is never safe.
    if not phrase and has_namesake and meaning(name).is_activity and len(texts) == 1:
        return family_name_of(parse(name).core)
    return phrase or _shared_phrase([name, texts[0]]) or (family_name_of(parse(name).core) if has_namesake else None)


def family_name_of(name: str) -> str:
    return f"{_ENDING.sub('', name).replace(' protein ', ' ').removeprefix('Protein ')} family protein"


def _shared_phrase(texts: list[str]) -> str | None:
    said = [list(dict.fromkeys(filter(_is_general, _WORD.findall(text)))) for text in texts]
    counts = Counter(word.lower() for own in said for word in own)
    shared = max(([word for word in own if 2 * counts[word.lower()] > len(texts)] for own in said), key=len)
    phrase = " ".join(word if word[1].isupper() else word.lower() for word in shared)
    if shared and tokens(shared[-1])[-1] in _CLASSES:
        return f"Putative {phrase}"
    return f"Putative {phrase} protein" if "-binding" in phrase or meaning(phrase).class_word else None


def _is_general(word: str) -> bool:
    return "-" in word or all(token in _CLASSES or token in _BROAD for token in tokens(word))
