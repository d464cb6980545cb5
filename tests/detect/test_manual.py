import re
from pathlib import Path

import pytest

from protclust.store import Database

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["findings.md", "clan.md"])
def test_the_queries_in_the_manual_run(built_demo, page):
    queries = re.findall(r"```sql\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    results = [Database(built_demo).query(query) for query in queries]
    assert len(results) == 2
    assert results[0]


def test_each_detector_has_a_section():
    kinds = {path.stem for path in (DOCS.parent / "sql" / "detectors").glob("*.sql")}
    assert (
        set(re.findall(r"^### ([a-z_]+)$", (DOCS / "findings.md").read_text(encoding="utf-8"), re.MULTILINE)) == kinds
    )
