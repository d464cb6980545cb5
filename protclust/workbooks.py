"""Writes XLSX workbooks in which no cell is a formula, and none is cut short."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from protclust.errors import ProtclustError
from protclust.tables import cell_text

# The most that Excel allows.
_ROWS, _LINKS, _CELL_LENGTH = 1_048_575, 65_530, 32_767


class Hyperlink(NamedTuple):
    text: str
    url: str


@contextmanager
def workbook_at(path: Path) -> Iterator[Any]:
    from xlsxwriter import Workbook  # slow to import

    content = io.BytesIO()  # XlsxWriter cannot clean up after a full disk, be it the output's or that of its own files
    with Workbook(content, {"in_memory": True}) as workbook:
        yield workbook
    path.write_bytes(content.getbuffer())


def add_table(workbook: Any, title: str | None, headings: Sequence[str], rows: Iterable[Iterable[Any]]) -> Any:
    """A sheet whose headings stay in view, and have filters."""
    sheet, bold = workbook.add_worksheet(title), workbook.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(headings):
        sheet.write_string(0, column, heading, bold)
    row = links = 0
    for row, values in enumerate(rows, start=1):
        if row > _ROWS:
            raise ProtclustError(f"A sheet holds only {_ROWS:,} rows. Save as .tsv.")
        for column, value in enumerate(values):
            if isinstance(value, Hyperlink):
                if (links := links + 1) <= _LINKS:
                    sheet.write_url(row, column, value.url, string=value.text)
                else:
                    sheet.write_string(row, column, value.text)
            elif type(value) in (int, float, Decimal) and math.isfinite(value):
                sheet.write_number(row, column, value)
            elif len(text := cell_text(value)) > _CELL_LENGTH:
                raise ProtclustError(f"Row {row} of {headings[column]} is too long for a cell. Save as .tsv.")
            elif text:
                sheet.write_string(row, column, text)  # `write` would take "{=...}" for a formula
    if headings:
        sheet.autofilter(0, 0, row, len(headings) - 1)
    return sheet
