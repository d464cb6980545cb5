"""Gets one whole page of results from UniProt's REST service, trying again while it is busy or the page is broken."""

import gzip
import io
import re
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urljoin, urlsplit

from protclust.download.web import Refused, opened, patiently
from protclust.progress import Progress
from protclust.read.formats import parse
from protclust.read.source import STREAM_ERROR, Source

_NEXT = re.compile(r'<([^>]+)>\s*;\s*rel="?next')


@dataclass(frozen=True)
class Page:
    body: bytes
    accessions: list[tuple[str, bool]]  # each with whether it has a sequence, which a deleted entry has not
    release: str
    release_date: str | None
    total: int
    next_url: str | None


def get_page(url: str, progress: Progress) -> Page:
    return patiently(lambda: _page(url), "UniProt", progress)


def accessions_in(body: bytes) -> list[tuple[str, bool]]:
    """The accessions on a page. Raises ValueError or InputError unless the page is whole."""
    if not body:  # a flat file leaves deleted entries out, and a page may have no others
        return []
    if STREAM_ERROR.encode() in body or not body.endswith(b"\n"):
        raise ValueError("the reply breaks off")
    entries = list(parse(Source("the reply", io.BufferedReader(io.BytesIO(body)))))
    if any(entry.stated_length not in (None, len(entry.sequence)) for entry in entries):
        raise ValueError("a sequence in the reply is cut short")
    return [(entry.accession, bool(entry.sequence)) for entry in entries]


def _page(url: str) -> Page:
    with opened(url, {"Accept-Encoding": "gzip"}) as response:
        body, headers = response.read(), response.headers
    if headers.get("Content-Encoding") == "gzip":
        body = gzip.decompress(body)
    release, total = _header(headers, "x-uniprot-release"), int(_header(headers, "x-total-results"))
    link = _NEXT.search(", ".join(headers.get_all("Link", [])))
    next_url = urljoin(url, link[1]) if link else None
    if next_url and urlsplit(next_url)[:2] != urlsplit(url)[:2]:
        raise Refused(f"The link to the next page leads away from the service, to {next_url}.")
    accessions = accessions_in(body) if total else []
    return Page(body, accessions, release, headers.get("x-uniprot-release-date"), total, next_url)


def _header(headers: Message, name: str) -> str:
    if not headers.get(name):
        raise ValueError(f"the reply has no {name} header")
    return headers[name]
