"""Decisions as a text file: JSON Lines, with a line that names the format and then one line per decision."""

import json
from datetime import UTC, datetime
from pathlib import Path

from protclust.curation.decisions import STATUSES
from protclust.errors import InputError
from protclust.store import Database, writing_output
from protclust.store.files import PathLike
from protclust.store.journal import Row

FORMAT = 1

_TEXTS = ("decision_id", "finding_id", "status", "curator", "decided_at", "kind", "fingerprint")
_OPTIONAL_TEXTS = ("note", "standing_note", "edited_name", "undoes", "summary", "detected_name")


def export_decisions(database: Database, path: PathLike) -> int:
    """Write every decision ever made, with what it was made on. Returns their number."""
    rows = database.query("FROM decision_log ORDER BY decided_at, finding_id, step")
    with writing_output(path, database) as temporary, temporary.open("w", encoding="utf-8") as file:
        for row in [{"protclust_decisions": FORMAT, "count": len(rows)}, *rows]:
            print(json.dumps(row, ensure_ascii=False, default=str), file=file)
    return len(rows)


def read_decisions(path: PathLike) -> list[Row]:
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        try:
            header = json.loads(file.readline(1000))
            version, count = int(header["protclust_decisions"]), int(header["count"])
        except (ValueError, KeyError, TypeError):
            raise InputError(path, 1, "this is not a file from `protclust decisions export`.") from None
        if version > FORMAT:
            raise InputError(path, 1, "this file comes from a newer protclust. Upgrade protclust to merge it.")
        rows = []
        for number, line in enumerate(file, start=2):
            try:
                if line.strip():
                    rows.append(_checked(json.loads(line)))
            except (ValueError, KeyError, TypeError):
                raise InputError(path, number, "this decision is damaged. Export the file again.") from None
    if len(rows) < count:
        raise InputError(path, None, f"it has {len(rows):,} of its {count:,} decisions. Export the file again.")
    return list({row["decision_id"]: row for row in rows}.values())


def _checked(row: Row) -> Row:
    subjects = [{part: subject[part] for part in ("accession", "name", "checksum")} for subject in row["subjects"]]
    required = [*(row[name] for name in _TEXTS), *row["excluded"], *(subject["accession"] for subject in subjects)]
    optional = [*(row[name] for name in _OPTIONAL_TEXTS), *(text for subject in subjects for text in subject.values())]
    "".join([*required, *(text for text in optional if text is not None)]).encode()  # fails unless all are text
    if row["status"] not in STATUSES or type(row["step"]) is not int or not isinstance(row["excluded"], list):
        raise ValueError
    decided_at = datetime.fromisoformat(row["decided_at"])
    return {name: row[name] for name in (*_TEXTS, *_OPTIONAL_TEXTS, "excluded")} | {
        "step": min(max(row["step"], 0), 2**30),
        "subjects": subjects,
        "decided_at": decided_at.astimezone(UTC).replace(tzinfo=None) if decided_at.tzinfo else decided_at,
    }
