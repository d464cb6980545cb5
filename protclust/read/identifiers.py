"""Matches the identifiers in other programs' tables to accessions. BLAST, DIAMOND and MMseqs2 each respell them."""

import re
from collections.abc import Iterable

_NCBI_STYLE = re.compile(r"(?:gi\|\d+\|)?(?:gnl\|[^|]*|([a-z]{2,3}))\|([^|]*)(?:\|([^|_][^|]*)?)?")
_VERSION = re.compile(r"\.\d+$")


def _core(identifier: str) -> str:
    """An identifier without its database: "P12345" for "sp|P12345|NAME", "NP_1.1" for "gi|7|ref|NP_1.1|"."""
    parts = _NCBI_STYLE.fullmatch(identifier)
    if not parts:
        return identifier
    database, accession, name = parts.groups()
    return f"{accession}_{name}" if database == "pdb" and name else accession or name or identifier


def _unique(pairs: Iterable[tuple[str, str]]) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for spelling, accession in pairs:
        found[spelling] = None if spelling in found else accession
    return found


class Resolver:
    """Finds the one accession that an identifier can mean. An isoform or another version is never taken for it."""

    def __init__(self, accessions: Iterable[str]) -> None:
        self.accessions = set(accessions)
        self._by_core = _unique((_core(accession), accession) for accession in self.accessions)
        versioned = (accession for accession in self.accessions if "." in accession)
        self._unversioned = _unique((_VERSION.sub("", _core(accession)), accession) for accession in versioned)

    def __call__(self, identifier: str) -> str | None:
        if identifier in self.accessions:
            return identifier
        # BLAST lists identical subjects together, and a table may keep the header's description.
        for spelling in identifier.partition(" ")[0].split(";"):
            core = _core(spelling)
            if accession := self._by_core.get(core) or self._unversioned.get(core):
                return accession
            if accession := self._by_core.get(_VERSION.sub("", core)):
                return accession
        return None
