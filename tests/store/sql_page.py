"""Writes the schema and the cookbook in docs/sql.md: `python -m tests.store.sql_page`."""

import tempfile
from pathlib import Path

from protclust.console import Console, examples
from tests.releases import first_database

PAGE = Path(__file__).parents[2] / "docs" / "sql.md"
MARK = "<!-- What follows is written by `python -m tests.store.sql_page`. -->\n"


def page(database):
    views, macros = [], []
    for relation in Console(database).schema():
        names, description = ", ".join(column.name for column in relation.columns), relation.description
        if relation.kind == "macro":
            macros.append(f"| `{relation.name}({names})` | {description} |")
        else:
            views.append(f"| `{relation.name}` | {description} | {names} |")
    lines = ["", "| View or table | Rows | Columns |", "| --- | --- | --- |", *views]
    lines += ["", "| Macro | Gives |", "| --- | --- |", *macros, "", "## Cookbook"]
    for example in examples():
        lines += ["", f"{example.title}:", "", "```sql", example.sql, "```"]
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PAGE.write_text(page(first_database(Path(folder) / "first.duckdb")), encoding="utf-8")
