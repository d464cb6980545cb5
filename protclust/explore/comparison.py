"""Compares two names or groups, and lists the positions that tell them apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np

from protclust.errors import ProtclustError
from protclust.explore.alignments import HIGHEST_LIMIT, alignment_of, sequences_of
from protclust.explore.lookup import check_limit, identify, locate
from protclust.msa.columns import GAP, as_matrix, consensus
from protclust.residues.telling import coded_rows, telling_columns
from protclust.search.align import align_pairs
from protclust.steps import sql
from protclust.store import Database

SAMPLE = 100  # of each side
MIN_BITS = 40  # of a member's best alignment with the other side; chance gives 30 among so few
_PROBES = 50  # of the other side, that each member is aligned with
_NAMED_STRAYS, _LISTED = 4, 20


@dataclass(frozen=True)
class Side:
    name: str
    size: int
    compared: list[str]  # the sample, without those that are unrelated to the other side
    unrelated: int  # of the sample
    numbered_as: str  # the member whose positions are given


@dataclass(frozen=True)
class Difference:
    """A telling position. Each pair has the first side's value, then the second's."""

    positions: tuple[int | None, int | None]  # None where that side's numbering entry has a gap
    residues: tuple[str, str]
    shares: tuple[float, float]  # with near copies counted as one
    strays: tuple[list[str], list[str]]  # members that have the other side's residue
    strength: float  # from 0 to 1


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Side, Side]
    differences: list[Difference]  # the strongest first

    def rows(self) -> list[dict[str, object]]:
        """One flat row for each telling position."""
        return [
            {"rank": rank, "strength": round(one.strength, 3)}
            | {
                f"{which}_{field}": value
                for k, which in enumerate(("first", "second"))
                for field, value in (
                    ("entry", self.sides[k].numbered_as),
                    ("position", one.positions[k]),
                    ("residue", one.residues[k]),
                    ("share", round(one.shares[k], 3)),
                    ("strays", one.strays[k]),
                )
            }
            for rank, one in enumerate(self.differences, 1)
        ]

    def lines(self) -> Iterator[str]:
        for label, side in zip(("First ", "Second"), self.sides, strict=True):
            left_out = f"; {side.unrelated:,} left out as unrelated to the other side" if side.unrelated else ""
            yield f"{label}  {side.name}: {len(side.compared):,} of {side.size:,} compared{left_out}"
        yield ""
        if not self.differences:
            yield "No position tells them apart, or both have too few different sequences to show one."
            return
        first, second = (side.numbered_as for side in self.sides)
        width = max(len(first), len(second), 10)
        yield f"Rank  Strength  {first:{width}}  {second:{width}}  With the other side's residue"
        for rank, one in enumerate(self.differences[:_LISTED], 1):
            cells = (
                f"{residue}{position or '':<4} {share:4.0%}".ljust(width)
                for residue, position, share in zip(one.residues, one.positions, one.shares, strict=True)
            )
            strays = [*one.strays[0], *one.strays[1]]
            more = f" and {len(strays) - _NAMED_STRAYS} more" if len(strays) > _NAMED_STRAYS else ""
            yield f"{rank:4}  {one.strength:8.2f}  {'  '.join(cells)}  {', '.join(strays[:_NAMED_STRAYS])}{more}"
        if len(self.differences) > _LISTED:
            yield f"and {len(self.differences) - _LISTED:,} weaker ones, which --format tsv lists."


def compare(
    database: Database, first: str, second: str, limit: int = SAMPLE, numbered_as: str | None = None
) -> Comparison:
    """The telling positions of two sides, from samples of up to `limit`. Each is a name, a group's id or an entry.

    Positions are counted in the entry `numbered_as`, if it is given, and else in each side's most typical member.
    """
    check_limit(limit, HIGHEST_LIMIT // 2, "a comparison")
    chosen = locate(database, numbered_as, "entry")["id"] if numbered_as else None
    names, sizes, samples = _sides(database, [first, second], limit, chosen)
    related = _related(database, samples)
    if not all(related):
        raise ProtclustError(f"{names[0]} and {names[1]} are not related in sequence, so no positions correspond.")
    if chosen and not any(chosen in group for group in related):
        raise ProtclustError(f"{chosen} is on neither side, or is unrelated to the other, so it numbers nothing.")

    # In turn, since an alignment of very long sequences takes only the first.
    aligned = alignment_of(database, list(filter(None, chain(*zip_longest(*related)))), HIGHEST_LIMIT)
    row_of = dict(zip(aligned.accessions, aligned.rows, strict=True))
    groups = [{accession: row_of[accession] for accession in group if accession in row_of} for group in related]
    guides = [chosen if chosen in group else _most_typical(group) for group in groups]
    one, other = (
        Side(names[k], sizes[k], list(groups[k]), len(samples[k]) - len(related[k]), guides[k]) for k in (0, 1)
    )
    return Comparison((one, other), _differences(groups, guides))


def _sides(
    database: Database, texts: list[str], limit: int, chosen: str | None
) -> tuple[list[str], list[int], list[list[str]]]:
    """Each side's title, size and sample."""
    places = [locate(database, text) if identify(database, text) else None for text in texts]
    titles = [f"{place['id']} ({place['name']})" if place else text for text, place in zip(texts, places, strict=True)]
    params = {
        "place_nos": [place and place["place_no"] for place in places],
        "names": [None if place else " ".join(text.split()) for text, place in zip(texts, places, strict=True)],
        "limit": limit,
        "chosen": chosen,
    }
    sides = sorted(database.query(sql("explore/compared_sides"), params), key=lambda row: row["side"])
    for missing in sorted({0, 1} - {row["side"] for row in sides}):
        raise ProtclustError(
            f"{database.path.name} has no name, group or entry {texts[missing]!r}. `protclust show WORDS` searches."
        )
    if not all(row["size"] for row in sides):
        raise ProtclustError(f"{titles[0]} and {titles[1]} have the same entries.")
    return titles, [row["size"] for row in sides], [row["accessions"] for row in sides]


