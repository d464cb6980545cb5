"""Writes rows out so that their values stay text, in a terminal and in a spreadsheet."""

import csv
import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TextIO

from protclust.errors import ProtclustError
from protclust.text import printable

if TYPE_CHECKING:
    import pyarrow as pa

_FORMULA = re.compile(r"\s*[=+\-@].", re.DOTALL)
# A gapped sequence, a number and a name such as "-35 element" can call no function and name no other file.
_HARMLESS = re.compile(r"[-+][-\w. ]*")
_ESCAPES = str.maketrans({"\t": "\\t", "\n": "\\n", "\r": "\\r"})


def cell_text(value: object) -> str:
    """A SQL value as text. NULL is empty, and a list of plain values is joined with semicolons."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list) and not any(isinstance(item, dict | list | tuple) for item in value):
        return "; ".join(map(cell_text, value))
    if isinstance(value, dict | list):
        return _json(value)
    return str(value)


def spreadsheet_safe(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def numeric_columns(table: "pa.Table") -> list[bool]:
    from pyarrow import types

    return [types.is_integer(kind) or types.is_floating(kind) or types.is_decimal(kind) for kind in table.schema.types]


def rows_of(table: "pa.Table") -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(10_000):
        yield from zip(*map(_values, batch.columns), strict=True)


def _values(column: "pa.Array") -> list[Any]:
    try:
        return column.to_pylist()
    except (OverflowError, ValueError):
        raise ProtclustError(f"A value of type {column.type} is out of range. Cast it to VARCHAR.") from None


def write_rows(table: "pa.Table", stream: TextIO, format: str) -> None:
    """Write `table` as tsv, csv or json. In tsv a row is always one line: tabs and newlines become \\t and \\n."""
    if format == "json":
        names = _distinct(table.column_names)
        stream.write("[")
        for index, row in enumerate(rows_of(table)):
            stream.write(("," if index else "") + "\n" + _json(dict(zip(names, row, strict=True))))
        stream.write("\n]\n" if table.num_rows else "]\n")
        return
    on_terminal = stream.isatty()

    def field(value: object) -> str:
        if type(value) in (int, float):
            return str(value)
        text = spreadsheet_safe(cell_text(value))
        if format == "tsv" and not text.isprintable():
            text = text.translate(_ESCAPES)
        return printable(text) if on_terminal else text

    writer = csv.writer(stream, delimiter="\t" if format == "tsv" else ",", lineterminator="\n")
    writer.writerow(map(field, table.column_names))
    writer.writerows(map(field, row) for row in rows_of(table))


def _distinct(names: list[str]) -> list[str]:
    """An object cannot have a key twice, though a join may name a column twice."""
    return [f"{name}_{count}" if (count := names[:index].count(name)) else name for index, name in enumerate(names)]


def _json(value: object) -> str:
    return json.dumps(_jsonable(value), ensure_ascii=False, default=str)


def _jsonable(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # JSON has no infinity
    if isinstance(value, Decimal):  # the type of every sum of integers
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    return value
