"""Makes the reference that genomes are checked against."""

from dataclasses import replace
from pathlib import Path

from protclust.download.reference_files import ENZYME, UNIPROT, download_reference
from protclust.errors import ProtclustError
from protclust.pipeline.run import build
from protclust.pipeline.summary import Summary
from protclust.progress import SILENT, Progress
from protclust.settings import Settings
from protclust.store import Database
from protclust.store.files import PathLike


def build_reference(
    db: PathLike,
    settings: Settings | None = None,
    progress: Progress = SILENT,
    *,
    uniprot: str = UNIPROT,
    enzyme: str = ENZYME,
) -> Summary:
    """Download the current Swiss-Prot and ENZYME into a folder beside `db`, and build it from them.

    Both steps resume. `uniprot` is the top folder of UniProt's file server, and `enzyme` the address of enzyme.dat.
    """
    path = Path(db).resolve()
    folder = path.with_name(f"{path.name}.downloads")
    if not path.parent.is_dir():
        raise ProtclustError(f"{db}: the folder {path.parent} does not exist.")
    if path.exists() and not _is_a_reference(path):  # said before the download, which is long
        raise ProtclustError(f"{db} exists, and was not made by `protclust reference`. Give --db another name.")
    proteins, enzymes = download_reference(folder, uniprot, enzyme, progress)
    return build(proteins, path, replace(settings or Settings(), enzyme=enzymes), progress)


def _is_a_reference(path: Path) -> bool:
    first = Database(path, untouched=True).runs()[-1]["inputs"][0]
    return Path(first["path"]).parent.suffix == ".downloads"
