import json
import subprocess
import sys

import duckdb
import pytest

import protclust
from protclust import ProtclustError, explore
from protclust.steps import sql


@pytest.mark.parametrize(
    ("text", "kind", "identifier"),
    [
        ("p10003", "entry", "P10003"),
        ("Q22222", "entry", "Q11111"),
        ("merg_human", "entry", "Q11111"),
        ("9606", "species", "Homo sapiens"),
        ("escherichia coli", "species", "Escherichia coli"),
        ("EC 1.1.1.27", "ec", "1.1.1.27"),
        ("PF00056.23", "domain", "PF00056"),
        ("family:F1", "family", "F1"),
        ("entry:F1", "entry", "F1"),
    ],
)
def test_identifiers_lead_to_one_place(db, text, kind, identifier):
    assert [(place.kind, place.id) for place in explore.identify(db, text)] == [(kind, identifier)]


def test_an_identifier_with_two_meanings_is_not_guessed(db):
    with pytest.raises(ProtclustError, match="entry:F1 or family:F1"):
        explore.page(db, "F1")


@pytest.mark.parametrize("text", ["lactate dehydrogenase", "DEHYDROGENASE Lact", "lacatte dehidrogenaze", "p2gene"])
def test_search_forgives(db, text):
    entries = {place.id for place in explore.search(db, text) if place.kind == "entry"}
    assert entries == {f"P2{i:04}" for i in range(8)}


def test_search_by_species_and_ec_class(db):
    assert explore.search(db, "human")[0].id == "Homo sapiens"
    assert {place.id for place in explore.search(db, "lactate subtilis")} == {"P20002", "P20006"}
    assert {place.id for place in explore.search(db, "EC 1.1.-.-")} == {"1.1.1.27", "1.1.1.37"}
    assert len({place.kind for place in explore.search(db, "malate", limit=4)}) == 4


@pytest.mark.parametrize("text", ["", "%", "'; DROP TABLE entries; --", "zzzzzz", "\\", "9" * 30])
def test_search_finds_nothing_in_nonsense(db, text):
    assert explore.search(db, text) == []


def test_entry_page(db, world):
    page = explore.entry_page(db, "Q22222")
    assert page.sequence == world.sequences["Q11111"]
    assert [link.label for link in page.links] == ["UniProt", "InterPro", "AlphaFold", "PDB 1ABC"]
    assert explore.entry_page(db, world.awkward).links == []
    assert explore.entry_page(db, "P50001").representative == "P10001"


def test_every_group_of_an_entry_leads_back_to_it(db):
    groups = explore.entry_page(db, "P10000").groups
    assert {group.kind for group in groups} == set(explore.lookup.KINDS) - {"entry"}
    for group in groups:
        page = explore.group_page(db, group)
        accessions = [member.accession for member in page.members]
        assert "P10000" in accessions
        assert len(accessions) == group.size
        for overlap in page.related[::5]:
            others = {member.accession for member in explore.members(db, overlap.place)}
            assert overlap.shared == len(others.intersection(accessions))


def test_group_page(db):
    page = explore.group_page(db, "PF00056")
    assert page.names == [("Malate dehydrogenase", 12), ("L-lactate dehydrogenase", 8)]
    assert [(one.domains, one.size) for one in page.architectures] == [(["PF00056", "PF02866"], 12), (["PF00056"], 8)]
    assert page.species == 3
    assert explore.members(db, "PF00056", limit=3, offset=11) == page.members[11:14]


def test_architecture_follows_positions(db):
    domains = (
        "[{id: 'PF2', name: 'B', first: 90}, {id: 'PF3', name: 'A', first: 5}, {id: 'Box', name: 'Box', first: 1}]"
    )
    assert db.query(f"SELECT architecture({domains}) AS parts") == [{"parts": ["A", "B"]}]


def test_species_table_shows_the_missing_subunit(db, groups_of):
    table = explore.species_table(db, groups_of("P30000").clan_cluster)
    assert dict(table.rows) == {
        "Bacillus subtilis": [["P30002"], ["P40002"]],
        "Escherichia coli": [["P30000", "P30001"], ["P40000", "P40001"]],
        "Homo sapiens": [["P30003"], []],
    }


