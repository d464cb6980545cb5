"""Cuts delimited text into rows, as UniProt writes it and as spreadsheets save it."""

import csv
from collections.abc import Iterator
from itertools import chain

from protclust.read.limits import MAX_RECORD
from protclust.read.source import Source

NumberedCells = tuple[int, list[str]]  # a row, after its line number

DELIMITERS = "\t,;"

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))


def split_rows(source: Source, lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> Iterator[NumberedCells]:
    """The rows of a table of `width` columns."""
    for number, line in lines:
        if '"' not in line:
            yield number, line.split(delimiter)
            continue
        try:
            cells = _quoted_row(iter([line]), delimiter)
        except csv.Error:
            cells = line.split(delimiter)
            # UniProt never quotes, so a full row's quotes are text. In a short row, a cell goes on in the next line.
            if delimiter != "\t" or len(cells) != width:
                try:
                    cells = _quoted_row(chain([line], (text for _, text in lines)), delimiter)
                except csv.Error as error:
                    raise source.error(number, f"a quoted cell is not closed properly ({error}).") from error
        yield number, cells


def _quoted_row(lines: Iterator[str], delimiter: str) -> list[str]:
    return next(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True, skipinitialspace=True))
