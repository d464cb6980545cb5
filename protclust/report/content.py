"""What a report says, whatever its format."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import PureWindowsPath
from typing import Any

from protclust import evidence
from protclust.errors import ProtclustError
from protclust.evidence.model import Evidence
from protclust.progress import Progress
from protclust.report.feedback_texts import feedback, neighbours_by_subject
from protclust.report.wording import KINDS
from protclust.steps import sql
from protclust.store import Database

Record = dict[str, Any]

_SEARCHES = {"builtin": "protclust's own search", "diamond": "DIAMOND", "mmseqs": "MMseqs2"}


@dataclass(frozen=True)
class Report:
    database: Database
    selection: str  # in words: "confirmed fragment findings"
    contents: list[Record]  # a few fields of each finding, in order
    about: dict[str, Any]
    progress: Progress

    @property
    def extent(self) -> str:
        count = len(self.contents)
        return f"1 {self.selection.removesuffix('s')}" if count == 1 else f"{count:,} {self.selection}"

    def evidence(self) -> Iterator[Evidence]:
        """Each finding's evidence, loaded in batches so that a long report needs little memory."""
        self.progress.start("Writing the report", len(self.contents))
        for item in evidence.load_many(self.database, [row["finding_id"] for row in self.contents]):
            yield item
            self.progress.advance()


def select(
    database: Database, statuses: Sequence[str] | None, kinds: Sequence[str] | None, progress: Progress
) -> Report:
    with database.reading():
        known = [*KINDS, *(row["kind"] for row in database.query("SELECT DISTINCT kind FROM findings ORDER BY 1"))]
        if unknown := [kind for kind in kinds or () if kind not in known]:
            raise ProtclustError(f"The kind must be one of {', '.join(dict.fromkeys(known))}, not {unknown[0]!r}.")
        contents = database.query(sql("report/selection"), {"statuses": statuses, "kinds": kinds})
        about = _about(database)
    words = [" or ".join(statuses or ()), " or ".join(kinds or ()), "findings"]
    return Report(database, " ".join(filter(None, words)), contents, about, progress)


def _about(database: Database) -> dict[str, Any]:
    run = database.runs()[-1]
    settings = json.loads(run["settings"])
    search = "an imported table of hits" if settings["hits"] else _SEARCHES[settings["engine"]]
    families = "as published" if settings["families"] == "published" else "with refined families"
    return {
        "release": run["release"],
        # Reports are sent away, so they name files but not folders. Windows paths know both separators.
        "inputs": [PureWindowsPath(source["path"]).name for source in run["inputs"]],
        "entries": database.query("SELECT count(*) AS count FROM entries")[0]["count"],
        "built": f"{run['started_at']:%Y-%m-%d}",
        "written": f"{datetime.now(UTC):%Y-%m-%d}",
        "method": (
            f"protclust {run['version']}. Sequences were compared all against all ({search}, E ≤ 0.05) and clustered "
            f"by SYSTERS (Krause, Stoye and Vingron 2005), {families}. Names were clustered by CLAN (Kunin and "
            f"Ouzounis 2005) at a score of {settings['clan_threshold']:g}. Findings are where the two disagree."
        ),
    }


def record(item: Evidence) -> Record:
    """A finding as plain values. Entries that the curator left out are named, and nothing is proposed for them."""
    finding, nearest = item.finding, neighbours_by_subject(item)
    return {
        "finding_id": finding.finding_id,
        "kind": finding.kind,
        "priority": round(finding.priority, 3),
        "status": finding.status,
        "summary": finding.summary,
        "suggested_name": finding.suggested_name,
        "suggested_action": finding.suggested_action,
        "against": finding.against or [],
        "likely_source": finding.likely_source,
        "note": finding.note,
        "curator": finding.curator,
        "decided_at": finding.decided_at and f"{finding.decided_at:%Y-%m-%dT%H:%M:%SZ}",
        "left_out": [entry.accession for entry in item.entries if entry.left_out],
        "subjects": [
            {
                "accession": entry.accession,
                "url": entry.url,
                "entry_name": entry.entry_name,
                "name": entry.name,
                "description": entry.description,
                "organism": entry.organism,
                "length": entry.length,
                "basis": [f"{reason.topic}: {reason.text}" for reason in entry.reasons],
                "neighbours": nearest[entry.accession],
                "feedback": text,
            }
            for entry, text in zip(item.subjects, feedback(item), strict=True)
        ],
        "evidence": [
            {"accession": entry.accession, "group": entry.group, "name": entry.name, "length": entry.length}
            for entry in item.entries
            if entry.role == "evidence"
        ],
    }
