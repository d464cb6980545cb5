"""Reads the FASTA headers of UniProt, UniRef, NCBI, Prodigal, and those that give just a name (Prokka, Bakta)."""

import re

from protclust.read.entry import Entry
from protclust.read.flat_names import parse_fields
from protclust.read.names import compose, is_qualifier, parse_description, without_fragment_flag

UNIPROT_ID = re.compile(r"(sp|tr)\|([A-Z][A-Z0-9]+(?:-(?:PRO_)?\d+)?)(?:\.\d+)?\|([^|]*)")
_UNIPROT_TAG = re.compile(r"(?:^| )(OS|OX|GN|PE|SV|n|Tax|TaxID|RepID)=")
_PRODIGAL = re.compile(r"# \d+ # \d+ # -?1 #(?:.*?partial=(\d\d))?")
_NCBI_ID = re.compile(r"[a-z]{2,3}\||[A-Z]{2}_\d|[A-Z]{3}\d{5}|[A-Z0-9]+\.\d+$")
_NCBI_NEXT_HEADER = re.compile(r"\x01| >")
_NCBI_TAG = re.compile(r"\[(\w+)=((?:[^\[\]]|\[[^\[\]]*\])*)\]")
_NCBI_ORGANISM = re.compile(r"(?:^| )\[((?:[^\[\]]|\[[^\[\]]*\])+)\]$")
_NCBI_REMARK = re.compile(r"^(?:(?:MULTISPECIES|PREDICTED|LOW QUALITY PROTEIN|TPA(?:_\w+)?|MAG(?: TPA(?:_\w+)?)?): )+")
_NCBI_PARTIAL = re.compile(r", partial(?=$| \()")
_BINOMIAL = re.compile(r"\[?[A-Z][a-z]+\]? [A-Za-z]")
_TAXON_ID = re.compile(r"[0-9]{1,9}")


def parse_header(line: int, header: str, sequence: str) -> Entry:
    identifier, *rest = header.split(None, 1)
    text = " ".join(rest[0].split()) if rest else ""
    entry = Entry(line, identifier, sequence)
    if uniprot := UNIPROT_ID.fullmatch(identifier):
        entry.reviewed, entry.accession, entry.entry_name = uniprot[1] == "sp", uniprot[2], uniprot[3] or None
    title, *tagged = _UNIPROT_TAG.split(text)
    tags = dict(zip(tagged[::2], tagged[1::2], strict=True))
    if tags.keys() - {"n"}:
        _read_uniprot(entry, title, tags)
    elif prodigal := _PRODIGAL.match(text):
        entry.is_fragment = prodigal[1] not in (None, "00")
    else:
        _read_ncbi(entry, _NCBI_NEXT_HEADER.split(text, 1)[0])
    return entry


def _read_uniprot(entry: Entry, title: str, tags: dict[str, str]) -> None:
    # These headers hold the recommended name alone, so any parentheses are part of it.
    title, entry.is_fragment = without_fragment_flag(title)
    entry.names = compose([title])
    entry.organism = tags.get("OS") or tags.get("Tax")
    if taxon := _TAXON_ID.match(tags.get("OX") or tags.get("TaxID", "")):
        entry.taxon_id = int(taxon[0])
    if gene := tags.get("GN"):
        entry.gene_names = [gene]
    if tags.get("PE") in ("1", "2", "3", "4", "5"):
        entry.existence = int(tags["PE"])


def _read_ncbi(entry: Entry, text: str) -> None:
    if tags := dict(_NCBI_TAG.findall(text)):
        text = tags.get("protein") or _NCBI_TAG.sub("", text).strip()
        entry.organism = tags.get("organism")
        entry.gene_names = [tags["gene"]] if "gene" in tags else ()
    elif bracket := _NCBI_ORGANISM.search(text):
        # "Superoxide dismutase [Mn]" ends in brackets too.
        organism = bracket[1]
        if (_NCBI_ID.match(entry.accession) or _BINOMIAL.match(organism)) and not _is_cofactor(organism):
            text, entry.organism = text[: bracket.start()], organism
    text, partial = _NCBI_PARTIAL.subn("", _NCBI_REMARK.sub("", text))
    if text.startswith(("RecName: ", "SubName: ")):
        entry.names, flagged, _ = parse_fields(text.replace("; ", ";\n").replace("s: RecName", "s:\nRecName") + ";")
    else:
        entry.names, flagged = parse_description(text)
    entry.is_fragment = flagged or bool(partial) or "partial" in tags


def _is_cofactor(text: str) -> bool:
    # Some organisms are spelled like qualifiers: "synthetic construct", "uncultured bacterium".
    return " " not in text and is_qualifier(text)
