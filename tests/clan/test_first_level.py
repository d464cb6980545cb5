import itertools
import math
from collections import Counter
from pathlib import Path

import duckdb
import networkx as nx
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protclust.clan.stage import cluster_annotations
from protclust.progress import SILENT
from protclust.settings import Settings
from protclust.steps import Workspace

THRESHOLDS = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6]


def clustered(descriptions, fragments=(), path=":memory:"):
    connection = duckdb.connect(path)
    rows = pa.table(
        {
            "accession": [f"A{n:05}" for n in range(len(descriptions))],
            "description": pa.array(descriptions, pa.string()),
            "is_fragment": [n in fragments for n in range(len(descriptions))],
        }
    )
    connection.from_arrow(rows).create("entries")
    cluster_annotations(Workspace(connection, Settings(), SILENT, Path()))
    return connection


def clusters(connection, threshold=1e-2):
    rows = connection.execute("SELECT list(accession) FROM clan_clusters(?) GROUP BY clan_cluster", [threshold])
    return {frozenset(int(accession[1:]) for accession in members) for (members,) in rows.fetchall()}


def paper_scorer(descriptions):
    """Equations 1 to 4 of the paper, with the prior's size of database."""
    annotations = [frozenset(description.split()) for description in descriptions]
    size = max(len(annotations), 200 * max(Counter(annotations).values()))
    frequency = {word: n / size for word, n in Counter(itertools.chain(*annotations)).items()}

    def score(one, other):
        a, b = set(one.split()), set(other.split())
        return math.prod(frequency[word] for word in a & b) / math.prod(frequency[word] for word in a ^ b)

    return score


WORDS = st.sampled_from([f"w{n}" for n in range(6)] * 4 + [f"rare{n}" for n in range(25)])
CORPORA = st.lists(st.lists(WORDS, min_size=1, max_size=7).map(" ".join), min_size=1, max_size=70)


@settings(max_examples=20)
@given(CORPORA)
def test_the_fast_join_finds_the_clusters_of_all_pairs(descriptions):
    connection, score = clustered(descriptions), paper_scorer(descriptions)
    pairs = itertools.combinations_with_replacement(range(len(descriptions)), 2)
    scores = {(a, b): score(descriptions[a], descriptions[b]) for a, b in pairs}
    for threshold in (limit * 0.9993 for limit in THRESHOLDS):  # clear of scores that are round numbers
        graph = nx.Graph(pair for pair, value in scores.items() if value <= threshold)
        assert clusters(connection, threshold) == set(map(frozenset, nx.connected_components(graph)))


def test_macros_work_in_a_plain_client(tmp_path):
    names = ["malate dehydrogenase nad", "malate dehydrogenase", "lactate dehydrogenase", "lactate permease"]
    clustered(names, path=str(tmp_path / "plain.duckdb")).close()
    client, score = duckdb.connect(tmp_path / "plain.duckdb", read_only=True), paper_scorer(names)
    rows = client.sql(
        "SELECT a.description, b.description, clan_score(a.description, b.description) FROM entries a, entries b"
    ).fetchall()
    assert [value for _, _, value in rows] == pytest.approx([score(one, other) for one, other, _ in rows])
    assert sum(map(len, clusters(client))) == len(names)
    with pytest.raises(duckdb.Error, match="1e-2 or less"):
        clusters(client, 0.5)


@pytest.mark.parametrize(
    ("description", "words"),
    [
        ("Probable Glucose-6-phosphate isomerase precursor", ["glucose-6-phosphate", "isomerase"]),
        ("ATPase subunit e (ATPase subunit E)", ["E", "atpase", "e", "subunit"]),
        ("Enolase, mitochondrial (EC 4.2.1.11) (Fragment)", ["4.2.1.11", "enolase", "mitochondrial"]),
        ("Fusion [Includes: 1,2-dioxygenase; Lyase (NAD(+))]", ["1,2-dioxygenase", "fusion", "lyase", "nad+"]),
    ],
)
def test_words(description, words):
    assert clustered(["x"]).execute("SELECT clan_words(?)", [description]).fetchone() == (words,)


def test_one_family_alone_is_descriptive():
    assert clusters(clustered(["Plastocyanin"] * 3000)) == {frozenset(range(3000))}


def test_fragments_and_blank_names_are_excluded():
    names = ["Enolase", "Enolase", "Enolase", "Hypothetical protein", "Conserved protein of unknown function", None]
    assert clusters(clustered(names, fragments={2})) == {frozenset({0, 1})}


def test_no_names_at_all():
    assert clusters(clustered([None, None])) == set()


def test_countless_locus_tags_do_not_make_a_quadratic_join():
    names = [f"{' '.join(f'word{n}' for n in range(9))} TAG_{n}" for n in range(300)]
    connection = clustered(names + ["Enolase"] * 3000)
    assert frozenset(range(300)) in clusters(connection)
    assert connection.sql("SELECT count(*) FROM annotation_links WHERE a <> b").fetchall() == [(299,)]
