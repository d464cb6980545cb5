"""Finds the columns of a table of hits, and checks that each holds what it is taken for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from protclust.read.columns import squeezed

POSITIONS = ("query_start", "query_end", "target_start", "target_end")
NUMBERS = ("evalue", "bitscore", "identity", *POSITIONS)
REMEDY = 'Write the table with plain "-outfmt 6", or keep a line that names its columns.'

_STANDARD = ("query", "target", "identity", "length", "mismatches", "gaps", *POSITIONS, "evalue", "bitscore")
_WITH_POSITIVES = (*_STANDARD[:3], "positives", *_STANDARD[3:])  # from NCBI's web service
_SPELLINGS = {
    "query": "query, query id, query acc., query acc.ver, qseqid, qacc, qaccver",
    "target": "target, subject, target id, subject id, subject ids, subject acc., subject acc.ver, sseqid, sallseqid, "
    "sacc, saccver",
    "identity": "identity, percent identity, percentage of identical matches, pident, fident",
    "query_start": "q. start, query start, start of alignment in query",
    "query_end": "q. end, query end, end of alignment in query",
    "target_start": "s. start, t. start, subject start, target start, start of alignment in subject",
    "target_end": "s. end, t. end, subject end, target end, end of alignment in subject",
    "evalue": "evalue, expect value, expected value",
    "bitscore": "bit score, bits",
}
_FIELDS = {squeezed(spelling): field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_NUMBER = r"^(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$"


class BadRow(Exception):
    def __init__(self, index: int, problem: str) -> None:
        super().__init__(problem)
        self.index = index


@dataclass(frozen=True)
class Layout:
    delimiter: str
    fields: tuple[str | None, ...]

    def parse(self, lines: pa.Array) -> pa.Table:
        """The hits in `lines`, with identifiers and identity as written."""
        lines = pc.replace_substring(lines, '"', "")
        rows = pc.ascii_split_whitespace(lines) if self.delimiter == " " else pc.split_pattern(lines, self.delimiter)
        widths = pc.list_value_length(rows)
        if (index := _first(pc.not_equal(widths, len(self.fields)))) is not None:
            raise BadRow(index, f"expected {len(self.fields)} columns, found {widths[index]}.")
        columns = {}
        for position, field in enumerate(self.fields):
            if field and field not in columns:
                cells = pc.ascii_trim_whitespace(pc.list_element(rows, position))
                columns[field] = cells if field in ("query", "target") else _numbers(cells, position)
            elif "length" in self.fields:  # the layout is assumed, so look for E-values in the extra columns
                cells = pc.list_element(rows, position)
                if (index := _first(pc.match_substring_regex(cells, r"^\d([.,]\d+)?[eE]-\d+$"))) is not None:
                    raise BadRow(index, f"column {position + 1} holds E-values, so the columns are not the usual ones.")
        for wrong, problem in _faults(columns):
            if (index := _first(wrong)) is not None:
                raise BadRow(index, problem)
        return pa.table({field: columns[field] for field in ("query", "target", *NUMBERS)})


def named_fields(line: str) -> tuple[str | None, ...] | None:
    """The fields, if `line` is a row of headings or BLAST's "# Fields:" comment."""
    headings = re.split(r"[\t,;]", re.sub(r"^#\s*(Fields:)?", "", line))
    fields = tuple(_FIELDS.get(squeezed(heading)) for heading in (headings if len(headings) > 1 else line.split()))
    return fields if "query" in fields and "target" in fields else None


def layout_of(row: str, fields: tuple[str | None, ...] | None) -> Layout:
    """The layout of a table whose first row is `row`. Without named `fields`, it is one of BLAST's two."""
    delimiter = next((mark for mark in "\t;," if row.count(mark) >= len(NUMBERS)), "\t" if "\t" in row else " ")
    cells = row.split(None if delimiter == " " else delimiter)
    if fields is None:
        if len(cells) < len(_STANDARD):
            raise BadRow(0, f"expected {len(_STANDARD)} columns, found {len(cells)}.")
        has_positives = len(cells) == len(_WITH_POSITIVES) and re.fullmatch(r"\d+[.,]\d\d+", cells[3].strip('"'))
        fields = _WITH_POSITIVES if has_positives else _STANDARD
        fields += (None,) * (len(cells) - len(fields))
    if missing := [field for field in NUMBERS if field not in fields]:
        raise BadRow(0, f"the table has no column for {', '.join(missing)}.")
    return Layout(delimiter, fields)


def _first(mask: pa.Array) -> int | None:
    return pc.index(mask, True).as_py() if mask.true_count else None


def _numbers(cells: pa.Array, position: int) -> pa.Array:
    try:
        numbers = cells.cast(pa.float64())
    except pa.ArrowInvalid:
        # Spreadsheets write decimal commas, and old BLAST wrote 1e-100 as e-100.
        cells = pc.replace_substring_regex(pc.replace_substring(cells, ",", "."), "^e", "1e")
        numbers = pc.if_else(pc.match_substring_regex(cells, _NUMBER), cells, "nan").cast(pa.float64())
    if (index := _first(pc.invert(pc.and_(pc.is_finite(numbers), pc.greater_equal(numbers, 0))))) is not None:
        raise BadRow(index, f"expected a number in column {position + 1}, found {cells[index].as_py()[:30]!r}.")
    return numbers


def _faults(columns: dict[str, pa.Array]) -> Iterator[tuple[pa.Array, str]]:
    """What cannot be so in a protein alignment, and so shows that columns have been added, dropped or moved."""
    for field in ("length", "mismatches", "gaps", *POSITIONS):
        if field in columns:
            values = columns[field]
            wrong = pc.or_(pc.not_equal(values, pc.floor(values)), pc.greater(values, 1e9))
            yield wrong, f"the column taken for {field} holds no whole number."
    yield pc.greater(columns["identity"], 100), "the column taken for identity holds more than 100."
    evalue, bitscore = columns["evalue"], columns["bitscore"]
    impossible = pc.or_(pc.less(bitscore, 5), pc.and_(pc.greater(evalue, 10), pc.greater(bitscore, 60)))
    yield impossible, "the columns taken for the E-value and the bit score cannot be those."
    for side in ("query", "target"):
        span = pc.subtract(columns[f"{side}_end"], columns[f"{side}_start"])
        wrong = pc.or_(pc.less(span, 0), pc.greater(span, columns.get("length", 1e9)))
        yield (
            wrong,
            f"the {side}'s start and end do not fit a protein alignment: a translated search, or moved columns.",
        )
