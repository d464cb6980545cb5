import random

import networkx as nx
import numpy as np
import pytest

from protclust.systers.average_linkage import Graph, average_linkage
from protclust.systers.highly_connected import highly_connected_families
from protclust.systers.merges import Merges, hosts_and_guests
from protclust.systers.superfamilies import superfamily_nodes
from protclust.systers.tree import single_linkage_tree
from tests.systers import reference

seeds = pytest.mark.parametrize("seed", range(25))


def clumpy_graph(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(1, 9) for _ in range(rng.randint(2, 7))]
    graph = nx.Graph(nx.random_partition_graph(sizes, rng.uniform(0.4, 1), rng.uniform(0.01, 0.08), seed=seed))
    graph.add_edge(0, 1)
    for a, b, data in graph.edges(data=True):
        inside = graph.nodes[a]["block"] == graph.nodes[b]["block"]
        power = rng.randint(2, 12 if inside else 6)  # with many ties
        data["evalue"] = 10.0**-power if power < 12 else 0.0
        data["weight"] = rng.randint(10**6, 10**8 if inside else 10**7)  # with none
    return graph


def columns(graph, attribute):
    return [np.array(column) for column in zip(*sorted(graph.edges(data=attribute), key=lambda e: e[2]), strict=True)]


def partition(labels, nodes=None):
    nodes = np.arange(len(labels)) if nodes is None else nodes
    return {frozenset(nodes[labels == label].tolist()) for label in labels}


@seeds
def test_the_tree_has_one_node_for_each_component_at_each_evalue(seed):
    graph = clumpy_graph(seed)
    tree = single_linkage_tree(len(graph), [columns(graph, "evalue")])
    in_drawing_order = np.argsort(tree.first_leaf[: len(graph)]).tolist()
    found = [
        (frozenset(in_drawing_order[first : first + size]), None if np.isnan(evalue) else evalue)
        for first, size, evalue in zip(tree.first_leaf, tree.size, tree.evalue, strict=True)
    ]
    assert found.pop() == (frozenset(graph), np.inf)
    assert len(found) == len(dict(found)) and dict(found) == reference.tree_clusters(graph)


@seeds
def test_the_order_of_the_edges_does_not_change_the_tree(seed):
    graph = clumpy_graph(seed)
    edges = columns(graph, "evalue")
    order = np.random.default_rng(seed).permutation(len(edges[2]))
    first = single_linkage_tree(len(graph), [edges])
    second = single_linkage_tree(len(graph), [[column[part] for column in edges] for part in np.array_split(order, 3)])
    assert first.parent.tolist() == second.parent.tolist()


@seeds
def test_superfamilies_match_the_walk_from_each_leaf(seed):
    graph = clumpy_graph(seed)
    sizes = sorted(map(len, nx.connected_components(graph)))
    if sizes.count(sizes[-1]) > 1:  # either could be the giant
        graph.add_edge(len(graph), min(max(nx.connected_components(graph), key=len)), evalue=0.01)
    tree = single_linkage_tree(len(graph), [columns(graph, "evalue")])
    assert partition(superfamily_nodes(tree)) == reference.superfamilies(graph)


@seeds
def test_families_match_repeated_stoer_wagner_cuts(seed):
    graph = clumpy_graph(seed)
    graph = graph.subgraph(max(nx.connected_components(graph), key=len))
    nodes, labels = highly_connected_families(*columns(graph, "weight"))
    assert partition(labels, nodes) == reference.families(graph)


def test_a_singleton_torn_between_two_families_stays_alone():
    graph = nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5))
    nx.set_edge_attributes(graph, 100, "weight")
    graph.add_weighted_edges_from([(10, 0, 7), (10, 5, 7), (1, 6, 20)])
    nodes, labels = highly_connected_families(*columns(graph, "weight"))
    assert sorted(map(len, partition(labels, nodes))) == [1, 5, 5]


@seeds
def test_average_linkage_and_its_merges_match_the_textbook_algorithm(seed, tmp_path):
    graph = clumpy_graph(seed)
    edges, count = columns(graph, "weight"), len(graph)
    degrees = np.array([graph.degree(node) for node in range(count)])
    tier, depth = np.random.default_rng(seed).integers(seed % 3 + 1, size=(2, count))
    merged = average_linkage(Graph.from_batches([edges], degrees, tier, depth, tmp_path if seed % 2 else None))
    hosts, guests = hosts_and_guests(merged, count)
    merges = Merges(hosts, guests, merged["similarity"], np.zeros(len(merged)), np.full(count, 100), np.ones(count))
    members, formed = {node: frozenset([node]) for node in graph}, {}
    sides = merges.sums(np.ones(count)).tolist()
    for host, guest, similarity, sizes in zip(hosts, guests, merges.similarity, sides, strict=True):
        assert sizes == [len(members[host]), len(members[guest])] == sorted(sizes, reverse=True)
        members[host] |= members.pop(guest)
        formed[members[host]] = similarity
    assert formed == pytest.approx(reference.average_linkage(graph, tier, depth))
