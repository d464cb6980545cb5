"""Lays out a finding's tree for drawing. The other pictures are simple enough for their template."""

from dataclasses import dataclass

from protclust import evidence, explore
from protclust.evidence import Evidence, Relative
from protclust.explore import TreeNode
from protclust.steps import sql
from protclust.store import Database

LEAVES = 16
FEWEST_LEAVES = 4
WIDTH = 200
ROW = 16


@dataclass(frozen=True)
class TreePicture:
    path: str  # SVG path data for all branches
    leaves: list[tuple[float, float, Relative]]
    height: int


def tree_picture(database: Database, item: Evidence) -> TreePicture | None:
    """The subjects among their relatives, if there are enough of those."""
    with database.reading():
        sample = evidence.relatives(database, item, LEAVES)
        accessions = [relative.accession for relative in sample]
        rows = database.query(sql("report/homologues"), {"accessions": accessions})
    relatives = {relative.accession: relative for relative in sample if {"accession": relative.accession} in rows}
    if len(relatives) < FEWEST_LEAVES:
        return None
    root = explore.phylogeny_of(database, list(relatives)).root
    scale = WIDTH / (_depth(root) or 1)
    strokes: list[str] = []
    leaves: list[tuple[float, float, Relative]] = []

    def draw(node: TreeNode, left: float) -> float:
        x = round(left + node.length * scale, 1)
        if heights := [draw(child, x) for child in node.children]:
            y = (heights[0] + heights[-1]) / 2
            strokes.append(f"M{x} {heights[0]}V{heights[-1]}")
        else:
            y = (len(leaves) + 0.5) * ROW
            leaves.append((x, y, relatives[node.accession or ""]))
        strokes.append(f"M{left} {y}H{x}")
        return y

    draw(root, 1)
    return TreePicture("".join(strokes), leaves, len(leaves) * ROW)


def _depth(node: TreeNode) -> float:
    return node.length + max(map(_depth, node.children), default=0)
