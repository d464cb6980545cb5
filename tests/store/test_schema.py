import re

import duckdb

from protclust.curation.console import Console, examples
from tests.store.sql_page import PAGE, page


def test_the_manual_has_the_present_schema_and_cookbook(db):
    assert PAGE.read_text(encoding="utf-8") == page(db), "Run `python -m tests.store.sql_page`."


def test_the_cookbook_runs_in_the_console_and_in_a_plain_client(db):
    counts = [Console(db).run(example.sql).table.num_rows for example in examples()]
    with duckdb.connect(db.path, read_only=True) as plain:
        assert [len(plain.sql(example.sql).fetchall()) for example in examples()] == counts
    assert sum(map(bool, counts)) >= 6


def test_every_view_and_public_macro_works_in_a_plain_client(db):
    with duckdb.connect(db.path, read_only=True) as plain:
        for (view,) in plain.sql("SELECT view_name FROM duckdb_views() WHERE NOT internal").fetchall():
            plain.sql(f"FROM {view}").fetchall()
        macros = plain.sql(
            "SELECT function_name, function_type, parameters FROM duckdb_functions() "
            "WHERE NOT internal AND comment IS NOT NULL"
        ).fetchall()
        for name, kind, parameters in macros:
            arguments = ", ".join("NULL" for _ in parameters)
            plain.sql(f"{'SELECT' if kind == 'macro' else 'FROM'} {name}({arguments})").fetchall()
        [(tags,)] = plain.sql("SELECT tags FROM duckdb_databases() WHERE NOT internal").fetchall()
    assert {"clan_score", "clan_clusters", "single_linkage", "node_members"} <= {name for name, _, _ in macros}
    assert tags["storage_version"].startswith("v1.4")


def test_stored_sql_avoids_if_which_duckdb_1_4_cannot_read_back(db):
    stored = db.query(
        "SELECT view_name AS name, sql FROM duckdb_views() WHERE NOT internal UNION ALL "
        "SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal AND macro_definition NOTNULL"
    )
    assert [row["name"] for row in stored if re.search(r'\bif"?\(', row["sql"], re.IGNORECASE)] == []


def test_every_public_column_is_described(db):
    relations = [relation for relation in Console(db).schema() if relation.kind != "macro"]
    assert [(one.name, column.name) for one in relations for column in one.columns if not column.description] == []
