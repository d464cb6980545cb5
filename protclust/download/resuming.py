"""Downloads one large file, going on from where an earlier attempt stopped."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError

from protclust.download.web import opened, patiently
from protclust.errors import InputError
from protclust.progress import Progress

_CHUNK = 1 << 20


def download_file(url: str, path: Path, check: Callable[[Path], object], progress: Progress) -> None:
    """`path` appears once the file is whole, and `check` has raised neither ValueError nor InputError."""
    part = path.with_name(f"{path.name}.part")
    version = path.with_name(f"{path.name}.part.version")  # the server's tag for what the part is a part of

    def attempt() -> bool:
        if not _extend(url, part, version, progress):
            return False
        try:
            check(part)
        except (ValueError, InputError):
            part.unlink()
            raise
        return True

    while not patiently(attempt, url, progress):  # an attempt that gained ground is no failure
        progress.note("The connection was lost; going on from there.")
    part.replace(path)
    version.unlink(missing_ok=True)


def _extend(url: str, part: Path, version: Path, progress: Progress) -> bool:
    """Whether the part is now whole. Raises an error if it has not even grown."""
    had = part.stat().st_size if part.exists() and version.exists() else 0
    # With If-Range, a server whose file has changed sends all of it.
    asked = {"Range": f"bytes={had}-", "If-Range": version.read_text(encoding="utf-8")} if had else {}
    try:
        response = opened(url, {name: value for name, value in asked.items() if value})
    except HTTPError as error:
        if error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            raise
        error.close()
        return True
    with response:
        start = had if response.status == HTTPStatus.PARTIAL_CONTENT else 0
        size = start + response.length if response.length is not None else None
        progress.start(f"Downloading {part.stem}", size)
        progress.advance(start)
        with part.open("ab" if start else "wb") as file:
            version.write_text(response.headers["Last-Modified"] or response.headers["ETag"] or "", encoding="utf-8")
            try:
                while chunk := response.read1(_CHUNK):
                    progress.advance(file.write(chunk))
            except (ConnectionError, TimeoutError):
                size = size or -1
    if size in (None, part.stat().st_size):
        return True
    if part.stat().st_size <= had:
        raise ValueError("the reply breaks off")
    return False
