"""Records curators' decisions. Each is on disk before the call returns, whoever else holds the database."""

import getpass
import os
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any

from protclust.errors import ProtclustError
from protclust.steps import sql
from protclust.store import Database, files, journal
from protclust.store.database import fetch_rows
from protclust.store.journal import Row

STATUSES = ("open", "confirmed", "dismissed", "deferred", "reported")
MERGE_PATIENCE = 0.3  # seconds; outlasts the queries of an open UI

_UNDECIDED: Row = {"status": "open", "standing_note": None, "edited_name": None, "excluded": []}


@dataclass(frozen=True)
class Decision:
    decision_id: str
    finding_id: str
    status: str
    note: str | None  # written with this decision
    standing_note: str | None  # this note, or else the one before it
    suggested_name: str | None
    excluded: tuple[str, ...]
    curator: str
    decided_at: datetime  # UTC
    undoes: str | None
    revision: str  # the finding's, once this decision was made


class Conflict(ProtclustError):
    """A decision would replace one that the curator has not seen. Nothing was recorded."""

    def __init__(self, message: str, finding_ids: list[str]) -> None:
        super().__init__(message)
        self.finding_ids = finding_ids


def decide(
    database: Database,
    finding_ids: str | Iterable[str],
    status: str | None = None,
    *,
    note: str | None = None,
    suggested_name: str | None = None,
    excluded: Iterable[str] | None = None,
    curator: str | None = None,
    seen: Mapping[str, str] | None = None,
    force: bool = False,
    merge: bool = True,
) -> list[Decision]:
    """Record one decision for each finding, or none at all. What is None stays as it is, and what is empty is cleared.

    `seen` gives the `revision` at which the curator saw each finding, and any other is a Conflict. Without it,
    overturning another curator's decision is one. `force` overrides both. Without `merge` the decisions stay in the
    journal, where protclust sees them, until `Database.merge_journal`.
    """
    if status is not None and status not in STATUSES:
        raise ProtclustError(f"The status must be one of {', '.join(STATUSES)}, not {status!r}.")
    ids = list(dict.fromkeys([finding_ids] if isinstance(finding_ids, str) else finding_ids))
    signature = sign(curator)
    changes: Row = {"status": status} if status else {}
    if note is not None:
        changes["standing_note"] = _clean(note) or None
    if suggested_name is not None:
        changes["edited_name"] = " ".join(_clean(suggested_name).split()) or None
    with files.lock(database.path):
        states = _states(database, ids)
        left_out = {} if excluded is None else _left_out(database, states, set(excluded))
        rows = [
            state
            | changes
            | signature
            | {"decision_id": new_id(), "step": state["step"] + 1, "note": changes.get("standing_note"), "undoes": None}
            | {"excluded": left_out.get(state["finding_id"], state["excluded"])}
            for state in states
        ]
        if not force:
            _refuse([state for state, row in zip(states, rows, strict=True) if _is_unseen(state, row, seen)])
        _append(database, rows)
    return _finish(database, rows, merge)


def undo(
    database: Database, decisions: Iterable[Decision], *, curator: str | None = None, merge: bool = True
) -> list[Decision]:
    """Put findings back as they were before `decisions`, by a new decision each. A later decision is a Conflict."""
    undone = {decision.finding_id: decision.decision_id for decision in decisions}
    signature = sign(curator)
    with files.lock(database.path):
        states, logs = _states(database, list(undone)), _logs(database, list(undone))
        rows, overtaken = [], []
        for state in states:
            log, decision_id = logs[state["finding_id"]], undone[state["finding_id"]]
            standing = _standing(log)
            if not standing or standing[-1]["decision_id"] != decision_id:
                overtaken.append(state)
                continue
            before = standing[-2] if len(standing) > 1 else _UNDECIDED
            fresh = {"decision_id": new_id(), "step": state["step"] + 1, "note": None, "undoes": decision_id}
            rows.append(state | before | signature | fresh)
        _refuse(overtaken)
        _append(database, rows)
    return _finish(database, rows, merge)


def undo_last(
    database: Database, finding_ids: list[str], *, curator: str | None = None, force: bool = False, merge: bool = True
) -> list[Decision]:
    """Undo the last decision on each finding. Without `force`, another curator's is a Conflict."""
    last = []
    for finding_id, log in _logs(database, finding_ids).items():
        if not (standing := _standing(log)):
            raise ProtclustError(f"There is no decision to undo on {finding_id!r}.")
        last.append(standing[-1])
    if not force:
        name = sign(curator)["curator"]
        _refuse([row for row in last if row["curator"] != name])
    return undo(database, map(_decision, last), curator=curator, merge=merge)


def history(database: Database, finding_id: str) -> list[Decision]:
    """Every decision on a finding, ending with the one in force."""
    return [_decision(row) for row in _logs(database, [finding_id])[finding_id]]


def statuses(database: Database) -> dict[str, tuple[str, str]]:
    """The status and revision of each finding that has a decision. Poll `Database.stamp` to know when to ask."""
    with database.reading() as connection:
        rows = connection.execute("SELECT finding_id, status, revision FROM findings WHERE curator IS NOT NULL")
        return {finding_id: (status, revision) for finding_id, status, revision in rows.fetchall()}


