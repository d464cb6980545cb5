"""The SYSTERS stage of a build: `tree_nodes`, `superfamilies`, `sequence_families` and `family_cuts`."""

from collections.abc import Iterator

import duckdb
import numpy as np
import pyarrow as pa

from protclust.settings import FamilyMethod
from protclust.steps import Workspace, lend, lent_table, sql
from protclust.systers.average_linkage import Adjacency
from protclust.systers.highly_connected import highly_connected_families
from protclust.systers.refined import refined_clusters
from protclust.systers.superfamilies import superfamily_nodes
from protclust.systers.tree import Tree, single_linkage_tree

Connection = duckdb.DuckDBPyConnection
_ROWS_PER_BATCH = 500_000


def run(workspace: Workspace) -> None:
    connection = workspace.connection
    workspace.progress.start("Building the single linkage tree")
    tree = _tree(connection)
    nodes = {name: getattr(tree, name) for name in ("parent", "evalue", "size", "first_leaf")}
    with lent_table(connection, "found_nodes", pa.table({"node_id": np.arange(len(tree.parent)), **nodes})):
        workspace.run("systers/tree_nodes")
    workspace.progress.start("Finding superfamilies and families")
    _cluster(connection, workspace.settings.families, tree)
    workspace.run("systers/families", "systers/family_cuts", "public/tree")


def cluster(connection: Connection, method: FamilyMethod) -> pa.Table:
    """(seq_id, superfamily, family) for every sequence of a built database, which is left as it is."""
    _cluster(connection, method, _tree(connection))
    return connection.table("clustered").to_arrow_table()


def _batches(connection: Connection, query: str) -> Iterator[tuple[np.ndarray, ...]]:
    for batch in connection.sql(sql(query)).to_arrow_reader(_ROWS_PER_BATCH):
        yield tuple(column.to_numpy() for column in batch.columns)


def _columns(connection: Connection, query: str) -> list[np.ndarray]:
    return [column.to_numpy() for column in connection.sql(sql(query)).to_arrow_table().columns]


def _tree(connection: Connection) -> Tree:
    connection.execute(sql("systers/leaves"))
    leaves = connection.table("leaves").shape[0]
    return single_linkage_tree(leaves, _batches(connection, "systers/edges_by_evalue"))


def _cluster(connection: Connection, method: FamilyMethod, tree: Tree) -> None:
    leaves = np.arange(tree.size[-1])
    if method == "published":
        nodes = superfamily_nodes(tree)
        found = pa.table({"leaf": leaves, "superfamily": nodes, "cutoff": tree.evalue[nodes]})
        lend(connection, "highly_connected", _families_udf, ["INTEGER[]"] * 3, "STRUCT(leaf INTEGER, family INTEGER)[]")
        with lent_table(connection, "found_superfamilies", found):
            connection.execute(sql("systers/published"))
        connection.remove_function("highly_connected")
    else:
        connection.execute(sql("systers/similarities"))
        (degrees,) = _columns(connection, "systers/degrees")
        graph = Adjacency.from_batches(degrees, _batches(connection, "systers/edges_by_similarity"))
        superfamily, family = refined_clusters(graph)
        with lent_table(
            connection, "found_families", pa.table({"leaf": leaves, "superfamily": superfamily, "family": family})
        ):
            connection.execute(sql("systers/refined"))


def _families_udf(firsts: pa.ChunkedArray, seconds: pa.ChunkedArray, weights: pa.ChunkedArray) -> pa.ListArray:
    """`highly_connected(firsts, seconds, weights)`, for one superfamily in each row."""
    found = [
        highly_connected_families(*(column.values.to_numpy() for column in edges))
        for edges in zip(firsts, seconds, weights, strict=True)
    ]
    members = pa.StructArray.from_arrays(list(np.hstack(found).astype(np.int32)), ["leaf", "family"])
    return pa.ListArray.from_arrays(np.cumsum([0, *(len(nodes) for nodes, _ in found)]), members)
