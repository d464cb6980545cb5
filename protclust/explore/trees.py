"""Trees as text, and a superfamily's part of the single linkage tree."""

import heapq
import math
import re
from collections import defaultdict

from protclust.explore.lookup import Where, locate
from protclust.explore.models import Tree, TreeNode
from protclust.steps import sql
from protclust.store import Database

_WEAKEST, _STRONGEST = 1.0, 1e-180  # the E-values at which the artificial root and the leaves are drawn


def linkage_tree(database: Database, superfamily: Where | None, max_leaves: float = 60) -> Tree:
    """The single linkage tree of the superfamily's representatives, or with None of all.

    The largest subtrees are opened first. Past `max_leaves`, each that is left becomes a leaf with a size.
    """
    with database.reading() as connection:
        identifier = superfamily and locate(database, superfamily, "superfamily")["id"]
        rows = connection.execute(sql("explore/linkage_tree"), {"superfamily": identifier}).fetchall()
    children: dict[int, list[int]] = defaultdict(list)
    for node, parent, *_ in rows:
        children[parent].append(node)
    evalues = {node: evalue for node, _, evalue, _, _ in rows}
    sizes = {node: size for node, _, _, size, _ in rows}
    accessions = {node: accession for node, _, _, _, accession in rows}

    def next_fork(node: int) -> int:
        while len(children[node]) == 1:  # the other branches lead to other superfamilies
            node = children[node][0]
        return node

    root = next_fork(rows[0][0])
    opened: dict[int, list[int]] = {}
    waiting, leaves = [(-sizes[root], root)], 1
    while waiting:
        _, node = heapq.heappop(waiting)
        if children[node] and (node == root or leaves + len(children[node]) - 1 <= max_leaves):
            opened[node] = sorted(map(next_fork, children[node]), key=sizes.__getitem__)
            leaves += len(opened[node]) - 1
            for child in opened[node]:
                heapq.heappush(waiting, (-sizes[child], child))

    def height(node: int) -> float:
        return math.log10(min(max(evalues[node], _STRONGEST), _WEAKEST) if children[node] else _STRONGEST)

    built: dict[int, TreeNode] = {}
    for parent, nodes in reversed([(root, [root]), *opened.items()]):
        for node in nodes:
            below = tuple(built.pop(child) for child in opened.get(node, ()))
            length = round(height(parent) - height(node), 3)
            built[node] = TreeNode(
                accessions[node], below, length, sizes[node], evalues[node] if children[node] else None
            )
    return Tree(built[root], sizes[root])


def newick(root: TreeNode) -> str:
    parts: list[str] = []
    stack: list[TreeNode | str] = [root]  # a single linkage tree can be deeper than Python's own stack
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.children:
            separated = [item for child in node.children for item in (",", child)]
            stack += reversed(["(", *separated[1:], f"):{node.length:g}"])
        else:
            parts.append(f"{_newick_label(node.accession or f'{node.size} sequences')}:{node.length:g}")
    return "".join(parts) + ";"


def named_newick(tree: str, name: str) -> str:
    """The text of `newick`, with a name on its root."""
    subtrees = tree.rpartition(":")[0] if tree.startswith("(") else f"({tree.removesuffix(';')})"
    return f"{subtrees}{_newick_label(name)};"


def _newick_label(text: str) -> str:
    # An unquoted underscore would stand for a space.
    return text if re.fullmatch(r"[A-Za-z0-9.-]+", text) else "'" + text.replace("'", "''") + "'"


def tree_lines(root: TreeNode, width: int = 30) -> list[tuple[str, TreeNode]]:
    """For each leaf, top to bottom, its line of a drawing of the tree. Branches are to scale where space allows."""
    placed: list[tuple[TreeNode, int, float, int]] = []  # a node, its parent's index, its depth, its first line
    stack = [(root, 0, 0.0)]
    leaves: list[TreeNode] = []
    while stack:
        node, parent, depth = stack.pop()
        stack += [(child, len(placed), depth + child.length) for child in reversed(node.children)]
        placed.append((node, parent, depth, len(leaves)))
        if not node.children:
            leaves.append(node)
    scale = (width - 2) / (max(depth for _, _, depth, _ in placed) or 1)
    # Each cell gathers the directions in which lines leave it: up 1, down 2, left 4, right 8.
    cells = [[0] * width for _ in leaves]
    columns = [round(depth * scale) for _, _, depth, _ in placed]
    for index, (node, parent, _, line) in enumerate(placed):
        start, end = columns[parent], max(columns[index], columns[parent] + (not node.children))
        for above in range(placed[parent][3], line):
            cells[above][start] |= 2
            cells[above + 1][start] |= 1
        for column in range(start, end):
            cells[line][column] |= 8
            cells[line][column + 1] |= 4
    drawn = ("".join(" ╵╷│─┘┐┤─└┌├─┴┬┼"[cell] for cell in row) for row in cells)
    return [(line.rstrip().ljust(width), leaf) for line, leaf in zip(drawn, leaves, strict=True)]
