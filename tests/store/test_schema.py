import re

import duckdb

from protclust.console import Console, examples
from tests.store.plain_client import failures
from tests.store.sql_page import PAGE, page


def test_the_manual_has_the_present_schema_and_cookbook(db):
    assert PAGE.read_text(encoding="utf-8") == page(db), "Run `python -m tests.store.sql_page`."


def test_the_cookbook_runs_in_the_console_and_in_a_plain_client(db):
    counts = [Console(db).run(example.sql).table.num_rows for example in examples()]
    with duckdb.connect(db.path, read_only=True) as plain:
        assert [len(plain.sql(example.sql).fetchall()) for example in examples()] == counts
    assert sum(map(bool, counts)) >= 6


def test_every_view_and_public_macro_works_in_a_plain_client(db):
    assert list(failures(db.path)) == []
    [tags] = (row["tags"] for row in db.query("SELECT tags FROM duckdb_databases() WHERE database_name = 'protclust'"))
    assert tags["storage_version"].startswith("v1.4")


def test_stored_sql_avoids_what_duckdb_1_4_cannot_read_back(db):
    stored = db.query(
        "SELECT view_name AS name, sql, false AS is_macro FROM duckdb_views() WHERE NOT internal UNION ALL "
        "SELECT function_name, macro_definition, true FROM duckdb_functions() "
        "WHERE NOT internal AND macro_definition NOTNULL"
    )
    assert [row["name"] for row in stored if re.search(r'\bif"?\(', row["sql"], re.IGNORECASE)] == []
    assert [row["name"] for row in stored if row["is_macro"] and re.search(r"\bWITH ", row["sql"])] == []


def test_every_public_column_is_described(db):
    like_proteins = ("all_proteins", "reference_proteins")
    relations = [one for one in Console(db).schema() if one.kind != "macro" and one.name not in like_proteins]
    assert [(one.name, column.name) for one in relations for column in one.columns if not column.description] == []
