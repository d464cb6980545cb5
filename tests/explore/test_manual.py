import re
import shutil
from pathlib import Path

import duckdb

MANUAL = (Path(__file__).parents[2] / "docs" / "explore.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_examples_run_and_find_something(built_demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(built_demo, "proteins.duckdb")
    variables = {}
    exec(example("python"), variables)
    assert set(variables["names"]["family"].to_pylist()) == {variables["family"].id}
    with duckdb.connect("proteins.duckdb", read_only=True) as client:
        for query in example("sql").splitlines():
            assert client.execute(query).fetchall(), query
