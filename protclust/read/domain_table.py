"""Reads Pfam domains from the output of InterProScan, pfam_scan.pl and HMMER, and from plain tables."""

import re
from collections import defaultdict
from pathlib import Path

from protclust.progress import Progress
from protclust.read.entry import Domain
from protclust.read.identifiers import Resolver
from protclust.read.source import open_source

_PFAM = re.compile(r"(PF\d{5})(?:\.\d+)?")
_MENTIONS_PFAM = re.compile(r"\bPF\d{5}\b")
_POSITION = re.compile(r"[0-9]{1,9}")
_HMMER_WIDTH = 22
_INCLUDED = 0.01  # HMMER lists domains up to an E-value of 10, and trusts those up to this


def read_domains(path: Path, resolver: Resolver, progress: Progress) -> dict[str, list[Domain]]:
    """Each accession's Pfam domains, from the N-terminus on. Rows on other proteins or databases are skipped."""
    domains: dict[str, set[Domain]] = defaultdict(set)
    weak: list[tuple[str, list[Domain]]] = []
    with open_source(path, progress) as source:
        for line, text in source.lines():
            if text.startswith("# Option settings:") and "--cut_" in text:  # each family's own threshold has been met
                for name, listed in weak:
                    domains[name].update(listed)
            if text.startswith("#") or not _MENTIONS_PFAM.search(text):
                continue
            try:
                identifier, found, evalue = _parse_row(_cells(text))
            except ValueError as error:
                problem = "expected a row of InterProScan TSV, pfam_scan.pl, HMMER's --domtblout, or: accession, Pfam."
                raise source.error(line, problem) from error
            if found and (accession := resolver(identifier)):
                if evalue > _INCLUDED:
                    weak.append((accession, found))
                else:
                    domains[accession].update(found)
        if not domains:
            raise source.error(None, "the table gives no Pfam domain (such as PF00056) for any entry of the input.")
    return {accession: sorted(found, key=_order) for accession, found in domains.items()}


def _order(domain: Domain) -> tuple[int, int, str, str]:
    return domain.first or 0, domain.last or 0, domain.id, domain.name or ""


def _cells(text: str) -> list[str]:
    delimiter = "\t" if "\t" in text else next((mark for mark in ",;" if mark in text.split()[0]), None)
    return [cell.strip(' "') for cell in text.split(delimiter)]


def _parse_row(cells: list[str]) -> tuple[str, list[Domain], float]:
    """The protein, its domains, and their E-value if the program lists doubtful ones too."""
    column = next((index for index, cell in enumerate(cells) if _PFAM.match(cell)), None)
    if column is None:  # a description that mentions a family
        return cells[0], [], 0
    protein, name, positions, evalue = cells[0], None, cells[column + 1 : column + 3], 0.0
    if len(cells) >= _HMMER_WIDTH and column in (1, 4):  # hmmscan puts the family first, hmmsearch the protein
        protein, name = (cells[3], cells[0]) if column == 1 else (cells[0], cells[3])
        positions, evalue = cells[19:21], float(cells[12])
    elif column == 4 and cells[3].lower() == "pfam":  # InterProScan
        name, positions = cells[5] if len(cells) > 5 else None, cells[6:8]
    elif column == 5 and len(cells) > 6 and cells[1].isdigit():  # pfam_scan.pl
        name, positions = cells[6], cells[3:5]
    elif column == 0:
        raise ValueError
    elif len(cells) > 10 and cells[2].isdigit():  # InterProScan, on another database
        return protein, [], 0
    if len(positions) == 2 and all(map(_POSITION.fullmatch, positions)):
        first, last = map(int, positions)
        return protein, [Domain(cells[column][:7], name, first, last)], evalue
    return protein, [Domain(accession) for accession in _PFAM.findall(" ".join(cells[column:]))], evalue