def test_a_clusters_network_parts_unrelated_subunits(db, groups_of):
    network = explore.network(db, groups_of("P30000").clan_cluster)
    assert len(network.edges) == 6 + 3
    assert not any(edge.cut for edge in network.edges)
    points = {node.accession: complex(node.x, node.y) for node in network.nodes}
    assert abs(points["P30000"] - points["P30001"]) < abs(points["P30000"] - points["P40000"])
    assert explore.network_of(db, ["F1"]).nodes[0].x == 0.5


def test_distance_graph_and_tree_cover_each_superfamily(built_demo):
    db = protclust.Database(built_demo)
    query = (
        "SELECT superfamily, list(DISTINCT representative) AS leaves FROM memberships GROUP BY 1 ORDER BY 1 LIMIT 12"
    )
    for row in db.query(query):
        superfamily, leaves = row.values()
        tree = explore.linkage_tree(db, superfamily, max_leaves=1000)
        assert sorted(leaf.accession for leaf in tree.root.leaves()) == sorted(leaves)
        assert sum(leaf.size for leaf in explore.linkage_tree(db, superfamily, 3).root.leaves()) == len(leaves)
        network = explore.network(db, superfamily, limit=1000)
        assert sorted(node.accession for node in network.nodes) == sorted(leaves)
        assert sum(edge.cut for edge in network.edges) == sum(cut.edges for cut in explore.cuts(db, superfamily))


def test_alignments_are_kept_for_sql_and_not_computed_twice(db, world, monkeypatch):
    alignment = explore.alignment(db, "1.1.1.27")
    assert [row.replace("-", "") for row in alignment.rows] == [world.sequences[name] for name in alignment.accessions]
    monkeypatch.setattr(explore.alignments, "_align", None)
    assert explore.alignment(db, "1.1.1.27") == alignment
    tree = explore.newick(explore.phylogeny(db, "1.1.1.27").root)
    with duckdb.connect(db.path, read_only=True) as client:
        kept = client.sql("SELECT rows, consensus, newick FROM group_alignments WHERE id = '1.1.1.27'").fetchall()
    assert kept == [(alignment.rows, alignment.consensus_sequence, tree)]


def test_an_update_never_shows_a_stale_alignment(db, world, groups_of, tmp_path):
    family = explore.Place("family", groups_of("P30000").family, "", 4)
    explore.alignment(db, family)
    changed = world.sequences["P30000"] + "WW"
    (tmp_path / "new.tsv").write_text(world.inputs[0].read_text().replace(world.sequences["P30000"], changed))
    protclust.update([tmp_path / "new.tsv"], db.path)
    assert db.query("FROM group_alignments") == []
    assert changed in [row.replace("-", "") for row in explore.alignment(db, family).rows]


def test_a_sample_says_so_and_prefers_whole_distinct_sequences(db, groups_of, run):
    family = f"family:{groups_of('P10000').family}"
    size = explore.group_page(db, family).group.size
    sample = explore.alignment(db, family, limit=size - 2)
    assert sample.total == size
    assert not {"P50000", "P50001"} & set(sample.accessions)
    assert f"A sample of 3 of {size}" in run("show", family, "--view", "tree", "--limit", 3).stderr


@pytest.mark.parametrize("function", [explore.alignment, explore.phylogeny, explore.network])
def test_a_limit_that_would_stall_is_refused(db, function):
    with pytest.raises(ProtclustError, match="must be from 1 to"):
        function(db, "SF1", 10**6)


def test_any_list_can_be_aligned(db):
    tree = explore.phylogeny_of(db, ["P20000", "P10000", "P20001", "P10001", "P10000", "P10002"], limit=4)
    sides = {frozenset(leaf.accession[:2] for leaf in child.leaves()) for child in tree.root.children}
    assert (sides, tree.root.size, tree.total) == ({frozenset(["P1"]), frozenset(["P2"])}, 4, 5)
    with pytest.raises(ProtclustError, match="nope"):
        explore.alignment_of(db, ["P10000", "nope"])


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("page", "uniprot.org"),
        ("matches", "amidotransferase"),
        ("members", "P30003"),
        ("alignment", "consensus"),
        ("consensus", ">F"),
        ("tree", "P30003"),
        ("linkage-tree", "P30003"),
        ("network", "Nodes: 4. Edges: 6"),
        ("species", "P40001"),
    ],
)
def test_show(run, view, expected):
    assert expected in run("show", "P30000", "--view", view).stdout
    assert json.loads(run("show", "P30000", "--view", view, "--format", "json").stdout)


