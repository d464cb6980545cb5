"""Each format is read back by a library that has no part in writing it."""

import csv
import gzip

import duckdb
import networkx as nx
import pyarrow.parquet as pq
import pytest
from Bio import AlignIO, Phylo, SeqIO

import protclust
from protclust import ProtclustError


@pytest.fixture
def exported(run, tmp_path):
    def export(*words):
        run("export", *words, "-o", tmp_path / "out")
        return tmp_path / "out"

    return export


def partition(db, column):
    query = f"SELECT {column} AS id, list(accession) AS members FROM memberships GROUP BY ALL"
    return {row["id"]: set(row["members"]) for row in db.query(query)}


def fasta(path):
    return {record.id: str(record.seq) for record in SeqIO.parse(path, "fasta")}


def test_sequences_and_representatives(exported, db, world, run):
    assert fasta(exported("sequences")) == world.sequences
    assert fasta(exported("representatives")) == {
        name: world.sequences[name] for name in partition(db, "representative")
    }
    assert run("export", "sequences", "1.1.1.27").stdout.count(">P2") == 8


def test_clusters_are_led_by_their_representatives(exported, db, world):
    clusters = {}
    for leader, member in csv.reader(exported("clusters").read_text().splitlines(), delimiter="\t"):
        clusters.setdefault(leader, []).append(member)
    assert sorted(map(sorted, clusters.values())) == sorted(map(sorted, partition(db, "family").values()))
    assert [members[0] for members in clusters.values()] == list(
        fasta(exported("representatives", "--level", "family"))
    )
    lines = exported("clusters", "--level", "subcluster").read_text().splitlines()
    assert len(lines) == len(world.sequences)
    assert "P50001\tP50001" in lines


def test_consensus_is_near_the_ancestor(exported, db, world):
    assert fasta(exported("consensus")).keys() == partition(db, "family").keys()
    (found,) = fasta(exported("consensus", "1.1.1.37")).values()
    assert sum(a == b for a, b in zip(found, world.malate, strict=True)) > 290


def test_alignments(exported, db, world):
    single = AlignIO.read(exported("alignment", "family:F1"), "fasta")
    every = list(AlignIO.parse(exported("stockholm"), "stockholm"))
    assert {record.id for record in single} == partition(db, "family")["F1"]
    assert [record.seq for record in single] == [record.seq for record in every[0]]
    assert {record.id: str(record.seq).replace("-", "") for one in every for record in one} == world.sequences


def test_trees(exported, db):
    trees = Phylo.parse(exported("tree"), "newick")
    assert {tree.root.name: {leaf.name for leaf in tree.get_terminals()} for tree in trees} == partition(db, "family")
    whole = Phylo.read(exported("linkage-tree"), "newick")
    assert {leaf.name for leaf in whole.get_terminals()} == partition(db, "representative").keys()
    assert {round(whole.distance(leaf)) for leaf in whole.get_terminals()} == {180}


def test_graphml(exported, db, world):
    graph = nx.read_graphml(exported("graphml"))
    assert graph.nodes.keys() == world.sequences.keys()
    assert graph.nodes[world.awkward]["protein_name"] == "Malate dehydrogenase <b> & [bold]"
    (verdict,) = db.query("SELECT verdict, '1.1.1.27' AS ec_numbers FROM verdicts WHERE accession = 'P20000'")
    assert graph.nodes["P20000"].items() >= verdict.items()
    assert graph.nodes["Q11111"]["lineage"] == "Eukaryota; Metazoa"
    hits = db.query("FROM hits")
    for hit in hits:
        assert graph.edges[hit["query"], hit["target"]]["evalue"] == pytest.approx(hit["evalue"], rel=1e-5, abs=0)
    assert graph.edges["P10001", "P50001"]["kind"] == "redundant"
    assert len(graph.edges) == len(hits) + len(world.sequences) - len(partition(db, "representative"))
    assert nx.read_graphml(exported("graphml", "1.1.1.27")).number_of_edges() == 28


def test_parquet(exported, db, world):
    folder = exported("parquet")
    proteins = pq.read_table(folder / "proteins.parquet").to_pylist()
    assert {row["accession"]: row["sequence"] for row in proteins} == world.sequences
    for path in folder.iterdir():
        assert pq.read_table(path).num_rows == len(db.query(f"FROM {path.stem}"))


def test_nothing_is_overwritten_by_mistake(run, db, world, tmp_path):
    for path in (db.path, world.inputs[0]):
        with pytest.raises(ProtclustError, match="Choose another name"):
            run("export", "sequences", "-o", path)
    (tmp_path / "old").write_text("old")
    with pytest.raises(ProtclustError, match="F999"):
        run("export", "tree", "F999", "-o", tmp_path / "old")
    assert (tmp_path / "old").read_text() == "old"


def test_a_name_cannot_command_the_terminal(run, db):
    with duckdb.connect(db.path) as connection:
        connection.execute("UPDATE entries SET name = ? WHERE accession = 'P10000'", ["Red\x1b[31m\x9b name"])
    assert r"Red\x1b[31m\x9b name" in run("export", "sequences").stdout


def test_a_file_that_is_called_compressed_is(run, tmp_path):
    run("export", "sequences", "-o", tmp_path / "all.fasta.gz")
    assert gzip.decompress((tmp_path / "all.fasta.gz").read_bytes()).decode() == run("export", "sequences").stdout


def test_exported_sequences_are_read_back_with_their_names(built_demo, tmp_path):
    db, columns = protclust.Database(built_demo), ["accession", "name", "organism", "taxon_id", "is_fragment"]
    protclust.export(db, "sequences", tmp_path / "all.fasta")
    read = [
        row for batch in protclust.read_entries([tmp_path / "all.fasta"]) for row in batch.select(columns).to_pylist()
    ]
    assert read == db.query(f"SELECT {', '.join(columns)} FROM proteins ORDER BY accession")
