"""Lays out a finding's tree for drawing. The other pictures are simple enough for their template."""

from dataclasses import dataclass

from protclust import evidence, explore
from protclust.evidence import Evidence, Relative
from protclust.phylogeny.drawing import branch_lines, laid_out, scale_bar
from protclust.steps import sql
from protclust.store import Database

LEAVES = 16
FEWEST_LEAVES = 4
WIDTH = 100  # of the drawing, in which each leaf's row is one unit high


@dataclass(frozen=True)
class TreePicture:
    branches: str  # SVG path data
    leaders: str  # from each tip to its label
    leaves: list[Relative]
    scale: float  # a round number of substitutions a site
    scale_width: float


def tree_picture(database: Database, item: Evidence) -> TreePicture | None:
    """The subjects among their relatives, if there are enough of those and they differ."""
    relatives = _homologues(database, item)
    if len(relatives) < FEWEST_LEAVES:
        return None
    placed = laid_out(explore.phylogeny_of(database, list(relatives)).root)
    tips = [one for one in placed if not one.node.children]
    if not (depth := max(tip.depth for tip in tips)):
        return None
    stretch, scale = (WIDTH - 2) / depth, scale_bar(depth / 2)

    def point(depth: float, line: float) -> str:
        return f"{1 + depth * stretch:.2f} {line + 0.5}"

    return TreePicture(
        "".join(f"M{point(*start)}L{point(*end)}" for start, end in branch_lines(placed)),
        "".join(f"M{point(tip.depth, tip.line)}H{WIDTH}" for tip in tips),
        [relatives[tip.node.accession or ""] for tip in tips],
        scale,
        round(scale * stretch, 2),
    )


def _homologues(database: Database, item: Evidence) -> dict[str, Relative]:
    """A tree claims common descent, so unrelated namesakes must stay out of it."""
    with database.snapshot():
        sample = evidence.relatives(database, item, LEAVES)
        rows = database.query(sql("report/homologues"), {"accessions": [one.accession for one in sample]})
    related = {row["accession"] for row in rows}
    # The reference has no superfamilies here, but its entries were aligned.
    related |= {hit.accession for hit in item.neighbours if hit.subject in related and hit.is_significant}
    return {one.accession: one for one in sample if one.accession in related}
