"""Merges a colleague's decisions. Theirs win only where they had seen the one in force here."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from duckdb import DuckDBPyConnection

from protclust.curation.decisions import describe, new_id
from protclust.curation.decisions_file import read_decisions
from protclust.errors import ProtclustError
from protclust.steps import sql
from protclust.store import Database, attaching, copies, journal
from protclust.store.database import fetch_rows
from protclust.store.files import PathLike
from protclust.store.journal import Row

Side = Literal["mine", "theirs"]


@dataclass(frozen=True)
class Disagreement:
    finding_id: str
    mine: str
    theirs: str
    summary: str | None


@dataclass
class Merged:
    """Numbers of findings."""

    taken: int = 0  # their decision is now in force
    unchanged: int = 0  # already known, agreed on, or decided again since
    absent: int = 0  # of those taken: not findings of this release
    conflicts: list[Disagreement] = field(default_factory=list)


def merge_decisions(database: Database, path: PathLike, *, prefer: Side | None = None) -> Merged:
    """Add the decisions in an exported file. Conflicts are left as they are, unless one side is preferred."""
    if prefer not in (None, "mine", "theirs"):
        raise ProtclustError(f"Prefer mine or theirs, not {prefer!r}.")
    offered = read_decisions(path)
    merged = Merged()
    with attaching.writing(database.path, attaching.QUERY_PATIENCE) as connection:
        connection.begin()
        journal.merge(connection, journal.read(database.path))
        theirs = _by_finding(_with_local_ids(connection, offered))
        mine = _by_finding(fetch_rows(connection, "FROM decision_log"))
        present = {finding_id for (finding_id,) in connection.execute("SELECT finding_id FROM findings").fetchall()}
        known = {row["decision_id"] for log in mine.values() for row in log}
        added = []
        for finding_id, their_log in sorted(theirs.items()):
            my_log = mine[finding_id]
            winner = _winner(my_log, their_log)
            if winner is None:
                ours, other = my_log[-1], their_log[-1]
                merged.conflicts.append(Disagreement(finding_id, _stance(ours), _stance(other), ours["summary"]))
            new = [row for row in their_log if row["decision_id"] not in known]
            if (winner or prefer) == "theirs":
                if their_log[-1]["decision_id"] in known:  # once set aside here, and now wanted after all
                    new.append(their_log[-1] | {"decision_id": new_id()})
                start = my_log[-1]["step"] if my_log else 0
                added += [row | {"step": row["step"] and start + step} for step, row in enumerate(new, start=1)]
                merged.taken += 1
                merged.absent += finding_id not in present
            elif winner or prefer:
                added += [row | {"step": 0} for row in new]
                merged.unchanged += 1
        journal.stage(connection, "decision_log", added, "added")
        connection.execute("INSERT INTO decision_log FROM added")
        connection.execute(sql("changes/decision_checks"))
        connection.commit()
    copies.tidy(database.path)
    database.merge_journal()
    return merged


def _with_local_ids(connection: DuckDBPyConnection, offered: list[Row]) -> list[Row]:
    journal.stage(connection, "decision_log", offered, "offered")
    connection.execute(sql("changes/merged_findings"))
    connection.execute(sql("changes/finding_matches"))
    local = dict(connection.execute(sql("changes/merged_ids")).fetchall())
    return [row | {"finding_id": local[row["finding_id"]]} for row in offered]


def _by_finding(rows: list[Row]) -> dict[str, list[Row]]:
    logs = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row["step"], row["decided_at"], row["decision_id"])):
        logs[row["finding_id"]].append(row)
    return logs


def _winner(mine: list[Row], theirs: list[Row]) -> Side | None:
    if not mine:
        return "theirs"
    my_last, their_last = mine[-1], theirs[-1]
    i_saw_theirs = any(row["decision_id"] == their_last["decision_id"] for row in mine)
    they_saw_mine = any(row["decision_id"] == my_last["decision_id"] for row in theirs)
    if i_saw_theirs != they_saw_mine:
        return "mine" if i_saw_theirs else "theirs"
    if _verdict(my_last) == _verdict(their_last) or _is_blank(their_last):
        return "mine"
    return "theirs" if _is_blank(my_last) else None


def _verdict(row: Row) -> tuple[object, ...]:
    return row["status"], row["edited_name"], row["excluded"]


def _is_blank(row: Row) -> bool:
    """As after an undo."""
    return _verdict(row) == ("open", None, []) and not row["standing_note"]


def _stance(row: Row) -> str:
    name = f", named {row['edited_name']!r}" if row["edited_name"] else ""
    excluded = f", without {', '.join(row['excluded'])}" if row["excluded"] else ""
    return describe(row) + name + excluded
