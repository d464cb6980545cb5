"""Makes requests, and tries them again while a service is busy or its reply is broken."""

import gzip
import json
import re
import zlib
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from time import sleep
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from protclust import __version__
from protclust.errors import InputError, ProtclustError
from protclust.progress import Progress

WAITS = (1, 2, 4, 8, 16, 32, 60)  # seconds before each new attempt
LONGEST_WAIT = 300
TIMEOUT = 120

_BUSY = {429, 500, 502, 503, 504}

T = TypeVar("T")


class Refused(ProtclustError):
    """The service will not answer this request, however often it is asked."""


def opened(url: str, headers: dict[str, str] | None = None) -> HTTPResponse:
    if urlsplit(url).scheme not in ("http", "https"):
        raise ProtclustError(f"The service's address must start with https:// or http://, not {url.split('?')[0]!r}.")
    return urlopen(Request(url, headers={"User-Agent": f"protclust/{__version__}", **(headers or {})}), timeout=TIMEOUT)


def patiently(attempt: Callable[[], T], service: str, progress: Progress) -> T:
    """The result of the first attempt that neither meets a busy service nor raises ValueError for a broken reply."""
    waits = iter(WAITS)
    while True:
        asked_to_wait = 0
        try:
            return attempt()
        except HTTPError as error:
            with error:
                if error.code not in _BUSY:
                    raise Refused(f"{service} refused the request ({error.code}): {_explanation(error)}") from error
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
