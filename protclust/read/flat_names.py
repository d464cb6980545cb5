"""Reads the structured descriptions (RecName, AltName, ...) that UniProt's flat files have had since 2008."""

import re

from protclust.read.entry import Evidence
from protclust.read.names import TERM_PREFIXES, Names, Terms, compose

_FIELD = re.compile(r"\n(?:DE)?+ *+(?:\w\w\wName: )?+(?:(\w++)=(.*);|(Includes|Contains|Flags):(.*))")
_TAG = re.compile(r"(ECO:\d{7})(?:\|(?:([^:,}\s]+):)?([^,}\s]+))?")


def parse_fields(text: str) -> tuple[Names, bool, list[Evidence]]:
    """The names, the fragment flag and the names' evidence, in text with one field on each line."""
    main: Terms = []
    parts: dict[str, list[Terms]] = {"Includes": [], "Contains": []}
    terms, is_fragment, evidence = main, False, []
    for key, value, heading, flags in _FIELD.findall(f"\n{text}"):
        if key:
            if value.endswith("}") and "{ECO:" in value:
                value, _, tags = value.rpartition("{")
                if not main:
                    evidence = parse_evidence("name", tags)
            terms.append(TERM_PREFIXES.get(key, "") + value.strip())
        elif heading == "Flags":
            is_fragment = is_fragment or "Fragment" in flags
        else:
            terms = []
            parts[heading].append(terms)
    return compose(main, parts["Includes"], parts["Contains"]), is_fragment, evidence


def parse_evidence(topic: str, text: str) -> list[Evidence]:
    """The tags such as "ECO:0000250|UniProtKB:P12345" in `text`."""
    return [
        (topic, code, source or ("Reference" if source_id else None), source_id or None)
        for code, source, source_id in _TAG.findall(text)
    ]
