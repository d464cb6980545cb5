"""What a build or update made, in numbers."""

from dataclasses import dataclass

from protclust.steps import sql
from protclust.store import Database
from protclust.store.database import fetch_rows


@dataclass(frozen=True)
class Summary:
    database: Database
    seconds: float
    stages: dict[str, float]  # wall seconds
    counts: dict[str, int]  # of entries, families and so on
    findings: dict[str, int]  # by kind
    statuses: dict[str, int]
    verdicts: dict[str, int]  # of the entries
    changes: dict[tuple[str, str], int] | None  # by object and change, as in the view; None after a first build
    dropped: list[str]  # confirmed findings that have vanished with this run


def summarise(database: Database) -> Summary:
    with database.reading() as connection:
        [run] = fetch_rows(connection, "FROM runs ORDER BY run_id DESC LIMIT 1")
        [counts] = fetch_rows(connection, sql("store/counts"))
        kinds, statuses, verdicts = (
            dict(connection.execute(f"SELECT {by}, count(*) FROM {view} GROUP BY 1 ORDER BY 2 DESC, 1").fetchall())
            for by, view in (("kind", "findings"), ("status", "findings"), ("verdict", "verdicts"))
        )
        changes = connection.execute(
            "SELECT object, change, count(*) FROM changes GROUP BY ALL ORDER BY ALL"
        ).fetchall()
        dropped = [finding_id for (finding_id,) in connection.execute(sql("changes/dropped")).fetchall()]
    return Summary(
        database,
        run["seconds"],
        {stage["stage"]: stage["seconds"] for stage in run["stages"]},
        counts,
        kinds,
        statuses,
        verdicts,
        {(subject, change): count for subject, change, count in changes} if run["run_id"] > 1 else None,
        dropped,
    )
