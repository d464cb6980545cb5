"""Writes the rows of a query to a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from protclust.errors import ProtclustError
from protclust.tables import rows_of, write_rows
from protclust.workbooks import add_table, workbook_at

if TYPE_CHECKING:
    import pyarrow as pa

Writer = Callable[["pa.Table", Path], None]


def _write_text(format: str, table: "pa.Table", path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_rows(table, stream, format)


def _write_parquet(table: "pa.Table", path: Path) -> None:
    from pyarrow import parquet

    with path.open("wb") as file:
        parquet.write_table(table, file)


def _write_xlsx(table: "pa.Table", path: Path) -> None:
    with workbook_at(path) as workbook:
        add_table(workbook, None, table.column_names, rows_of(table))


_WRITERS: dict[str, Writer] = {
    **{format: partial(_write_text, format) for format in ("tsv", "csv", "json")},
    "xlsx": _write_xlsx,
    "parquet": _write_parquet,
}


def writer_for(path: Path) -> Writer:
    try:
        return _WRITERS[path.suffix.lower().removeprefix(".")]
    except KeyError:
        raise ProtclustError(f"{path}: the name must end in .{', .'.join(_WRITERS)}, to give the format.") from None
