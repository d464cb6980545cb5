"""A rooted tree with a scale, and a coloured dot for each sequence."""

from collections.abc import Mapping

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from protclust.explore import Member, Tree, TreeNode, linkage_tree, members_called, phylogeny
from protclust.explore.labels import labels
from protclust.explore.lookup import check_limit, locate_group
from protclust.figures.canvas import FAINT, INK, Key, Request, canvas, caption, wrapped
from protclust.phylogeny.drawing import branch_lines, laid_out, scale_bar

_TREE_WIDTH, _LABEL_WIDTH, _LINE, _PAGE = 3.0, 2.1, 0.105, 8.5  # inches
_LABEL_LETTERS = 48
_MOST_LEAVES = 2_000


def phylogeny_figure(request: Request) -> Figure:
    tree = phylogeny(request.database, request.group, request.limit)
    method = "Neighbour joining on Kimura distances, rooted at the midpoint."
    return _figure(request, tree, "substitutions per site", method)


def linkage_figure(request: Request) -> Figure:
    check_limit(request.limit, _MOST_LEAVES, "a tree")
    tree = linkage_tree(request.database, request.group, request.limit)
    return _figure(request, tree, "powers of ten in E-value", "Single linkage of the non-redundant ones.")


def _figure(request: Request, tree: Tree, unit: str, method: str) -> Figure:
    placed = laid_out(tree.root)
    leaves = [one for one in placed if not one.node.children]
    accessions = [leaf.node.accession for leaf in leaves if leaf.node.accession]
    key = Key(labels(request.database, accessions, request.colour_by), request.colour_by)
    line = min(_LINE, _PAGE / len(leaves))
    is_labelled = line == _LINE  # a larger tree would not fit a page
    reach = max(leaf.depth for leaf in leaves) or 1
    tree_width = _TREE_WIDTH + _LABEL_WIDTH * (not is_labelled)
    foot = 0.35 / line  # in lines, for the scale
    figure, axes = canvas(_TREE_WIDTH + _LABEL_WIDTH, (len(leaves) + foot) * line)
    inch = reach / (tree_width - 0.15)
    axes.set(xlim=(-0.02 * inch, (_TREE_WIDTH + _LABEL_WIDTH) * inch), ylim=(len(leaves) - 1 + foot, -1))

    branches = branch_lines(placed)
    axes.add_collection(
        LineCollection(branches, colors=INK, linewidths=0.6 if is_labelled else 0.4, capstyle="projecting")
    )

    colours = [key.colour(leaf.node.accession) for leaf in leaves]
    tips = [leaf.depth for leaf in leaves], range(len(leaves))
    axes.scatter(*tips, s=min(4.5, max(2, 72 * line)) ** 2, c=colours, edgecolors=INK, linewidths=0.2, zorder=3)
    if is_labelled:
        entries = {entry.accession: entry for entry in members_called(request.database, accessions)}
        for leaf in leaves:
            axes.text(leaf.depth + 0.06 * inch, leaf.line, _label(leaf.node, entries), va="center", fontsize=5.5)
    else:
        axes.barh(tips[1], 0.1 * inch, 1, reach + 0.05 * inch, color=colours, linewidth=0)

    scale, level = scale_bar(reach / 4), len(leaves) - 1 + 0.7 * foot
    axes.plot([0, scale], [level, level], color=INK, linewidth=1, marker="|", markersize=4, clip_on=False)
    axes.text(scale + 0.06 * inch, level, f"{scale:g} {unit}", va="center", color=FAINT)
    key.draw(axes)
    caption(axes, locate_group(request.database, request.group), tree.root.size, tree.total, method)
    return figure


def _label(leaf: TreeNode, entries: Mapping[str, Member]) -> str:
    if not leaf.accession:
        return f"{leaf.size:,} sequences"
    entry = entries[leaf.accession]
    return wrapped(f"{entry.accession} {(entry.organism or entry.name or '').partition(' (')[0]}", _LABEL_LETTERS, 1)
