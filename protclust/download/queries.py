"""Downloads the entries of a UniProt query. The output appears only once it is whole and all of one release."""

import gzip
import json
import shutil
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from xopen import xopen

from protclust.choices import COMPRESSIONS
from protclust.download.pages import Page, accessions_in, get_page
from protclust.download.web import Refused
from protclust.errors import ProtclustError
from protclust.progress import SILENT, Progress
from protclust.read.release import record_release
from protclust.store.files import writing

SERVICE = "https://rest.uniprot.org"
PAGE_SIZE = 500  # the most that the service allows
RESTARTS = 2

_TABLE_FIELDS = (
    "accession,id,reviewed,protein_name,gene_names,organism_name,organism_id,lineage,ec,protein_existence,fragment,"
    "cc_function,cc_catalytic_activity,cc_caution,lit_pubmed_id,xref_pdb,xref_pfam,ft_domain,protein_families,"
    "ft_act_site,ft_binding,ft_signal,ft_transit,ft_propep,ft_chain,ft_peptide,length,sequence"
)
# FASTA is not offered: nothing in it shows that a sequence was cut short.
_FORMATS = {".dat": {"format": "txt"}, ".txt": {"format": "txt"}, ".tsv": {"format": "tsv", "fields": _TABLE_FIELDS}}
_LISTING = {"format": "tsv", "fields": "accession,length,sequence"}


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
    url = _first_url(query, service, format := _format_for(output))
    # Named by the request, so that another query never continues these pages.
    folder = output.with_name(f"{output.name}.{sha256(url.encode()).hexdigest()[:8]}.part")
    restarts = 0
    while True:
        try:
            last, listed = _download(url, folder, progress)
            if len(listed) < last.total and format["format"] == "txt":
                listed |= _deleted(_first_url(query, service, _LISTING), folder / "listing", last, progress)
            if len(listed) != last.total:
                raise _Stale(f"UniProt announced {last.total:,} entries, but sent {len(listed):,} distinct ones.")
            break
        except _Stale as error:
            shutil.rmtree(folder, ignore_errors=True)
            if (restarts := restarts + 1) > RESTARTS:
                raise ProtclustError(f"{error} Try again later.") from error
            progress.note(f"{error} Starting again.")
    if deleted := [accession for accession, is_active in listed.items() if not is_active]:
        if len(deleted) == len(listed):
            shutil.rmtree(folder)
            raise ProtclustError(f"The query matches only entries that UniProt has deleted, such as {deleted[0]}.")
        progress.note(f"UniProt has deleted {len(deleted):,} of the query's entries, such as {deleted[0]}.")
    with writing(output) as temporary:
        with xopen(temporary, "wb", threads=0) as file:
            for index, page in enumerate(_saved_pages(folder)):
                body = _body(page)
                file.write(body.partition(b"\n")[2] if index and "fields=" in url else body)
        download = Download(
            query, last.release, last.release_date, len(listed) - len(deleted), temporary.stat().st_size
        )
        record_release(output, asdict(download))
    shutil.rmtree(folder)
    return download


def _format_for(output: Path) -> dict[str, str]:
    suffix = Path(output.stem).suffix if output.suffix in COMPRESSIONS else output.suffix
    if suffix not in _FORMATS:
        raise ProtclustError(f"{output}: end the name in .dat (flat file) or .tsv (table), and perhaps .gz.")
    if output.exists():  # UniProt serves only its current release, so an older download cannot be made again
        raise ProtclustError(f"{output} exists. Choose another name, or remove it.")
    if not output.parent.is_dir():
        raise ProtclustError(f"{output}: the folder {output.parent} does not exist.")
    return _FORMATS[suffix]


def _first_url(query: str, service: str, format: dict[str, str]) -> str:
    return f"{service.rstrip('/')}/uniprotkb/search?" + urlencode({"query": query, "size": PAGE_SIZE} | format)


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
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as temporary:
        temporary.write_bytes(gzip.compress(json.dumps(place).encode() + b"\n" + page.body, 1))


def _deleted(url: str, folder: Path, flat: Page, progress: Progress) -> dict[str, bool]:
    """Deleted entries count towards the total, but only a table shows them."""
    last, listed = _download(url, folder, progress)
    if last.release != flat.release:
        raise _Stale(f"UniProt moved from release {flat.release} to {last.release} during the download.")
    return {accession: False for accession, is_active in listed.items() if not is_active}


def _download(url: str, folder: Path, progress: Progress) -> tuple[Page, dict[str, bool]]:
    """Saves every page that `folder` lacks. Returns the last, and whether each accession has a sequence."""
    seen: dict[str, bool] = {}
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
        if len(seen) != count or number > page.total:
            raise _Stale(f"UniProt announced {page.total:,} entries, but sent {len(seen):,} distinct ones.")
        if not path.exists():
            _save(page, path)
        progress.advance(len(page.accessions))
        if not page.next_url:
            return page, seen
        previous, url = page, page.next_url
