"""The SYSTERS stage of a build: `tree_nodes`, `superfamilies`, `sequence_families` and `family_cuts`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pyarrow as pa

from protclust.search.packing import Packed
from protclust.settings import FamilyMethod, Settings
from protclust.steps import Workspace, lend, lent_table, sql
from protclust.systers.average_linkage import EDGE, Graph, average_linkage
from protclust.systers.comparison import COMPARISON
from protclust.systers.highly_connected import highly_connected_families
from protclust.systers.merges import Merges, hosts_and_guests
from protclust.systers.profiles import Profiles
from protclust.systers.refined import SURE_SIMILARITY, families, odds
from protclust.systers.remote import as_links, remote_merges
from protclust.systers.superfamilies import superfamily_nodes
from protclust.systers.tree import Tree, single_linkage_tree
from protclust.systers.union_find import roots

Connection = duckdb.DuckDBPyConnection
SCALE = 100_000  # similarities are summed as integers, in these parts of 1
MIN_SIMILARITY = 0.012  # below this, a mean rests on a few weak hits
_ROWS_PER_BATCH = 500_000


def run(workspace: Workspace) -> None:
    connection = workspace.connection
    workspace.progress.start("Building the single linkage tree")
    workspace.run("systers/leaves")
    tree = _tree(connection)
    nodes = {name: getattr(tree, name) for name in ("parent", "evalue", "size", "first_leaf")}
    with lent_table(connection, "found_nodes", pa.table({"node_id": np.arange(len(tree.parent)), **nodes})):
        workspace.run("systers/tree_nodes")
    workspace.progress.start("Finding superfamilies and families")
    if workspace.settings.families == "published":
        _published(connection, tree)
    else:
        _refined(connection, workspace.settings, workspace.scratch)
    workspace.run("systers/families", "systers/family_cuts", "public/tree")


def cluster(connection: Connection, method: FamilyMethod, memory: int = Settings.memory) -> pa.Table:
    """(seq_id, superfamily, family) for every sequence of a built database, which is left as it is."""
    connection.execute(sql("systers/leaves"))
    if method == "published":
        _published(connection, _tree(connection))
    else:
        with TemporaryDirectory(prefix="protclust-") as scratch:
            _refined(connection, Settings(memory=memory), Path(scratch))
    return connection.table("clustered").to_arrow_table()


def _batches(rows: duckdb.DuckDBPyRelation) -> Iterator[tuple[np.ndarray, ...]]:
    for batch in rows.to_arrow_reader(_ROWS_PER_BATCH):
        yield tuple(column.to_numpy() for column in batch.columns)


def _columns(connection: Connection, query: str) -> list[np.ndarray]:
    return [column.to_numpy() for column in connection.sql(sql(query)).to_arrow_table().columns]


def _tree(connection: Connection) -> Tree:
    edges = _batches(connection.table("leaf_hits").select("query_leaf, target_leaf, evalue"))
    return single_linkage_tree(connection.table("leaves").shape[0], edges)


def _published(connection: Connection, tree: Tree) -> None:
    nodes = superfamily_nodes(tree)
    found = pa.table({"leaf": np.arange(len(nodes)), "superfamily": nodes, "cutoff": tree.evalue[nodes]})
    lend(connection, "highly_connected", _families_udf, ["INTEGER[]"] * 3, "STRUCT(leaf INTEGER, family INTEGER)[]")
    with lent_table(connection, "found_superfamilies", found):
        connection.execute(sql("systers/published"))
    connection.remove_function("highly_connected")


def _families_udf(firsts: pa.ChunkedArray, seconds: pa.ChunkedArray, weights: pa.ChunkedArray) -> pa.ListArray:
    """`highly_connected(firsts, seconds, weights)`, for one superfamily in each row."""
    found = [
        highly_connected_families(*(column.values.to_numpy() for column in edges))
        for edges in zip(firsts, seconds, weights, strict=True)
    ]
    members = pa.StructArray.from_arrays(list(np.hstack(found).astype(np.int32)), ["leaf", "family"])
    return pa.ListArray.from_arrays(np.cumsum([0, *(len(nodes) for nodes, _ in found)]), members)


def _refined(connection: Connection, settings: Settings, scratch: Path) -> None:
    merges = find_merges(connection, settings, scratch)
    assign(connection, merges, families(merges, odds(merges)))


def find_merges(connection: Connection, settings: Settings, scratch: Path) -> Merges:
    """Average linkage for as long as the hits are dense, and from there on the profiles."""
    profiles = _leaf_profiles(connection, settings.threads)
    degrees, entries, tier, depth = _columns(connection, "systers/leaf_sizes")
    spill = scratch if degrees.sum() * EDGE.itemsize > settings.memory / 4 else None
    edges = _batches(connection.table("similarities"))
    merged = average_linkage(Graph.from_batches(edges, degrees, tier, depth, spill))
    merged = merged[merged["similarity"] >= MIN_SIMILARITY * SCALE]
    (hosts, guests), similarity = hosts_and_guests(merged, len(entries)), merged["similarity"] / SCALE
    compared, doubtful = np.zeros(len(hosts), COMPARISON), similarity < SURE_SIMILARITY
    compared[doubtful] = profiles.merge(hosts[doubtful], guests[doubtful])

    remote = _remote(connection, profiles, hosts, guests)
    hosts, guests, compared = map(np.concatenate, zip((hosts, guests, compared), remote, strict=True))
    return Merges(hosts, guests, np.pad(similarity, (0, len(remote[0]))), compared, profiles.lengths, entries)


def _leaf_profiles(connection: Connection, threads: int) -> Profiles:
    """Also defines the view `similarities`, which needs to know what is masked."""
    packed = Packed.corrected(connection.sql(sql("systers/leaf_sequences")).to_arrow_table()["sequence"], threads)
    masks = pa.table({"leaf": np.arange(len(packed)), "unmasked": packed.unmasked_lengths()})
    connection.execute("SET VARIABLE scale = ?", [SCALE])
    with lent_table(connection, "found_masks", masks):
        connection.execute(sql("systers/similarities"))
    return Profiles(packed, threads)


def _remote(
    connection: Connection, profiles: Profiles, hosts: np.ndarray, guests: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The merges that follow those of `hosts` and `guests`."""
    leaves = np.arange(len(profiles.lengths))
    goes_by = leaves.copy()
    goes_by[guests] = hosts
    goes_by = roots(goes_by)
    with lent_table(connection, "found_groups", pa.table({"leaf": leaves, "goes_by": goes_by})):
        links = as_links(*_columns(connection, "systers/group_links"))
    return remote_merges(profiles, goes_by, links)


def assign(connection: Connection, merges: Merges, family: np.ndarray) -> None:
    """From each leaf's family, make the table `clustered`, in which every sequence has one."""
    found = pa.table({"leaf": np.arange(merges.leaves), "superfamily": merges.clusters(), "family": family})
    with lent_table(connection, "found_families", found):
        connection.execute(sql("systers/adoption"))
    connection.execute(sql("systers/refined"))