def _related(database: Database, samples: list[list[str]]) -> list[list[str]]:
    """The members of the family that the sides share: unrelated enzymes often have one name."""
    accessions, count = [*samples[0], *samples[1]], len(samples[0])
    sides = range(count), range(count, len(accessions))
    sequences = list(sequences_of(database, accessions).values())

    def aligning(pairs: list[tuple[int, int]]) -> set[int]:
        queries, targets = np.array(pairs, int).reshape(-1, 2).T
        return set(queries[align_pairs(sequences, queries, targets)["bitscore"] >= MIN_BITS].tolist())

    linked = aligning([(i, j) for own, other in (sides, sides[::-1]) for i in own for j in other[:_PROBES]])
    # A remote member may align only with its own side, most of all where the other is small.
    probes = [[j for j in side if j in linked][:_PROBES] for side in sides]
    linked |= aligning(
        [(i, j) for side, own in zip(sides, probes, strict=True) for i in side if i not in linked for j in own]
    )
    return [[accessions[i] for i in side if i in linked] for side in sides]


def _most_typical(group: dict[str, str]) -> str:
    """The member with most of the commonest residues."""
    rows = as_matrix(list(group.values()))
    agrees = (rows == as_matrix([consensus(rows)[0]])) & (rows != GAP)
    return list(group)[agrees.sum(axis=1).argmax()]


def _differences(groups: list[dict[str, str]], guides: list[str]) -> list[Difference]:
    def position(side: int, column: int) -> int | None:
        row = groups[side][guides[side]]
        return None if row[column] == "-" else column + 1 - row.count("-", 0, column)

    def having(side: int, column: int, residue: str) -> list[str]:
        return sorted(accession for accession, row in groups[side].items() if row[column] == residue)

    first, second = (coded_rows(list(group.values())) for group in groups)
    return [
        Difference(
            (position(0, column), position(1, column)),
            residues,
            shares,
            (having(0, column, residues[1]), having(1, column, residues[0])),
            strength,
        )
        for column, residues, shares, strength in telling_columns(first, second, one_sided=True)
    ]
