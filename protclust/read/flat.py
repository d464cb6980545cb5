"""Reads UniProt flat files, from the free-text descriptions of the 1990s to today's.

Most of an entry is references and features that are not kept, so each field is sought in its own section alone.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from protclust.read.entry import Domain, Entry, Evidence
from protclust.read.flat_names import parse_evidence, parse_fields
from protclust.read.names import parse_description
from protclust.read.source import AGAIN, Source, shown
from protclust.read.vocabulary import comment_text, curated_family, feature_domains

_ID = re.compile(r"\s*+ID +(\S+) +(?:(\w+);)?(?:.*?(\d{1,9}) AA)?")
_HEAD = re.compile(r"\n(AC|DE|GN|OS|OC|OX)   (.*+(?:\n\1.*+)*+)")
_TAGS = re.compile(r" ?\{(?:ECO:|E[A-Z]\d)[^{}]*\}")
_TAXON = re.compile(r"NCBI_TaxID=(\d{1,9})", re.IGNORECASE)
_GENE_PUNCTUATION = re.compile(r"\w+=|[;,] |;$")
_OLD_GENE_PUNCTUATION = re.compile(r"[()]| (?:AND|OR) |\.$")
_PUBMED = re.compile(r"\nRX   (?:MEDLINE=\d+; )?PubMed=(\d+)")
_COMMENT = re.compile(r"-!- (FUNCTION|CATALYTIC ACTIVITY|CAUTION|SIMILARITY):(.*+(?:\nCC     .*+)*+)")
_CROSS_REFERENCE = re.compile(r"\nDR   P(?:DB; (\w+)|fam; (PF\d+); ([^;]*))")
_DOMAIN = re.compile(r"\nFT   (DOMAIN .*+(?:\nFT    .*+)*+)")
_NEW_LINE = re.compile(r"\n[A-Z]{2} *")
_HYPHEN_AT_END = re.compile(r"-(?<! -)\n[A-Z]{2} *(?! |and |or )")
_REVIEWED = {"Reviewed": True, "STANDARD": True, "Unreviewed": False, "PRELIMINARY": False}


def parse_flat(source: Source) -> Iterator[Entry]:
    records = source.records("\n//")
    line, record = next(records)
    for following in records:
        yield _entry(source, line, record)
        line, record = following
    if record.strip():
        line += _blank_lines(record)
        source.refuse_stream_error(line, record)
        raise source.error(line, f"the last entry has no closing '//', so the file is cut short. {AGAIN}")


def _blank_lines(record: str) -> int:
    return record.count("\n", 0, len(record) - len(record.lstrip()))


def _entry(source: Source, line: int, record: str) -> Entry:
    identity = _ID.match(record)
    if not identity:
        raise source.error(line + _blank_lines(record), f"expected an ID line, found {shown(record.strip())}.")
    line += record.count("\n", 0, identity.start(1))
    sequence_line = record.find("\nSQ   ")
    references = _start(record, "\nRN   ", 0, sequence_line)
    head = dict(_HEAD.findall(record, 0, references))
    if sequence_line < 0 or "AC" not in head or not identity[3]:
        raise source.error(line, f"{identity[1]} is no whole UniProt entry: it needs a length in AA, AC and SQ lines.")
    accession, *secondary = head["AC"].replace("\nAC", "").replace(";", " ").split() or [""]
    sequence = record[sequence_line + 1 :].partition("\n")[2]
    entry = Entry(line, accession, sequence.replace(" ", "").replace("\n", ""))
    entry.secondary_accessions = secondary
    entry.entry_name, entry.reviewed, entry.stated_length = identity[1], _REVIEWED.get(identity[2]), int(identity[3])
    _read_head(entry, head)
    _read_body(entry, record, references if references < sequence_line else 0, sequence_line)
    return entry


def _start(record: str, text: str, start: int, end: int) -> int:
    position = record.find(text, start, end)
    return end if position < 0 else position


def _read_head(entry: Entry, head: dict[str, str]) -> None:
    description = head.get("DE", "")
    if description.startswith(("RecName:", "SubName:", "AltName:")):
        entry.names, entry.is_fragment, entry.evidence = parse_fields(description)
    else:
        entry.names, entry.is_fragment = parse_description(_plain(description).removesuffix("."))
    if "GN" in head:
        genes = _plain(head["GN"].replace("\nGN   and\n", "\n"))
        punctuation = _GENE_PUNCTUATION if "=" in genes else _OLD_GENE_PUNCTUATION
        entry.gene_names = list(filter(None, map(str.strip, punctuation.split(genes))))
    entry.organism, entry.lineage, entry.taxon_id = _source_organism(head.get("OS"), head.get("OC"), head.get("OX"))


@lru_cache(maxsize=1 << 14)
def _source_organism(
    species: str | None, classification: str | None, taxon: str | None
) -> tuple[str | None, list[str], int | None]:
    organism = _plain(species or "")
    lineage = map(str.strip, _plain(classification or "").removesuffix(".").split(";"))
    taxon_id = _TAXON.match(taxon or "")
    return (
        (organism if organism.endswith(" sp.") else organism.removesuffix(".")) or None,
        list(filter(None, lineage)),
        int(taxon_id[1]) if taxon_id else None,
    )


def _read_body(entry: Entry, record: str, start: int, end: int) -> None:
    comments = _start(record, "\nCC   ", start, end)
    cross_references = _start(record, "\nDR   ", comments if comments < end else start, end)
    features = _start(record, "\nFT   ", cross_references if cross_references < end else start, end)
    entry.pubmed_ids = _PUBMED.findall(record, start, comments)
    _read_comments(entry, _COMMENT.findall(record, comments, cross_references))
    links = _CROSS_REFERENCE.findall(record, cross_references, features)
    entry.pdb_ids = [structure for structure, _, _ in links if structure]
    domains = [Domain(pfam, name) for _, pfam, name in links if pfam]
    entry.pfam = [domain.id for domain in domains]
    for feature in _DOMAIN.findall(record, features, end):
        domains += feature_domains(_unwrapped(feature))
    entry.domains = domains
    existence = record.rfind("\nPE   ", start, features)
    if existence >= 0 and record[existence + 6] in "12345":
        entry.existence = int(record[existence + 6])


def _read_comments(entry: Entry, comments: list[tuple[str, str]]) -> None:
    evidence: list[Evidence] = list(entry.evidence)
    cautions, similarities = [], []
    for topic, text in comments:
        if topic == "CAUTION":
            cautions.append(comment_text(_unwrapped(text)))
        elif topic == "SIMILARITY":
            similarities.append(text)
        elif (tags := text.find("{ECO:")) >= 0:
            evidence += _comment_evidence(topic, text[tags:])
    entry.evidence, entry.cautions = list(dict.fromkeys(evidence)), cautions
    entry.curated_family = _family(*similarities)


@lru_cache(maxsize=1 << 12)
def _comment_evidence(topic: str, text: str) -> list[Evidence]:
    return parse_evidence(topic.lower(), _unwrapped(text))


@lru_cache(maxsize=1 << 14)
def _family(*similarities: str) -> str | None:
    return curated_family([_unwrapped(text) for text in similarities])


def _unwrapped(text: str) -> str:
    """Several lines as one. Lines break at spaces, and after hyphens."""
    return _NEW_LINE.sub(" ", _HYPHEN_AT_END.sub("-", text)) if "\n" in text else text


def _plain(text: str) -> str:
    text = _unwrapped(text)
    return (_TAGS.sub("", text) if "{" in text else text).strip()
