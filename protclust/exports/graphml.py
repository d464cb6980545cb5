"""Writes GraphML, row by row: a graph library would hold millions of edges in memory first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from protclust.text import printable

NODE_FIELDS = {
    "entry_name": "string",
    "protein_name": "string",  # Cytoscape uses "name" itself
    "organism": "string",
    "taxon_id": "int",
    "lineage": "string",
    "ec_numbers": "string",
    "length": "int",
    "trust": "string",
    "verdict": "string",
    "doubt": "double",
    "suggested_name": "string",
    "superfamily": "string",
    "family": "string",
    "clan_cluster": "string",
    "clan_subcluster": "string",
}
EDGE_FIELDS = {"kind": "string", "evalue": "double", "bitscore": "double", "identity": "double", "cut": "boolean"}


def graphml(nodes: Iterable[Sequence[Any]], edges: Iterable[Sequence[Any]]) -> Iterator[str]:
    """A node is its identifier and NODE_FIELDS; an edge is its two ends and EDGE_FIELDS."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, fields in [("node", NODE_FIELDS), ("edge", EDGE_FIELDS)]:
        for name, kind in fields.items():
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="undirected">\n'
    quoted = {}
    for identifier, *values in nodes:
        quoted[identifier] = quoteattr(identifier)
        yield f"<node id={quoted[identifier]}>{_data(NODE_FIELDS, values)}</node>\n"
    for source, target, *values in edges:
        yield f"<edge source={quoted[source]} target={quoted[target]}>{_data(EDGE_FIELDS, values)}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _data(fields: Iterable[str], values: Iterable[object]) -> str:
    pairs = zip(fields, values, strict=True)
    return "".join([f'<data key="{name}">{_text(value)}</data>' for name, value in pairs if value not in (None, [])])


def _text(value: object) -> str:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, float):
        return f"{value:.6g}"
    return escape(printable(value)) if isinstance(value, str) else str(value).lower()
