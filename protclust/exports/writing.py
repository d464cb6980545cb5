"""Puts an export in a file, in the format that the file's name promises."""

from pathlib import Path
from typing import get_args

from xopen import xopen

from protclust.choices import COMPRESSIONS, MAX_ROWS, Colouring, Export, Level
from protclust.errors import ProtclustError
from protclust.explore.lookup import Where
from protclust.exports.formats import export_text
from protclust.exports.parquet import write_parquet
from protclust.progress import SILENT, Progress
from protclust.store import Database, writing_output

_PICTURES = (".svg", ".png", ".pdf")
_FASTA = (".fasta", ".fa", ".faa", ".fas", ".afa")
_NEWICK = (".nwk", ".newick")
_SUFFIXES: dict[Export, tuple[str, ...]] = {
    "sequences": _FASTA,
    "representatives": _FASTA,
    "consensus": _FASTA,
    "alignment": _FASTA,
    "clusters": (".tsv",),
    "stockholm": (".sto", ".stk", ".stockholm"),
    "tree": _NEWICK + _PICTURES,
    "linkage-tree": _NEWICK + _PICTURES,
    "network": _PICTURES,
    "logo": _PICTURES,
    "graphml": (".graphml", ".xml"),
}
_OTHER_FORMATS = ".csv .docx .eps .gif .htm .html .jpeg .jpg .json .nex .nexus .parquet .tif .tiff .xlsx .zip"
_PROMISES = {*_OTHER_FORMATS.split(), *(suffix for suffixes in _SUFFIXES.values() for suffix in suffixes)}


def export(
    database: Database,
    what: Export,
    path: Path | str,
    group: Where | None = None,
    level: Level | None = None,
    limit: int = MAX_ROWS,
    progress: Progress = SILENT,
    *,
    colour_by: Colouring | None = None,
    threshold: str | None = None,
    region: str | None = None,
) -> None:
    """Write `what` to `path`, which for Parquet is a folder, and for a picture ends in .svg, .png or .pdf.

    It covers `group`, or else everything, goes by the groups of `level`, and aligns or draws `limit` entries of each.
    A network's `threshold` is an identity such as "45%", or an E-value. A logo's `region` is "ENTRY" or "ENTRY:90-120".
    """
    path = Path(path)
    if what not in get_args(Export):
        raise ProtclustError(f"{what!r} cannot be exported. Choose from: {', '.join(get_args(Export))}.")
    is_picture = what != "parquet" and _format_of(path, what) in _PICTURES
    if (colour_by and not is_picture) or (threshold and what != "network") or (region and what != "logo"):
        raise ProtclustError("--colour-by is for pictures, --threshold for a network, and --region for a logo.")
    if what == "parquet":
        if group or level:
            raise ProtclustError("Parquet is exported whole. For a part, use `protclust sql -o FILE.parquet`.")
        write_parquet(database, path, progress)
    elif is_picture:
        if not group or level:
            raise ProtclustError("A picture is of one group, such as F12. Name it, and leave out --level.")
        try:
            from protclust.figures import Request, draw
        except ModuleNotFoundError as error:
            raise ProtclustError(f"Pictures need {error.name}: pip install 'protclust[plot]'.") from error
        with writing_output(path, database) as temporary:
            progress.start("Drawing")
            draw(Request(database, group, limit, colour_by or "name", threshold, region), what, temporary)
    else:
        with writing_output(path, database) as temporary, xopen(temporary, "wb", threads=0) as file:
            file.writelines(map(str.encode, export_text(database, what, group, level, limit, progress)))


def _format_of(path: Path, what: Export) -> str:
    """The suffix, unless it names a format that `what` does not come in. One that names no format will do."""
    is_compressed = path.suffix in COMPRESSIONS
    suffix = (path.with_suffix("") if is_compressed else path).suffix.lower()
    if suffix in _PICTURES and is_compressed:
        raise ProtclustError(f"{path}: pictures are not written compressed.")
    if suffix in _PROMISES and suffix not in _SUFFIXES[what]:
        fitting = ", ".join(_SUFFIXES[what])
        raise ProtclustError(f"{path}: the export of {what} is no {suffix} file. Choose another name: {fitting}.")
    return suffix