def test_show_keeps_markup_as_text_and_refuses_the_unknown(run, world):
    assert "<b> & [bold]" in run("show", world.awkward).stdout
    with pytest.raises(ProtclustError, match="Nothing matches"):
        run("show", "zzzzzz")


def test_importing_explore_loads_no_heavy_library():
    program = "import sys, protclust.explore; print({'numpy', 'numba', 'networkx', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_species_table_stays_narrow_when_unrelated_entries_share_a_name(db, groups_of, run, monkeypatch):
    monkeypatch.setattr(explore.pages, "SPECIES_COLUMNS", 1)
    cluster = groups_of("P30000").clan_cluster
    table = explore.species_table(db, cluster)
    assert ([column.size for column in table.subclusters], table.total) == ([4], 2)
    assert {len(cells) for _, cells in table.rows} == {1}
    assert "largest 1 of 2 sub-clusters" in run("show", cluster, "--view", "species").stderr


def test_cited_entries_of_the_reference_can_be_shown_and_aligned(db, run):
    with duckdb.connect(db.path) as connection:
        connection.execute(
            "INSERT INTO reference_proteins BY NAME"
            " SELECT * REPLACE ('P10000@reference' AS accession, 'curated' AS trust) FROM proteins"
            " WHERE accession = 'P10000';"
            "INSERT INTO enzymes (ec_number, name) VALUES ('1.1.1.37', 'malate dehydrogenase')"
        )
    with pytest.raises(ProtclustError, match="cited from the reference"):
        run("show", "P10000@reference", "--view", "tree")
    accessions = ["P10000", "P10000@reference", "P10001"]
    aligned = explore.alignment_of(db, accessions)
    rows = dict(zip(aligned.accessions, aligned.rows, strict=True))
    assert rows["P10000"] == rows["P10000@reference"]
    assert {leaf.accession for leaf in explore.phylogeny_of(db, accessions).root.leaves()} == set(accessions)
    assert [edge.cut for edge in explore.network_of(db, accessions).edges] == [False] * 3
    page = explore.page(db, "P10000@reference")
    assert (page.entry.in_reference, page.entry.trust, page.entry.family, page.groups) == (True, "curated", None, [])
    assert (page.sequence, page.ec_numbers) == (rows["P10000"].replace("-", ""), [("1.1.1.37", "malate dehydrogenase")])
    assert page.links[0].url == "https://www.uniprot.org/uniprotkb/P10000/entry"


def test_a_page_shows_the_genes_around_on_the_same_contig(db, run):
    with duckdb.connect(db.path) as connection:
        for number, contig in enumerate("aaaaab"):
            locus = {
                "contig": contig,
                "first": 1000 * number + 1,
                "last": 1000 * number + 900,
                "strand": (-1) ** number,
            }
            connection.execute(
                "UPDATE entries SET organism = NULL, locus = ? WHERE accession = ?", [locus, f"P1000{number}"]
            )
        connection.execute("DROP TABLE gene_neighbours;" + sql("public/gene_neighbours"))
    genes = explore.entry_page(db, "P10004").neighbours
    assert [(gene.accession, gene.offset, gene.distance, gene.same_strand) for gene in genes] == [
        ("P10001", -3, 2100, False),
        ("P10002", -2, 1100, True),
        ("P10003", -1, 100, False),
        ("P10004", 0, 0, True),
    ]
    assert explore.entry_page(db, "P10005").neighbours == []
    assert "* → 4,001–4,900  P10004" in run("show", "P10004").stdout


def test_show_compares_two_names(run):
    shown = run(
        "show", "Malate", "dehydrogenase", "--versus", "1.1.1.27", "--numbered-as", "P10000", "--format", "json"
    )
    assert json.loads(shown.stdout)["differences"]
    with pytest.raises(ProtclustError, match="needs --versus"):
        run("show", "P10000", "--numbered-as", "P10000")
