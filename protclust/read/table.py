"""Reads UniProt's table downloads, also after a spreadsheet has saved them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from protclust.accessions import UNIPROT
from protclust.read.columns import SITE_FIELDS, find_columns, squeezed
from protclust.read.delimited import DELIMITERS, NumberedCells, split_rows
from protclust.read.entry import Domain, Entry, Locus
from protclust.read.flat_names import parse_evidence
from protclust.read.headers import UNIPROT_ID
from protclust.read.limits import MAX_DESCRIPTION
from protclust.read.names import EC_NUMBER, parse_description
from protclust.read.sites import feature_sites
from protclust.read.source import Source, shown
from protclust.read.titles import read_title
from protclust.read.vocabulary import comment_text, existence_level, feature_domains

TITLE_LINES = 30  # how far down the headings may be

_UNIPROT = re.compile(rf"{UNIPROT}\b")
_RANK = re.compile(r" \([a-z ]+\)$")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[,.' \xa0\u202f][0-9]{3}){1,2})(?:[.,]00?)?")
_EXPONENT = re.compile(r"([0-9])[.,]([0-9]+)[eE]\+?0?([0-9])")
_PFAM = re.compile(r"PF\d{5}")
_WORD = re.compile(r"[^\s;,]+")
_GENE = re.compile(r"[^\s;,]+(?:;\d[^\s;,]*)*")  # plant genes have names such as PIP2;8
_MISSING = {"", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}
_YES, _NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0"}
_FRAGMENT = dict.fromkeys(_YES | {"fragment", "fragments"}, True) | dict.fromkeys(_NO | {"complete"}, False)
_REVIEWED = dict.fromkeys(_YES | {"reviewed"}, True) | dict.fromkeys(_NO | {"unreviewed"}, False)


def parse_table(source: Source) -> Iterator[Entry]:
    lines = source.lines()
    headings, delimiter = read_headings(source, lines)
    rows = _full_rows(source, split_rows(source, lines, delimiter, len(headings)), headings)
    return parse_rows(source, headings, rows)


def read_headings(source: Source, lines: Iterator[tuple[int, str]]) -> tuple[list[str], str]:
    """The headings and the delimiter. `lines` is left at the first row."""
    candidates = (
        (number, line.split(delimiter), delimiter)
        for number, line in islice(lines, TITLE_LINES)
        if len(line) <= MAX_DESCRIPTION
        for delimiter in DELIMITERS
    )
    number, headings, delimiter = find_headings(source, candidates)
    return next(split_rows(source, iter([(number, delimiter.join(headings))]), delimiter, len(headings)))[1], delimiter


def find_headings(source: Source, candidates: Iterator[tuple[int, list[str], str]]) -> tuple[int, list[str], str]:
    """The first candidate (line, cells, where they come from) that heads a table of proteins."""
    problem = source.error(
        None, "the format is not recognised. Give FASTA, GenBank, EMBL, GFF3, or a download from UniProt."
    )
    for candidate in candidates:
        columns = find_columns(candidate[1])
        if "accession" in columns and "sequence" in columns:
            return candidate
        if len(columns) > 1:
            missing = "Entry" if "sequence" in columns else "Sequence"
            problem = source.error(candidate[0], f"the table has no {missing} column. Download it with that column.")
    raise problem


def _full_rows(source: Source, rows: Iterator[NumberedCells], headings: list[str]) -> Iterator[NumberedCells]:
    """Refuses rows whose cells may have shifted. Editors drop empty cells at the end of a line, which is harmless."""
    columns = find_columns(headings)
    last_needed = max(*columns["accession"], *columns["sequence"])
    number, cells = 0, [""]
    for number, cells in rows:
        if not "".join(cells).strip() or (cells[0].startswith("#") and not _is_entry(cells, columns)):
            cells = [""]
        elif len(cells) <= last_needed or "".join(cells[len(headings) :]).strip():
            source.refuse_stream_error(number, cells[0])
            raise source.error(
                number, f"expected {len(headings)} columns, found {len(cells)}. The row is damaged or cut short."
            )
        else:
            yield number, cells
    if 1 < len(cells) < len(headings):
        raise source.error(number, "the file ends in the middle of a row. Download it again, or end that line.")


def _is_entry(cells: list[str], columns: dict[str, list[int]]) -> bool:
    """A row may start with '#' as a comment does, but it has one word for an accession, and a sequence."""
    accession, sequence = ("".join(cells[columns[field][0] :][:1]).strip() for field in ("accession", "sequence"))
    return len(accession.split()) == 1 and sequence.replace(" ", "").rstrip("*").isalpha()


def parse_rows(source: Source, headings: list[str], rows: Iterator[NumberedCells]) -> Iterator[Entry]:
    columns = find_columns(headings)
    if not columns.keys() & {"description", "name"}:
        source.remark("no column is headed Protein names, so no entry has a name", shown(", ".join(headings)))
    for line, cells in rows:
        cells = cells + [""] * (len(headings) - len(cells))
        if not "".join(cells).strip() or cells == headings:  # each page of a download repeats the headings
            continue
        values = {}
        for field, (position, *repeats) in columns.items():
            value = cells[position].strip()
            if repeats and any(cells[other].strip() != value for other in repeats):
                raise source.error(line, f"two columns headed {shown(headings[position])} differ. Remove one.")
            if value not in _MISSING:
                values[field] = value
        try:
            entry = _entry(line, values)
        except ValueError as error:
            raise source.error(line, str(error)) from error
        if "reviewed" in values and entry.reviewed is None:
            source.remark("a status that is neither reviewed nor unreviewed was not read", shown(values["reviewed"]))
        yield entry


def _entry(line: int, values: dict[str, str]) -> Entry:
    get = values.get
    if "accession" not in values:
        raise ValueError("the row has no accession in its Entry column.")
    uniprot = UNIPROT_ID.fullmatch(values["accession"])
    if "fragment" in values and values["fragment"].lower() not in _FRAGMENT:
        raise ValueError(f"the Fragment column should say 'fragment' or nothing, not {shown(values['fragment'])}.")
    entry = Entry(
        line,
        uniprot[2] if uniprot else values["accession"],
        get("sequence", ""),
        is_fragment=_FRAGMENT[get("fragment", "no").lower()],
        stated_length=_whole_number(get("length"), "length"),
        entry_name=get("entry_name"),
        gene_names=_GENE.findall(get("gene_names") or f"{get('primary_gene', '')} {get('locus', '')}"),
        organism=get("organism"),
        taxon_id=_whole_number(get("taxon_id"), "taxon id"),
        lineage=_lineage(get("lineage", "")),
        reviewed=_REVIEWED.get(squeezed(get("reviewed", ""))),
        existence=existence_level(get("existence", "")),
        curated_family=get("family"),
    )
    _add_names(entry, values)
    if "locus_tag" in values:
        entry.locus = Locus(locus_tag=values["locus_tag"])
    _add_annotations(entry, values)
    return entry


def _add_names(entry: Entry, values: dict[str, str]) -> None:
    title = values.get("description") or values.get("name", "")
    if _UNIPROT.match(entry.accession):  # whose names are read whole in its other formats too
        entry.names, flagged = parse_description(title)
        entry.is_fragment |= flagged
    else:
        read_title(entry, title)
    if "ec" in values:
        if not (numbers := EC_NUMBER.findall(values["ec"])):
            raise ValueError(f"expected an EC number such as 1.1.1.- in four parts, found {shown(values['ec'])}.")
        entry.names = entry.names._replace(ec_numbers=list(dict.fromkeys(numbers)))  # the description's may be old


def _add_annotations(entry: Entry, values: dict[str, str]) -> None:
    for field, topic in (("function", "function"), ("activity", "catalytic activity")):
        if field in values:
            entry.evidence = list(dict.fromkeys([*entry.evidence, *parse_evidence(topic, values[field])]))
    if "caution" in values:
        comments = (comment_text(text.strip("; ")) for text in values["caution"].split("CAUTION: "))
        entry.cautions = list(filter(None, comments))
    if "pubmed" in values:
        entry.pubmed_ids = _WORD.findall(values["pubmed"])
    if "pdb" in values:
        entry.pdb_ids = _WORD.findall(values["pdb"])
    if "pfam" in values:
        entry.pfam = _PFAM.findall(values["pfam"])
        entry.domains = [Domain(accession) for accession in entry.pfam]
    if "domains" in values:
        entry.domains = [*entry.domains, *feature_domains(values["domains"])]
    if not values.keys().isdisjoint(SITE_FIELDS):
        entry.sites = [site for field in SITE_FIELDS if field in values for site in feature_sites(values[field])]


def _whole_number(text: str | None, what: str) -> int | None:
    if text is None:
        return None
    if (short := _EXPONENT.fullmatch(text)) and len(short[2]) >= int(short[3]):  # no digit has been rounded away
        text = f"{float(text.replace(',', '.')):.2f}"
    if not (number := _WHOLE_NUMBER.fullmatch(text)):
        raise ValueError(f"expected a whole number as the {what}, found {shown(text)}.")
    return int(re.sub(r"\D", "", number[1]))


@lru_cache(maxsize=1 << 14)
def _lineage(text: str) -> list[str]:
    taxa = (_RANK.sub("", taxon.strip()) for taxon in re.split(r", |;", text))
    return [taxon for taxon in taxa if taxon not in ("", "root", "cellular organisms")]
