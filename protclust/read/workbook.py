"""Reads UniProt tables in XLSX workbooks: every sheet that has an Entry and a Sequence column."""

import shutil
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZipFile

from protclust.errors import InputError
from protclust.read.delimited import NumberedCells
from protclust.read.entry import Entry
from protclust.read.limits import MAX_WORKBOOK
from protclust.read.source import Source
from protclust.read.table import TITLE_LINES, find_headings, parse_rows


def parse_workbook(source: Source) -> Iterator[Entry]:
    with TemporaryFile() as file:  # a zip archive cannot be read from a pipe
        shutil.copyfileobj(source.stream, file)
        problems = []
        sheets = _sheets(source, file)
        for sheet in sheets:
            rows = _rows(source, sheet)
            top = list(islice(rows, TITLE_LINES))
            try:
                line, headings, _ = find_headings(source, ((*row, "") for row in top))
            except InputError as problem:
                problems.append(problem)
            else:
                yield from parse_rows(source, headings, chain(top[line:], rows))
        if problems and len(problems) == len(sheets):
            raise problems[0]


def _sheets(source: Source, file: IO[bytes]) -> list[Any]:
    import openpyxl  # slow to import, and seldom needed

    try:
        if sum(member.file_size for member in ZipFile(file).infolist()) > MAX_WORKBOOK:
            raise ValueError(f"it unpacks to more than the limit of {MAX_WORKBOOK:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            return openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise _unreadable(source, error) from error


def _rows(source: Source, sheet: Any) -> Iterator[NumberedCells]:
    try:
        sheet.reset_dimensions()  # some writers state the wrong size
        for number, values in enumerate(sheet.values, 1):
            yield number, ["" if value is None else str(value) for value in values]
    except Exception as error:
        raise _unreadable(source, error) from error


def _unreadable(source: Source, error: Exception) -> InputError:
    cause = str(error).partition("\n")[0]
    return source.error(None, f"this zip file is no readable XLSX workbook ({cause}). Unzip it, or save it as TSV.")
