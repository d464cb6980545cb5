"""Which findings a report holds, in what order, and what it says of their origin."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from pathlib import PureWindowsPath
from typing import Any

from protclust import evidence
from protclust.errors import ProtclustError
from protclust.evidence import Edit, Evidence
from protclust.kinds import KINDS, Kind, kind_of
from protclust.progress import Progress
from protclust.steps import sql
from protclust.store import Database, Row

_SEARCHES = {"builtin": "protclust's own search", "diamond": "DIAMOND", "mmseqs": "MMseqs2"}


@dataclass(frozen=True)
class Listed:
    """A finding as the table of contents shows it."""

    finding_id: str
    kind: str
    status: str
    is_work: bool
    revision: str
    accessions: list[str]  # of its first few subjects
    subjects: int
    first: Edit | None  # the first subject that would change, or else the first


@dataclass(frozen=True)
class Section:
    """The findings of one kind that are work, or that are not."""

    is_work: bool
    kind: Kind
    findings: list[Listed]


@dataclass(frozen=True)
class Report:
    database: Database
    selection: str  # in words: "confirmed fragment findings"
    contents: list[Listed]  # the work first, by priority
    about: dict[str, Any]
    progress: Progress

    @property
    def extent(self) -> str:
        count = len(self.contents)
        return f"1 {self.selection.removesuffix('s')}" if count == 1 else f"{count:,} {self.selection}"

    @cached_property
    def sections(self) -> list[Section]:
        """The work first, in the order of the kinds. Dismissed findings end their section."""
        ranks = {kind: rank for rank, kind in enumerate(KINDS)}

        def place(row: Listed) -> tuple[bool, int, str]:
            return not row.is_work, ranks.get(row.kind, len(ranks)), row.kind

        ordered = sorted(self.contents, key=lambda row: (place(row), row.status == "dismissed"))
        return [Section(not apart, kind_of(kind), list(rows)) for (apart, _, kind), rows in groupby(ordered, place)]

    def evidence(self, rows: list[Listed], pictures: bool = False) -> Iterator[Evidence]:
        """Each finding's evidence, loaded in batches so that a long report needs little memory."""
        self.progress.start("Writing the report", len(rows))
        for item in evidence.load_many(self.database, [row.finding_id for row in rows], pictures):
            yield item
            self.progress.advance()


def select(
    database: Database, statuses: Sequence[str] | None, kinds: Sequence[str] | None, progress: Progress
) -> Report:
    with database.snapshot():
        known = [*KINDS, *(row["kind"] for row in database.query("SELECT DISTINCT kind FROM findings ORDER BY 1"))]
        if unknown := [kind for kind in kinds or () if kind not in known]:
            raise ProtclustError(f"The kind must be one of {', '.join(dict.fromkeys(known))}, not {unknown[0]!r}.")
        rows = database.query(sql("report/selection"), {"statuses": statuses, "kinds": kinds})
        about = _about(database)
    contents = [_listed(**row) for row in rows]
    words = [" or ".join(statuses or ()), " or ".join(kinds or ()), "findings"]
    return Report(database, " ".join(filter(None, words)), contents, about, progress)


def _listed(first: Row | None, **row: Any) -> Listed:
    return Listed(first=Edit(**first) if first else None, **row)


def _about(database: Database) -> dict[str, Any]:
    *_, run = runs = database.present_runs()
    settings = json.loads(run["settings"])
    search = "an imported table of hits" if settings["hits"] else _SEARCHES[settings["engine"]]
    families = "as published" if settings["families"] == "published" else "with refined families"
    reference = settings.get("reference") and _file_name(settings["reference"])
    return {
        "release": ", ".join(dict.fromkeys(one["release"] for one in runs if one["release"])) or None,
        "inputs": list(dict.fromkeys(_file_name(source["path"]) for one in runs for source in one["inputs"])),
        "reference": reference,
        "entries": database.query("SELECT count(*) AS count FROM entries")[0]["count"],
        "built": f"{run['started_at']:%Y-%m-%d}",
        "written": f"{datetime.now(UTC):%Y-%m-%d}",
        "method": (
            f"protclust {run['version']}. Sequences were compared with one another ({search}, E ≤ 0.05) and clustered "
            f"by SYSTERS (Krause, Stoye and Vingron 2005), {families}. Names were clustered by CLAN (Kunin and "
            f"Ouzounis 2005) at a score of {settings['clan_threshold']:g}. Each name was weighed against those of the "
            f"entry's nearest relatives{f', also in the reference {reference}' if reference else ''}."
        ),
    }


def _file_name(path: str) -> str:
    # Reports are sent away, so they name files but not folders. Windows paths know both separators.
    return PureWindowsPath(path).name
