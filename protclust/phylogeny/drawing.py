"""Where each node of a tree is drawn, and the drawing as lines of text."""

import math
from typing import NamedTuple

from protclust.phylogeny.nodes import TreeNode

Point = tuple[float, float]  # a depth, and a line


class Placed(NamedTuple):
    node: TreeNode
    parent: int  # its index; the root is its own parent
    depth: float
    line: int  # of its first leaf


def laid_out(root: TreeNode) -> list[Placed]:
    """Parents come before their children, and leaves from top to bottom."""
    placed: list[Placed] = []
    stack, line = [(root, 0, 0.0)], 0
    while stack:
        node, parent, depth = stack.pop()
        stack += [(child, len(placed), depth + child.length) for child in reversed(node.children)]
        placed.append(Placed(node, parent, depth, line))
        line += not node.children
    return placed


def branch_lines(placed: list[Placed]) -> list[tuple[Point, Point]]:
    """The level and upright strokes of the drawing. A fork stands midway between its outer children."""
    heights: dict[int, list[float]] = {}
    strokes = []
    for index, (node, parent, depth, line) in reversed(list(enumerate(placed))):
        below = heights.get(index, [line])
        height = (min(below) + max(below)) / 2
        heights.setdefault(parent, []).append(height)
        strokes += [((depth, min(below)), (depth, max(below)))] * bool(node.children)
        strokes.append(((placed[parent].depth, height), (depth, height)))
    return strokes


def scale_bar(most: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is no longer."""
    power = 10 ** math.floor(math.log10(most))
    return max(digit * power for digit in (1, 2, 5) if digit == 1 or digit * power <= most)


def tree_lines(root: TreeNode, width: int = 30) -> list[tuple[str, TreeNode]]:
    """For each leaf, top to bottom, its line of a drawing of the tree. Branches are to scale where space allows."""
    placed = laid_out(root)
    leaves = [node for node, *_ in placed if not node.children]
    scale = (width - 2) / (max(depth for _, _, depth, _ in placed) or 1)
    # Each cell gathers the directions in which lines leave it: up 1, down 2, left 4, right 8.
    cells = [[0] * width for _ in leaves]
    columns = [round(depth * scale) for _, _, depth, _ in placed]
    for index, (node, parent, _, line) in enumerate(placed):
        start, end = columns[parent], max(columns[index], columns[parent] + (not node.children))
        for above in range(placed[parent].line, line):
            cells[above][start] |= 2
            cells[above + 1][start] |= 1
        for column in range(start, end):
            cells[line][column] |= 8
            cells[line][column + 1] |= 4
    drawn = ("".join(" ╵╷│─┘┐┤─└┌├─┴┬┼"[cell] for cell in row) for row in cells)
    return [(line.rstrip().ljust(width), leaf) for line, leaf in zip(drawn, leaves, strict=True)]
