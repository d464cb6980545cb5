"""Carries the tables, views and macros that users made into the next release."""

from pathlib import Path

import duckdb

from protclust.errors import ProtclustError
from protclust.steps import Workspace, sql
from protclust.store import attaching, copies
from protclust.store.attaching import identifier

Object = tuple[str, str, str]  # kind, schema, name


def _objects(ws: Workspace, catalog: str) -> list[Object]:
    return ws.connection.execute(sql("store/objects"), {"catalog": catalog}).fetchall()


def record_own(ws: Workspace) -> None:
    """Note everything that the build made, so that the next one can tell what users have added."""
    ws.connection.execute(
        f"INSERT INTO protclust_objects SELECT kind, name FROM ({sql('store/objects')})", {"catalog": attaching.CATALOG}
    )


def carry_over(ws: Workspace, database: Path, copy: Path) -> None:
    """Copy the users' objects from `database`, which is attached as `live`."""
    ours = set(ws.connection.execute("SELECT kind, 'main', name FROM live.protclust_objects").fetchall())
    present = _objects(ws, "live")
    theirs = [item for item in present if item not in ours]
    if not theirs:
        return
    # DuckDB copies only whole databases faithfully (constraints, defaults, comments), so strip a copy of ours.
    copies.copy_database(database, copy)
    attaching.attach(ws.connection, copy, "theirs", "READ_WRITE")
    taken = {name.lower() for (name,) in ws.connection.execute("SELECT name FROM protclust_objects").fetchall()}
    try:
        for kind, schema, name in sorted(ours.intersection(present), key=lambda item: item[0] in ("TYPE", "SEQUENCE")):
            ws.connection.execute(f"DROP {kind} IF EXISTS {identifier('theirs', schema, name)}")
        for kind, schema, name in theirs:
            if kind in ("TABLE", "VIEW") and schema == "main" and name.lower() in taken:
                new_name = f"my_{name}"
                ws.connection.execute(f"ALTER {kind} {identifier('theirs', name)} RENAME TO {identifier(new_name)}")
                ws.progress.note(f"Your {kind.lower()} {name} is now {new_name}, as protclust uses that name.")
        ws.connection.execute(f"COPY FROM DATABASE theirs TO {attaching.CATALOG}")
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.DependencyException) as error:
        raise ProtclustError(
            f"Your own tables, views or macros could not be carried over, so {database} is as it was: "
            + attaching.first_line(error)
        ) from error
    ws.connection.execute("DETACH theirs")
