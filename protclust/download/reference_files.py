"""Downloads the current Swiss-Prot and ENZYME."""

import hashlib
from pathlib import Path

from defusedxml import ElementTree

from protclust.download.resuming import download_file
from protclust.download.web import opened, patiently
from protclust.progress import Progress
from protclust.read.enzyme import read_enzyme
from protclust.read.release import record_release

UNIPROT = "https://ftp.uniprot.org/pub/databases/uniprot"
ENZYME = "https://ftp.expasy.org/databases/enzyme/enzyme.dat"

_KNOWLEDGEBASE = "current_release/knowledgebase/complete"
_SWISSPROT = "uniprot_sprot.dat.gz"  # the flat file, since it has the evidence and the sites


def download_reference(folder: Path, uniprot: str, enzyme: str, progress: Progress) -> tuple[Path, Path]:
    """The files of Swiss-Prot and ENZYME in `folder`. What it has of the current release is not fetched again."""
    base = f"{uniprot.rstrip('/')}/{_KNOWLEDGEBASE}"
    release, checksum = patiently(lambda: _announced(f"{base}/RELEASE.metalink"), base, progress)
    folder.mkdir(exist_ok=True)
    proteins, enzymes = folder / _SWISSPROT, folder / "enzyme.dat"

    def check(path: Path) -> None:
        if _md5(path) != checksum:
            raise ValueError(f"{_SWISSPROT} does not have the checksum of release {release}")

    is_current = proteins.exists() and _md5(proteins) == checksum
    if not (is_current and enzymes.exists()):  # the two are released together
        download_file(enzyme, enzymes, read_enzyme, progress)
    if not is_current:
        download_file(f"{base}/{_SWISSPROT}", proteins, check, progress)
    record_release(proteins, {"release": release, "bytes": proteins.stat().st_size})
    return proteins, enzymes


def _announced(url: str) -> tuple[str, str]:
    """The release, and the MD5 of its Swiss-Prot file."""
    with opened(url) as response:
        try:
            listing = ElementTree.fromstring(response.read())
        except ElementTree.ParseError as error:
            raise ValueError("RELEASE.metalink is damaged") from error
    release = listing.findtext(".//{*}version")
    checksum = listing.findtext(f".//{{*}}file[@name='{_SWISSPROT}']//{{*}}hash[@type='md5']")
    if not (release and checksum):
        raise ValueError(f"RELEASE.metalink does not list {_SWISSPROT}")
    return release.strip(), checksum.strip().lower()


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()
