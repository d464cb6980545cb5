"""Every scene in one build: all that the detectors say of it, and the size of each step's tables.

`python -m tests.detect.pinned` pins that anew.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from protclust.detect import stage
from tests.detect import scenes, test_judgement, test_trust
from tests.detect.odd_cases import odd_cases
from tests.detect.scenes import built, write_flat

PINNED = Path(__file__).with_name("pinned.txt")
SAID = """
SELECT concat_ws(' | ', kind, format('{:.2f}', priority), if(is_work, NULL, 'no work'), summary, suggested_action,
    array_to_string(against, ' '), likely_source, (
        SELECT list_sort(list(DISTINCT concat_ws(' ', new_name, new_ec_numbers, new_is_fragment)))
        FROM detected_edits AS edits WHERE edits.finding_id = found.finding_id
    ), (SELECT count(*) FROM finding_entries AS listed WHERE listed.finding_id = found.finding_id),
    (SELECT count(*) FROM finding_neighbours AS near WHERE near.finding_id = found.finding_id)) AS line
FROM detected_findings AS found
UNION ALL
SELECT concat_ws(' | ', regexp_replace(accession, '\\d+$', ''), verdict, panel, suggested_name, count(*),
    format('{:.1f}', avg(ln(doubt + 1e-6))), format('{:.2f}', avg(rival_chance)))
FROM entry_verdicts LEFT JOIN verdict_evidence USING (head)
GROUP BY regexp_replace(accession, '\\d+$', ''), verdict, panel, suggested_name
ORDER BY line"""


def build_all(folder, inspect):
    """What `inspect` returns for the build's connection, while the steps' tables are still there."""
    known, new = test_trust.trusted_and_checked()
    odd_known, odd_new = odd_cases()
    parts = {"K": scenes.scene(), "J": test_judgement.entries(), "C": test_trust.curated_entries()}
    renamed = [replace(entry, accession=part + entry.accession) for part, entries in parts.items() for entry in entries]
    (folder / "enzyme.dat").write_text(test_trust.ENZYME)
    reference = built(write_flat(folder / "known.dat", known + odd_known), enzyme=folder / "enzyme.dat")
    run, results = stage.run_side_by_side, []

    def run_and_inspect(workspace, steps):
        run(workspace, steps)
        if "findings/identified" in steps:
            results.append(inspect(workspace.connection))

    with patch.object(stage, "run_side_by_side", run_and_inspect):
        built(write_flat(folder / "all.dat", new + odd_new + renamed), reference=reference.path)
    return results[0]


def said(connection):
    tables = connection.sql(
        "SELECT table_name FROM duckdb_tables() WHERE database_name = 'work' ORDER BY ALL"
    ).fetchall()
    sizes = [f"{table}: {len(connection.table(f'work.{table}'))} rows" for (table,) in tables]
    return [line for (line,) in connection.sql(SAID).fetchall()] + sizes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PINNED.write_text("\n".join([*build_all(Path(folder), said), ""]), encoding="utf-8")
