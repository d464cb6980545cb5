"""Partial and mistaken inputs are refused with their cause, and the database stays as it was."""

import os
import sys
from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

import protclust
from protclust import Console, Database, ProtclustError, decide
from protclust.cli import app
from tests import releases
from tests.releases import Protein, first_release, ids, mutated, random_sequence, update


@contextmanager
def refused(db, message):
    before = db.path.read_bytes()
    with pytest.raises(ProtclustError, match=message):
        yield
    assert db.path.read_bytes() == before


def fasta(release):
    return "".join(f">{accession} {protein.name}\n{protein.sequence}\n" for accession, protein in release.items())


def test_an_unrelated_file_is_not_built_over_a_curated_database(db, tmp_path):
    (other := tmp_path / "other.fasta").write_text(f">other\n{random_sequence('other')}\n")
    decide(db, ids(db, "flag0"), "confirmed")
    with refused(db, "remove 40 of the database's 40 entries.*--allow-shrink"):
        protclust.build(other, db)
    assert ("finding", "fixed") not in protclust.build(other, db, allow_shrink=True).changes


def test_a_release_that_lost_its_end_is_refused_and_other_losses_are_not(db, tmp_path):
    release = first_release() | {f"Q2{n:04}": Protein("Porin", random_sequence(f"Q{n}")) for n in range(30)}
    update(db, release)
    text, cut = fasta(release), tmp_path / "cut.fasta"
    for end, sign in [
        (text.index(">Q20025") - 40, "within the sequence of Q20024"),
        (text.index(">Q20005"), "last 25"),
    ]:
        cut.write_text(text[:end])
        with refused(db, f"cut short.*{sign}"):
            protclust.update(cut, db)
    releases.change(release, "P10003", sequence=release["P10003"].sequence[:80])
    assert update(db, {key: release[key] for key in release if key[-1] not in "147"}).counts["entries"] == 46


def test_a_table_of_domains_is_also_for_the_entries_that_are_kept(db, tmp_path):
    (table := tmp_path / "domains.tsv").write_text("P10000\tPF00056\nQ20000\tPF02866\n")
    update(db, {"Q20000": Protein("Porin", random_sequence("new"))}, add=True, domains=table)
    rows = db.query("SELECT accession, pfam FROM proteins WHERE pfam <> [] ORDER BY ALL")
    assert [tuple(row.values()) for row in rows] == [("P10000", ["PF00056"]), ("Q20000", ["PF02866"])]


@pytest.mark.parametrize(
    ("is_listed", "cause"),
    [
        (lambda query, target: query[-1] < "2", "never the query"),
        (lambda query, target: query < "P101", "do not even hit themselves"),
        (lambda query, target: query == target, "no entry hits another"),
        (lambda query, target: query < target < "P102", "16 entries hit no other, although P10"),
    ],
)
def test_a_table_that_is_not_the_whole_search_is_refused(db, tmp_path, is_listed, cause):
    release = {key: Protein("Porin", mutated(random_sequence(key[:4]), key, 0.12)) for key in first_release()}
    scores = "\t78\t120\t26\t0\t1\t120\t1\t120\t1e-50\t180\n"
    pairs = [(one, other) for one in release for other in release if one[:4] == other[:4]]
    (table := tmp_path / "hits.tsv").write_text("".join("\t".join(pair) + scores for pair in pairs if is_listed(*pair)))
    with refused(db, f"not the whole search: .*{cause}"):
        update(db, release, hits=table)


def test_a_transaction_that_is_not_committed_is_an_error(db):
    with pytest.raises(ProtclustError, match="without COMMIT"):
        Console(db).run("CREATE TABLE kept (a INTEGER); BEGIN; CREATE TABLE lost (a INTEGER)", write=True)
    Console(db).run("BEGIN; CREATE TABLE lost AS FROM kept; COMMIT", write=True)
    assert db.query("FROM lost") == []


@pytest.mark.parametrize("write", [False, True])
def test_sql_installs_no_extension_unasked(db, write):
    result = Console(db).run("SELECT current_setting('autoinstall_known_extensions') AS installs", write=write)
    assert result.table.to_pylist() == [{"installs": False}]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
@pytest.mark.parametrize(("name", "cause"), [(b"caf\xe9", "not UTF-8"), (b"why?", "question mark")])
def test_a_folder_that_duckdb_cannot_use_is_named_as_the_cause(db, tmp_path, name, cause):
    (folder := tmp_path / os.fsdecode(name)).mkdir()
    source = releases.write(first_release(), folder / "release.txt")
    with pytest.raises(ProtclustError, match=cause):
        protclust.build(source, folder / "new.duckdb")
    assert list(folder.iterdir()) == [source]
    if cause == "not UTF-8":  # inputs and outputs may lie there
        protclust.update(source, db)
        assert Console(Database(db.path)).save("FROM proteins", folder / "proteins.parquet") == 40
        with pytest.raises(ProtclustError, match="is an input"):
            protclust.export_decisions(db, source)


@pytest.mark.parametrize(("prefix", "is_told"), [("", True), ("sp|", False)])
def test_a_lone_proteome_with_automatic_names_is_told_to_get_a_reference(tmp_path, prefix, is_told):
    entries = (f">{prefix}P1000{n} {name}\n{random_sequence(n)}\n" for n, name in enumerate(releases.NAMES))
    (tmp_path / "in.fasta").write_text("".join(entries))
    said = CliRunner().invoke(app, ["build", str(tmp_path / "in.fasta"), "--db", str(tmp_path / "db")]).stderr
    assert "Built" in said and ("Give --reference" in said) == is_told