def sign(curator: str | None) -> Row:
    """Who is deciding, and when."""
    try:
        name = _clean(curator or os.environ.get("PROTCLUST_CURATOR", "")) or getpass.getuser()
    except (KeyError, OSError):
        raise ProtclustError("This account has no login name. Say who decides with --curator.") from None
    return {"curator": name, "decided_at": datetime.now(UTC).replace(tzinfo=None)}


def new_id() -> str:
    return uuid.uuid4().hex


def describe(row: Row) -> str:
    note = f": {row['standing_note']!r}" if row["standing_note"] else ""
    return f"{row['status']} ({row['curator']}, {row['decided_at']:%Y-%m-%d %H:%M} UTC{note})"


def _clean(text: str) -> str:
    # A command line may hold bytes that are not text, and DuckDB would refuse the whole journal for them.
    return text.encode(errors="replace").decode().strip()


def _states(database: Database, ids: list[str]) -> list[Row]:
    states = {row["finding_id"]: row for row in database.query(sql("store/finding_states"), {"ids": ids})}
    if unknown := [finding_id for finding_id in ids if finding_id not in states]:
        more = f" (nor {len(unknown) - 1} of the others)" if len(unknown) > 1 else ""
        raise ProtclustError(f"There is no finding {unknown[0]!r}{more}, so nothing was recorded.")
    return [states[finding_id] for finding_id in ids]


def _logs(database: Database, ids: list[str]) -> dict[str, list[Row]]:
    logs: dict[str, list[Row]] = {finding_id: [] for finding_id in ids}
    query = "FROM decision_log WHERE finding_id IN (SELECT unnest(?::VARCHAR[])) ORDER BY step, decided_at, decision_id"
    for row in database.query(query, [ids]):
        logs[row["finding_id"]].append(row)
    return logs


def _standing(log: list[Row]) -> list[Row]:
    undone = {row["undoes"] for row in log}
    return [row for row in log if row["step"] and not row["undoes"] and row["decision_id"] not in undone]


def _left_out(database: Database, states: list[Row], excluded: set[str]) -> dict[str, list[str]]:
    """Of `excluded`, the entries that each finding has."""
    with database.reading() as connection:
        members = fetch_rows(
            connection,
            "SELECT finding_id, list(DISTINCT accession) AS accessions FROM finding_entries "
            "WHERE finding_id IN (SELECT unnest(?::VARCHAR[])) AND list_contains(?::VARCHAR[], accession) GROUP BY 1",
            [[state["finding_id"] for state in states], sorted(excluded)],
        )
    listed = {row["finding_id"]: row["accessions"] for row in members}
    left_out = {}
    for state in states:
        finding_id = state["finding_id"]
        left_out[finding_id] = sorted(excluded & {*listed.get(finding_id, []), *state["excluded"]})
        if all(subject["accession"] in excluded for subject in state["subjects"]):
            raise ProtclustError(f"That would leave no subject in {finding_id}. Dismiss the finding instead.")
    if strangers := excluded.difference(*left_out.values()):
        raise ProtclustError(f"{min(strangers)} is not in the finding, so nothing was recorded.")
    return left_out


def _is_unseen(state: Row, row: Row, seen: Mapping[str, str] | None) -> bool:
    if seen is not None and state["finding_id"] in seen:
        return seen[state["finding_id"]] != state["revision"]
    if state["curator"] in (None, row["curator"]):
        return False
    follows = state["status"] in ("open", row["status"]) or (state["status"], row["status"]) == (
        "confirmed",
        "reported",
    )
    return not follows or any(state[part] and state[part] != row[part] for part in ("edited_name", "excluded"))


def _refuse(states: list[Row]) -> None:
    if states:
        first = states[0]
        now = f"is now {describe(first)}" if first["curator"] else "has changed in an update"
        more = f", and {len(states) - 1} more have changed too" if len(states) > 1 else ""
        raise Conflict(
            f"{first['finding_id']} {now}{more}. Nothing was recorded.", [state["finding_id"] for state in states]
        )


def _append(database: Database, rows: list[Row]) -> None:
    if rows:
        stored = [{name: value for name, value in row.items() if name != "revision"} for row in rows]
        journal.append(database.path, "decision_log", stored)


def _finish(database: Database, rows: list[Row], merge: bool) -> list[Decision]:
    if merge:
        database.merge_journal(MERGE_PATIENCE)
    return [_decision(row) for row in rows]


def _decision(row: Row) -> Decision:
    fingerprint = row["revision"].partition(":")[0] if "revision" in row else row["fingerprint"]
    values: dict[str, Any] = row | {
        "suggested_name": row["edited_name"] or row["detected_name"],
        "excluded": tuple(row["excluded"]),
        "revision": f"{fingerprint}:{row['decision_id']}",
    }
    return Decision(**{field.name: values[field.name] for field in fields(Decision)})
