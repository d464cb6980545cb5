import random

import pytest

import protclust
from protclust.errors import InputError
from protclust.settings import Settings
from protclust.store import Database
from tests.synthetic import family, write_fasta


@pytest.fixture
def build_with(tmp_path):
    members = family(random.Random(1), 4)
    source = write_fasta(tmp_path / "in.fasta", {f"P{n} Enolase": sequence for n, sequence in enumerate(members)})

    def build(text):
        (tmp_path / "mine.sql").write_text(text, encoding="utf-8-sig")
        protclust.build(source, tmp_path / "db.duckdb", Settings(detectors=(tmp_path / "mine.sql",)))
        return Database(tmp_path / "db.duckdb")

    return build


def test_two_columns_are_enough(build_with):
    database = build_with(
        "SELECT accession AS subjects, name || '!' AS summary FROM proteins WHERE accession < 'P2'; -- end"
    )
    expected = {"kind": "mine", "priority": 0.5, "summary": "Enolase!", "status": "open", "detector": "mine.sql"}
    assert database.query(f"SELECT {', '.join(expected)} FROM findings") == [expected] * 2
    assert database.query("SELECT DISTINCT accession FROM finding_neighbours ORDER BY 1") == [
        {"accession": "P0"},
        {"accession": "P1"},
    ]


def test_rows_with_the_same_subjects_stay_apart(build_with):
    database = build_with("""
        SELECT list(accession) AS Subjects, 'P0' AS evidence, summary, 'odd' AS kind, 0.9 AS priority, 'No.' AS against
        FROM memberships, unnest(['one', 'two']) AS t(summary) WHERE accession <> 'P0' GROUP BY summary""")
    assert database.query("SELECT DISTINCT kind, priority, against FROM findings") == [
        {"kind": "odd", "priority": 0.9, "against": ["No."]}
    ]
    roles = database.query("SELECT list(role ORDER BY accession) AS roles FROM finding_entries GROUP BY finding_id")
    assert roles == [{"roles": ["evidence", "subject", "subject", "subject"]}] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "exactly one SELECT"),
        ("DROP TABLE entries", "exactly one SELECT"),
        ("SELECT 1; SELECT 2", "exactly one SELECT"),
        ("SELECT 1\nFROM FROM", r"mine.sql:2: .*syntax error"),
        ("SELECT nonesuch FROM proteins", "nonesuch"),
        ("SELECT 'P0' AS subjects", "lacks the column summary"),
        ("SELECT 'P0' AS subjects, 's' AS summary, 1 AS priorty", "unknown column, priorty"),
        ("SELECT 'P9' AS subjects, 's' AS summary", "'P9' is not the primary accession"),
        ("SELECT NULL AS subjects, 's' AS summary", "no subjects"),
        ("SELECT 'P0' AS subjects, 's' AS summary, 7 AS priority", "between 0 and 1"),
    ],
)
def test_a_faulty_detector_gets_one_clear_line(build_with, tmp_path, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        build_with(text)
    assert "mine.sql" in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert not (tmp_path / "db.duckdb").exists()
