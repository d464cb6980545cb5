"""What was promised to the users of an earlier release still holds."""

import gzip
import json

import duckdb
import pytest

import protclust
from protclust import Console, Database, decide
from tests import releases
from tests.store.released_interface import STORED, options, parameters

RELEASED = [json.loads(path.read_text()) for path in sorted(STORED.glob("interface-*.json"))]
DESCRIBED = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE comment IS NOT NULL"


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress((STORED / "format-1.duckdb.gz").read_bytes()))
    return path


@pytest.mark.parametrize("released", RELEASED)
def test_every_released_option_and_parameter_is_still_taken(released):
    for promised, present in ((released["options"], options()), (released["parameters"], parameters())):
        assert {
            name: lost for name, had in promised.items() if (lost := {*had.split()} - {*present[name].split()})
        } == {}


@pytest.mark.parametrize("released", RELEASED)
def test_every_released_query_and_column_works_on_an_upgraded_file(released, old):
    with duckdb.connect(old, read_only=True) as plain:
        columns = set(plain.execute(DESCRIBED).fetchall())
    db = Database(old)
    assert columns - {tuple(row.values()) for row in db.query(DESCRIBED)} == set()
    assert sum(Console(db).run(query).table.num_rows for query in released["queries"]) > len(released["queries"])


def test_an_accepted_finding_outlives_the_detector_that_a_new_version_dropped(old):
    """flag0 was confirmed without P10001, flag1 dismissed and flag2 reported. Only P10201 is still listed."""
    (detector := old.with_name("fewer.sql")).write_text(
        releases.DETECTOR.replace("gene LIKE 'flag%'", "accession = 'P10201'")
    )
    db, release = Database(old), releases.first_release()
    before = releases.ids(db, "flag0", "flag2")
    for _ in range(2):
        assert releases.update(db, release, detectors=(detector,)).dropped == []
        findings = releases.flagged(db)
        assert [row["finding_id"] for _, row in sorted(findings.items())] == before
        assert [len(row["against"]) for row in findings.values()] == [1, 1]
        assert db.query("SELECT list((accession, new_name, status) ORDER BY accession) AS edits FROM edits")[0] == {
            "edits": [
                ("P10000", "Lactate dehydrogenase", "confirmed"),
                ("P10200", "Better name", "reported"),
                ("P10201", "Better name", "reported"),
            ]
        }
    assert protclust.write_report(db, old.with_name("report.html")).findings == 1

    for accession in ("P10000", "P10001"):
        releases.change(release, accession, name="Lactate dehydrogenase")
    assert releases.update(db, release).changes["finding", "fixed"] == 1 and "flag0" not in releases.flagged(db)


def test_a_confirmed_finding_that_a_release_takes_away_is_named(db, tmp_path):
    gone, dismissed = releases.ids(db, "flag0", "flag1")
    decide(db, gone, "confirmed")
    decide(db, dismissed, "dismissed")
    release = releases.first_release()
    for accession in ("P10000", "P10001", "P10100", "P10101"):
        releases.change(release, accession, gene="plain")
    said = releases.run("update", releases.write(release, tmp_path / "next.txt"), "--db", db.path).stderr
    assert f"in no report or corrected copy: {gone}." in said
