"""Records curators' decisions. Each is on disk before the call returns, whoever else holds the database."""

import getpass
import os
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from duckdb import DuckDBPyConnection

from protclust.curation import precedence
from protclust.curation.amending import Amendment, Members, parsed_ec_numbers
from protclust.errors import ProtclustError
from protclust.steps import sql
from protclust.store import Database, Row, files, journal
from protclust.store.database import fetch_rows

STATUSES = ("open", "confirmed", "dismissed", "deferred", "reported")
MERGE_PATIENCE = 0.3  # seconds; outlasts the queries of an open UI


@dataclass(frozen=True)
class Decision:
    decision_id: str
    finding_id: str
    status: str
    note: str | None  # written with this decision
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
    ec_numbers: str | Iterable[str] | None = None,
    is_fragment: bool | None = None,
    keep: str | Iterable[str] = (),
    reset: str | Iterable[str] = (),
    entry: str | None = None,
    excluded: str | Iterable[str] | None = None,
    turned: str | Iterable[str] | None = None,
    curator: str | None = None,
    seen: Mapping[str, str] | None = None,
    force: bool = False,
    merge: bool = True,
) -> list[Decision]:
    """Record one decision for each finding, or none at all. What is None stays as it is.

    An edit has the parts "name", "ec_numbers" and "is_fragment". Give a part, `keep` it as the entry has it, or `reset`
    it to the detector's proposal, for all entries or for one `entry`. No `ec_numbers` means that the entry is to have
    none, and an empty name is a reset. `turned` lists the relatives that are wrong in place of the subjects. A note
    replaces only the curator's own. An empty note, `excluded` or `turned` is cleared.

    `seen` gives the `revision` at which the curator saw each finding, and any other is a Conflict. Without it,
    overturning another curator's decision is one. `force` overrides both. Without `merge` the decisions stay in the
    journal, where protclust sees them, until `Database.merge_journal`.
    """
    if status is not None and status not in STATUSES:
        raise ProtclustError(f"The status must be one of {', '.join(STATUSES)}, not {status!r}.")
    ids, signature = _listed(finding_ids), sign(curator)
    given: Row = dict.fromkeys(_listed(reset))
    if suggested_name is not None:
        given["name"] = " ".join(_clean(suggested_name).split()) or None
    if ec_numbers is not None:
        given["ec_numbers"] = parsed_ec_numbers(ec_numbers)
    if is_fragment is not None:
        given["is_fragment"] = bool(is_fragment)
    left_out, relatives = (None if listed is None else frozenset(_listed(listed)) for listed in (excluded, turned))
    amendment = Amendment(given, tuple(_listed(keep)), entry, left_out, relatives)
    with files.lock(database.path):
        with database.reading() as connection:
            states, logs = _states(connection, ids), _logs(connection, ids)
            members = _members(connection, ids) if amendment.needs_members else {}
        rows = []
        for key, state in states.items():
            row = amendment.applied(state, members.get(key, {})) | new_row(logs[key], signature)
            row["status"] = status or state["status"]
            row["is_only_note"] = not (status or amendment)
            if not row["is_only_note"]:
                row["replaces"] = precedence.replaced_by(row, logs[key])
            if note is not None:
                row |= _noted(row, logs[key], _clean(note))
            rows.append(row)
        amendment.check_accessions(rows)
        if not force:
            _refuse(database, [row["finding_id"] for row in rows if _is_unseen(row, logs[row["finding_id"]], seen)])
        database.append("decision_log", rows)
    if merge:
        database.merge_journal(MERGE_PATIENCE)
    return [_decision(row, len(logs[row["finding_id"]]) + 1) for row in rows]


def undo(
    database: Database, decisions: Iterable[Decision], *, curator: str | None = None, merge: bool = True
) -> list[Decision]:
    """Put findings back as they were before `decisions`, by a new decision each. A later decision is a Conflict."""
    undone = {decision.finding_id: decision.decision_id for decision in decisions}
    ids, signature = list(undone), sign(curator)
    with files.lock(database.path):
        with database.reading() as connection:
            logs = _logs(connection, ids)
            overtaken = [
                key for key in ids if all(row["decision_id"] != undone[key] for row in precedence.undoable(logs[key]))
            ]
            _refuse(database, overtaken)
            journal.hide(connection, list(undone.values()))
            states = _states(connection, ids)
        rows = [state | new_row(logs[key], signature) | {"undoes": undone[key]} for key, state in states.items()]
        database.append("decision_log", rows)
    if merge:
        database.merge_journal(MERGE_PATIENCE)
    return [_decision(row, len(logs[row["finding_id"]]) + 1) for row in rows]


