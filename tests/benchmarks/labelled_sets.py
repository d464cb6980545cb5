"""The labelled sets on which families are fitted and scored, with their databases and MCL's clusters."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

import protclust
from protclust.steps import sql
from protclust.store.attaching import attach, connect
from protclust.systers import refined, stage
from protclust.systers.merges import Merges
from tests.benchmarks.inputs import SHARED, swissprot

DATA = SHARED / "data"
EC = "EC number"
INFLATIONS = (1.2, 1.5, 2, 3, 4, 6)
TABLES = {
    "enzymes": ("enzymes", EC),
    "all kingdoms": ("synonyms", EC),
    "toxins": ("toxins_recent", "Protein families"),
    "scope": ("families/scope_2.04_40", "SCOPe superfamily"),
    "pfam": ("families/swissprot_pfam", "Pfam"),
    "supfam": ("families/swissprot_pfam", "SUPFAM"),
    "orthobench": ("families/orthobench", "RefOG"),
    "pfam enzymes": ("families/swissprot_pfam", EC),
}
# Further sets, which share no entry with the first two or with each other.
DRAWN = {
    "unseen": "FROM older WHERE label NOT IN (SELECT label FROM seen)",
    "other": """FROM older WHERE label IN (SELECT label FROM seen EXCEPT SELECT label FROM seen WHERE is_first)
        AND md5(Entry) < '8'""",
    "recent": """FROM recent WHERE label NOT SIMILAR TO '.*[;-].*' AND Entry NOT IN (SELECT Entry FROM seen)
        AND Entry NOT IN (SELECT Entry FROM older WHERE label NOT IN (SELECT label FROM seen))""",
    "genes": "FROM non_enzymes QUALIFY count(*) OVER (PARTITION BY label) >= 3",
}
SOURCES = f"""
WITH seen AS (
    SELECT Entry, "{EC}" AS label, filename LIKE '%enzymes.tsv.gz' AS is_first
    FROM read_csv(['{DATA}/enzymes.tsv.gz', '{DATA}/synonyms.tsv.gz'], quote = '', filename = true)
),
older AS (
    SELECT Entry, ec AS label, Sequence FROM sequences_2014 ANTI JOIN seen USING (Entry)
    JOIN read_csv('{DATA}/reference/ec_2018.tsv.gz') ON accession = Entry
),
recent AS (SELECT *, "{EC}" AS label FROM read_csv('{DATA}/swissprot_recent.tsv.gz', quote = '')),
non_enzymes AS (SELECT Entry, split_part("Entry Name", '_', 1) AS label, Sequence FROM recent WHERE "{EC}" IS NULL)
SELECT Entry, 'Protein ' || label AS "Protein names", label, Sequence
"""


def agreement(label, cluster):
    """Jaccard, B-cubed F and specificity."""
    cells, shared = np.unique(cluster.astype(np.int64) << 32 | label, return_counts=True)
    found, true = np.bincount(cluster), np.bincount(label)
    both, in_found, in_true = ((n * (n - 1)).sum() for n in (shared, found, true))
    precision, recall = ((shared**2 / n).sum() for n in (found[cells >> 32], true[cells & 0xFFFFFFFF]))
    bcubed_f = 2 / (1 / precision + 1 / recall) / len(cluster)
    return np.array([both / (in_found + in_true - both), bcubed_f, both / in_found])


@dataclass
class Labelled:
    """`leaf`, `seq_id` and `label` have one element for each entry with exactly one label."""

    name: str
    connection: duckdb.DuckDBPyConnection
    merges: Merges
    leaf: np.ndarray
    seq_id: np.ndarray
    label: np.ndarray

    def scores(self, odds, level="family"):
        """Those of a build in which the merges have these log odds."""
        stage.assign(self.connection, self.merges, refined.families(self.merges, odds))
        cluster = self.connection.sql(f"SELECT {level} FROM clustered ORDER BY seq_id").fetchnumpy()[level]
        return agreement(self.label, cluster[self.seq_id])


def labelled_table(name, work):
    """A set's file, and the column with its labels."""
    if name in TABLES:
        return DATA / f"{TABLES[name][0]}.tsv.gz", TABLES[name][1]
    path = work / f"{name}.tsv"
    if not path.exists():
        sequences = swissprot(work)
        duckdb.register("sequences_2014", pa.table({"Entry": list(sequences), "Sequence": list(sequences.values())}))
        duckdb.sql(f"{SOURCES} {DRAWN[name]} ORDER BY Entry").write_csv(str(path), sep="\t")
    return path, "label"


def _open(name, work, all_pairs):
    table, column = labelled_table(name, work)
    database = work / f"{table.name.split('.')[0]}{'.all' * all_pairs}.duckdb"
    if not database.exists():
        protclust.build(table, database, protclust.Settings(all_pairs=all_pairs))
    connection = connect()
    attach(connection, database, "built")
    connection.execute(f"USE built; {sql('systers/leaves')}")
    labels = connection.execute(
        f"""SELECT leaf, redundancy.seq_id - (SELECT min(seq_id) FROM sequences),
            dense_rank() OVER (ORDER BY t."{column}")
        FROM read_csv(?, quote = '') AS t JOIN entries ON entries.accession = t.Entry JOIN redundancy USING (seq_id)
        JOIN leaves ON leaves.seq_id = rep_id WHERE t."{column}" NOT LIKE '%;%' ORDER BY t.Entry""",
        [str(table)],
    )
    return connection, *labels.fetchnumpy().values()


def labelled(name, work: Path, all_pairs=False):
    connection, *labels = _open(name, work, all_pairs)
    return Labelled(name, connection, stage.find_merges(connection, protclust.Settings(), work), *labels)


def read_clusters(path, count):
    """MCL's clusters of the nodes from 0 to `count`."""
    cluster = np.arange(count)
    for members in map(np.int64, map(str.split, path.read_text().splitlines())):
        cluster[members] = members[0]
    return cluster


def mcl_scores(name, work):
    """A row for each inflation. MCL gets every pair of protclust's hits, and redundant entries follow."""
    saved, edges, found = (work / f"{name}.{end}" for end in ("mcl.npy", "abc", "mcl"))
    if not saved.exists():
        connection, leaf, _, label = _open(name, work, all_pairs=True)
        weighted = connection.sql("SELECT query_leaf, target_leaf, round(edge_weight(evalue), 2) FROM leaf_hits")
        weighted.write_csv(str(edges), sep="\t", header=False)
        scores = []
        for inflation in INFLATIONS:
            subprocess.run(["mcl", edges, "--abc", "-I", str(inflation), "-o", found], check=True, capture_output=True)
            scores.append(agreement(label, read_clusters(found, connection.table("leaves").shape[0])[leaf]))
        np.save(saved, scores)
    return np.load(saved)
