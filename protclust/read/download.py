"""Downloads the entries of a UniProt query. The output appears only once it is whole and all of one release."""

import gzip
import json
import shutil
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from xopen import xopen

from protclust.errors import ProtclustError
from protclust.progress import SILENT, Progress
from protclust.read.pages import Page, Refused, accessions_in, get_page
from protclust.read.release import record_path
from protclust.store.files import writing

SERVICE = "https://rest.uniprot.org"
PAGE_SIZE = 500  # the most that the service allows
RESTARTS = 2

_TABLE_FIELDS = (
    "accession,id,reviewed,protein_name,gene_names,organism_name,organism_id,lineage,ec,protein_existence,fragment,"
    "cc_function,cc_catalytic_activity,cc_caution,lit_pubmed_id,xref_pdb,xref_pfam,ft_domain,protein_families,"
    "length,sequence"
)
# FASTA is not offered: nothing in it shows that a sequence was cut short.
_FORMATS = {".dat": {"format": "txt"}, ".txt": {"format": "txt"}, ".tsv": {"format": "tsv", "fields": _TABLE_FIELDS}}
_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Download:
    """What is recorded beside the output."""

    query: str
    release: str
    release_date: str | None
    entries: int
    bytes: int


class _Stale(ProtclustError):
    """The pages so far cannot be continued."""


def fetch(query: str, output: Path | str, progress: Progress = SILENT, *, service: str = SERVICE) -> Download:
    """Download `query` as a flat file (.dat) or a table (.tsv), compressed if the name says so. It resumes."""
    output = Path(output)
    url = _first_url(query, output, service)
    # Named by the request, so that another query never continues these pages.
    folder = output.with_name(f"{output.name}.{sha256(url.encode()).hexdigest()[:8]}.part")
    restarts = 0
    while True:
        try:
            last = _download(url, folder, progress)
            break
        except _Stale as error:
            shutil.rmtree(folder, ignore_errors=True)
            if (restarts := restarts + 1) > RESTARTS:
                raise ProtclustError(f"{error} Try again later.") from error
            progress.note(f"{error} Starting again.")
    with writing(output) as temporary:
        with xopen(temporary, "wb", threads=0) as file:
            for index, page in enumerate(_saved_pages(folder)):
                body = _body(page)
                file.write(body.partition(b"\n")[2] if index and "fields=" in url else body)
        download = Download(query, last.release, last.release_date, last.total, temporary.stat().st_size)
        record_path(output).write_text(json.dumps(asdict(download), indent=2) + "\n", encoding="utf-8")
    shutil.rmtree(folder)
    return download


def _first_url(query: str, output: Path, service: str) -> str:
    suffix = Path(output.stem).suffix if output.suffix in _COMPRESSIONS else output.suffix
    if suffix not in _FORMATS:
        raise ProtclustError(f"{output}: end the name in .dat (flat file) or .tsv (table), and perhaps .gz.")
    if output.exists():  # UniProt serves only its current release, so an older download cannot be made again
        raise ProtclustError(f"{output} exists. Choose another name, or remove it.")
    if not output.parent.is_dir():
        raise ProtclustError(f"{output}: the folder {output.parent} does not exist.")
    if urlsplit(service).scheme not in ("http", "https"):
        raise ProtclustError(f"The service's address must start with https:// or http://, not {service!r}.")
    return f"{service.rstrip('/')}/uniprotkb/search?" + urlencode(
        {"query": query, "size": PAGE_SIZE} | _FORMATS[suffix]
    )


def _saved_pages(folder: Path) -> list[Path]:
    return sorted(folder.glob("page*.gz"))


def _body(page: Path) -> bytes:
    """A saved page is a line of JSON on where it stands in the download, then the service's reply."""
    return gzip.decompress(page.read_bytes()).partition(b"\n")[2]


def _load(path: Path) -> Page:
    place, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
    return Page(body, accessions_in(body), **json.loads(place))


def _save(page: Page, path: Path) -> None:
    place = {name: getattr(page, name) for name in ("release", "release_date", "total", "next_url")}
    path.parent.mkdir(exist_ok=True)
    with writing(path) as temporary:
        temporary.write_bytes(gzip.compress(json.dumps(place).encode() + b"\n" + page.body, 1))


def _download(url: str, folder: Path, progress: Progress) -> Page:
    """Saves every page that `folder` lacks, and returns the last."""
    seen: set[str] = set()
    previous: Page | None = None
    number = 0
    while True:
        number += 1
        path = folder / f"page{number:07}.gz"
        try:
            page = _load(path) if path.exists() else get_page(url, progress)
        except Refused as error:
            raise (_Stale(f"{error}.".replace("..", ".")) if previous else error) from None  # a cursor may expire
        if not page.total:
            raise ProtclustError("No entry in UniProtKB matches the query.")
        if not previous:
            progress.start(f"Fetching {page.total:,} entries of release {page.release}", page.total)
        elif page.release != previous.release:
            raise _Stale(f"UniProt moved from release {previous.release} to {page.release} during the download.")
        count = len(seen) + len(page.accessions)
        seen.update(page.accessions)
        if len(seen) != count or not page.accessions or (not page.next_url and count != page.total):
            raise _Stale(f"UniProt announced {page.total:,} entries, but sent {len(seen):,} distinct ones.")
        if not path.exists():
            _save(page, path)
        progress.advance(len(page.accessions))
        if not page.next_url:
            return page
        previous, url = page, page.next_url