def undo_last(
    database: Database, finding_ids: list[str], *, curator: str | None = None, force: bool = False, merge: bool = True
) -> list[Decision]:
    """Undo the curator's last decision on each finding. With `force`, undo the last of anyone's."""
    name = sign(curator)["curator"]
    with database.reading() as connection:
        logs = _logs(connection, finding_ids)
    if undecided := [key for key, log in logs.items() if not precedence.standing(log)]:
        raise ProtclustError(f"There is no decision to undo on {undecided[0]!r}.")
    allowed = {
        key: [row for row in precedence.undoable(log) if force or row["curator"] == name] for key, log in logs.items()
    }
    _refuse(database, [key for key, rows in allowed.items() if not rows])
    return undo(database, [_decision(rows[-1], 0) for rows in allowed.values()], curator=curator, merge=merge)


def history(database: Database, finding_id: str) -> list[Decision]:
    """Every decision on a finding, each after those that its curator could see."""
    with database.reading() as connection:
        log = _logs(connection, [finding_id])[finding_id]
    return [_decision(row, place) for place, row in enumerate(log, start=1)]


def sign(curator: str | None) -> Row:
    """Who is deciding, and when."""
    try:
        name = _clean(curator or os.environ.get("PROTCLUST_CURATOR", "")) or getpass.getuser()
    except (KeyError, OSError):
        raise ProtclustError("This account has no login name. Say who decides with --curator.") from None
    return {"curator": name, "decided_at": datetime.now(UTC).replace(tzinfo=None)}


def new_row(log: list[Row], signature: Row) -> Row:
    """What sets a new decision apart from the state that it records."""
    return signature | {
        "decision_id": uuid.uuid4().hex,
        "step": max((row["step"] for row in log), default=0) + 1,
        "is_own": True,
        "replaces": [],
        "replaces_notes": [],
        "undoes": None,
        "note": None,
        "is_only_note": False,
    }


def describe(row: Row) -> str:
    note = f": {row['note']!r}" if row["note"] else ""
    return f"{row['status']} ({row['curator']}, {row['decided_at']:%Y-%m-%d %H:%M} UTC{note})"


def _listed(given: str | Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_clean, [given] if isinstance(given, str) else given))))


def _clean(text: str) -> str:
    # A command line may hold bytes that are not text, and DuckDB would refuse the whole journal for them.
    return text.encode(errors="replace").decode().strip()


def _noted(row: Row, log: list[Row], note: str) -> Row:
    own = [earlier["decision_id"] for earlier in log if earlier["note"] and earlier["curator"] == row["curator"]]
    return {"note": note or None, "replaces_notes": own}


def _about(connection: DuckDBPyConnection, query: str, ids: list[str]) -> list[Row]:
    return fetch_rows(connection, sql(query), {"ids": ids, "first": min(ids), "last": max(ids)}) if ids else []


def _states(connection: DuckDBPyConnection, ids: list[str]) -> dict[str, Row]:
    states = {row["finding_id"]: row for row in _about(connection, "decisions/finding_states", ids)}
    if unknown := [finding_id for finding_id in ids if finding_id not in states]:
        more = f" (nor {len(unknown) - 1} of the others)" if len(unknown) > 1 else ""
        raise ProtclustError(f"There is no finding {unknown[0]!r}{more}, so nothing was recorded.")
    return {finding_id: states[finding_id] for finding_id in ids}


def _logs(connection: DuckDBPyConnection, ids: list[str]) -> dict[str, list[Row]]:
    logs: dict[str, list[Row]] = {finding_id: [] for finding_id in ids}
    for row in _about(connection, "decisions/finding_logs", ids):
        logs[row["finding_id"]].append(row)
    return logs


def _members(connection: DuckDBPyConnection, ids: list[str]) -> dict[str, Members]:
    members: dict[str, Members] = {finding_id: {} for finding_id in ids}
    for row in _about(connection, "decisions/finding_members", ids):
        members[row["finding_id"]][row["accession"]] = row
    return members


def _is_unseen(row: Row, log: list[Row], seen: Mapping[str, str] | None) -> bool:
    if seen is not None and row["finding_id"] in seen:
        return seen[row["finding_id"]] != _revision(row, len(log))
    return not row["is_only_note"] and bool(precedence.overturned_by(row, log))


def _refuse(database: Database, ids: list[str]) -> None:
    if not ids:
        return
    found = database.query(
        "SELECT status, curator, decided_at, note, dispute FROM findings WHERE finding_id = ?", ids[:1]
    )
    now = "has changed in an update, or by an undo"
    if found and found[0]["curator"]:
        now = f"is now {describe(found[0])}"
    more = f", and {len(ids) - 1} more have changed too" if len(ids) > 1 else ""
    dispute = f" {found[0]['dispute']}" if found and found[0]["dispute"] else ""
    raise Conflict(f"{ids[0]} {now}{more}.{dispute} Nothing was recorded.", ids)


def _revision(row: Row, logged: int) -> str:
    return f"{row['fingerprint']}:{logged or ''}"


def _decision(row: Row, logged: int) -> Decision:
    name = row["detected_name"] if row["edited_name"] is None else row["edited_name"] or None
    values: Row = {
        **row,
        "suggested_name": name,
        "excluded": tuple(row["excluded"]),
        "revision": _revision(row, logged),
    }
    return Decision(**{field: values[field] for field in Decision.__dataclass_fields__})
