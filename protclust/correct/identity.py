"""Makes sure that a file is the one that was checked, or holds just the same proteins."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from protclust.errors import InputError
from protclust.read.entry import Entry
from protclust.store import Database

_KNOWN = "SELECT accession, name, ec_numbers, checksum FROM proteins ORDER BY accession"
_OTHER_NAME, _OTHER_NUMBERS = "has another name", "has other EC numbers"
_REMEDY = "Give the file that was checked, or check this one with `protclust build` first."


def checked_inputs(database: Database) -> dict[Path, str | None]:
    """The files that the present entries came from, with their SHA-256."""
    return {Path(file["path"]): file["sha256"] for run in database.present_runs() for file in run["inputs"]}


def as_checked(database: Database, path: Path, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that the database holds as the file gives them. Refuses any other file.

    Another format or compression of the same genome is as good, so a file with another digest is judged by its content.
    """
    known = {row["accession"]: row for row in database.query(_KNOWN)}
    differences = [_difference(entry, known.get(entry.accession)) for entry in entries]
    with path.open("rb") as file:
        is_an_input = hashlib.file_digest(file, "sha256").hexdigest() in checked_inputs(database).values()
    problem = f"this is not the file that {database.path.name} was built from"
    for entry, difference in zip(entries, differences, strict=True):
        # An entry that was given twice may differ from the copy that was kept, but never in its sequence.
        if difference and not (is_an_input and difference in (_OTHER_NAME, _OTHER_NUMBERS)):
            raise InputError(path, entry.line, f"{problem}: {entry.accession} {difference}. {_REMEDY}")
    present = set(map(_checksum, entries))
    absent = next((accession for accession, row in known.items() if row["checksum"] not in present), None)
    if absent and not is_an_input:
        raise InputError(path, None, f"{problem}: it lacks {absent}. {_REMEDY}")
    return [entry for entry, difference in zip(entries, differences, strict=True) if not difference]


def _difference(entry: Entry, row: dict | None) -> str | None:
    if not row:
        return "is not in the database"
    if _checksum(entry) != row["checksum"]:
        return "has another sequence"
    if entry.names.name != row["name"]:
        return _OTHER_NAME
    if entry.names.ec_numbers and set(entry.names.ec_numbers) != set(row["ec_numbers"]):
        return _OTHER_NUMBERS
    return None


def _checksum(entry: Entry) -> str:
    return hashlib.md5(entry.sequence.encode()).hexdigest()
