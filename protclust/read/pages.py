"""Gets one whole page of results from UniProt's REST service, trying again while it is busy or the page is broken."""

import gzip
import io
import json
import re
import zlib
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from time import sleep
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

from protclust import __version__
from protclust.errors import InputError, ProtclustError
from protclust.progress import Progress
from protclust.read.formats import parse
from protclust.read.source import STREAM_ERROR, Source

WAITS = (1, 2, 4, 8, 16, 32, 60)  # seconds before each new attempt
LONGEST_WAIT = 300
TIMEOUT = 120

_BUSY = {429, 500, 502, 503, 504}
_NEXT = re.compile(r'<([^>]+)>\s*;\s*rel="?next')


class Refused(ProtclustError):
    """The service will not answer this request, however often it is asked."""


@dataclass(frozen=True)
class Page:
    body: bytes
    accessions: list[str]
    release: str
    release_date: str | None
    total: int
    next_url: str | None


def get_page(url: str, progress: Progress) -> Page:
    waits = iter(WAITS)
    while True:
        asked_to_wait = 0
        try:
            return _page(url)
        except HTTPError as error:
            with error:
                if error.code not in _BUSY:
                    raise Refused(f"UniProt refused the request ({error.code}): {_explanation(error)}") from error
            problem = f"status {error.code}"
            if re.fullmatch(r"[0-9]{1,9}", delay := error.headers.get("Retry-After", "")):
                asked_to_wait = min(int(delay), LONGEST_WAIT)
        except (OSError, HTTPException, EOFError, zlib.error, ValueError, InputError) as error:
            problem = str(error).rstrip(".") or type(error).__name__
        if (wait := next(waits, None)) is None:
            raise ProtclustError(f"The download stopped: {problem}. Run the same command again to resume it.")
        wait = max(wait, asked_to_wait)
        progress.note(f"A request failed ({problem}); trying again in {wait} s.")
        sleep(wait)


def accessions_in(body: bytes) -> list[str]:
    """The accessions on a page. Raises ValueError or InputError unless the page is whole."""
    if STREAM_ERROR.encode() in body or not body.endswith(b"\n"):
        raise ValueError("the reply breaks off")
    entries = list(parse(Source("the reply", io.BufferedReader(io.BytesIO(body)))))
    if any(entry.stated_length not in (None, len(entry.sequence)) for entry in entries):
        raise ValueError("a sequence in the reply is cut short")
    return [entry.accession for entry in entries]


def _page(url: str) -> Page:
    request = Request(url, headers={"User-Agent": f"protclust/{__version__}", "Accept-Encoding": "gzip"})
    with urlopen(request, timeout=TIMEOUT) as response:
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


def _explanation(error: HTTPError) -> str:
    """The service explains a bad query in JSON, or in lines under "Error messages"."""
    try:
        text = error.read(10_000)
        text = gzip.decompress(text) if error.headers.get("Content-Encoding") == "gzip" else text
        if text.startswith(b"Error messages"):
            return " ".join(text.decode().splitlines()[1:])
        return " ".join(json.loads(text)["messages"])
    except (OSError, HTTPException, EOFError, ValueError, KeyError, TypeError):
        return str(error.reason)
