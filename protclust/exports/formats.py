"""The text formats that other tools read."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from duckdb import DuckDBPyConnection

from protclust.choices import MAX_ROWS, Export, Level
from protclust.errors import ProtclustError
from protclust.explore.alignments import kept_rows
from protclust.explore.linkage import linkage_tree
from protclust.explore.lookup import Where, as_place, locate_group
from protclust.exports.graphml import NODE_FIELDS, graphml
from protclust.phylogeny.newick import named_newick, newick
from protclust.progress import SILENT, Progress
from protclust.settings import available_cores
from protclust.steps import sql
from protclust.store import Database, Row
from protclust.text import printable

_LINE = 60


def export_text(
    database: Database,
    what: Export,
    group: Where | None = None,
    level: Level | None = None,
    limit: int = MAX_ROWS,
    progress: Progress = SILENT,
) -> Iterator[str]:
    """The export in pieces: of `group` or else of everything, by the groups of `level`, aligning `limit` of each."""
    # Even a file is soon read in a terminal, and no format has a use for control characters.
    return map(printable, _pieces(database, what, group, level, limit, progress))


def _pieces(
    database: Database, what: Export, group: Where | None, level: Level | None, limit: int, progress: Progress
) -> Iterator[str]:
    place = locate_group(database, group) if group else None
    if level and what in ("sequences", "alignment", "linkage-tree", "graphml"):
        raise ProtclustError(f"The export of {what} has no levels.")
    match what:
        case "sequences" | "representatives":  # with UniProt's tags, so that other programs and `build` find the name
            query = (
                "SELECT exported.accession, name, if(is_fragment, '(Fragment)', ''), 'OS=' || organism,"
                " 'OX=' || taxon_id, 'FA=' || family, sequence FROM exported JOIN sequences USING (seq_id)"
                f" WHERE {what == 'sequences'} OR exported.accession = leader ORDER BY 1"
            )
            with _scope(database, place, level) as connection:
                yield from (_fasta(sequence, *header) for *header, sequence in _rows(connection, query))
        case "clusters":
            query = "SELECT leader, accession FROM exported ORDER BY leader, accession != leader, accession"
            with _scope(database, place, level or "family") as connection:
                yield from (f"{leader}\t{accession}\n" for leader, accession in _rows(connection, query))
        case "graphml":
            fields = ", ".join(NODE_FIELDS).replace("protein_name", "name")
            with _scope(database, place, None) as connection:
                nodes = _rows(
                    connection,
                    f"SELECT accession, {fields} FROM exported LEFT JOIN verdicts USING (accession) ORDER BY 1",
                )
                yield from graphml(nodes, _rows(connection, sql("exports/edges")))
        case "linkage-tree":
            yield newick(linkage_tree(database, as_place(place) if place else None, math.inf).root) + "\n"
        case "alignment" if place is None:
            raise ProtclustError("Aligned FASTA holds one alignment. Name a group, or export stockholm.")
        case "alignment" | "stockholm" | "consensus" | "tree":
            for owner, kept in _aligned(database, place, level, limit, progress):
                yield from _ALIGNED_FORMATS[what](owner, kept)
        case "network" | "logo":
            raise ProtclustError(f"A {what} is a picture: give -o FILE.svg, FILE.png or FILE.pdf.")
        case "parquet":
            raise ProtclustError("Parquet files need a folder to go in: give -o FOLDER.")


@contextmanager
def _scope(database: Database, place: Row | None, level: Level | None) -> Iterator[DuckDBPyConnection]:
    with database.reading() as connection:
        connection.execute(sql("exports/exported"), {"place_no": place and place["place_no"], "level": level})
        yield connection


def _rows(connection: DuckDBPyConnection, query: str) -> Iterator[tuple[Any, ...]]:
    connection.execute(query)
    while rows := connection.fetchmany(10_000):
        yield from rows


def _aligned(
    database: Database, place: Row | None, level: Level | None, limit: int, progress: Progress
) -> Iterator[tuple[Row, Row]]:
    if place and not level:
        groups = [place]
    else:
        params = {"place_no": place and place["place_no"], "kind": level or "family"}
        groups = database.query(sql("exports/groups_within"), params)
    progress.start("Aligning", sum(min(group["size"], limit) for group in groups))
    sampled = 0
    for group, kept in zip(groups, kept_rows(database, groups, limit, available_cores()), strict=True):
        sampled += len(kept["rows"]) < group["size"]
        progress.advance(min(group["size"], limit))
        yield group, kept
    if sampled:
        which = groups[0]["id"] if len(groups) == 1 else f"{sampled:,} of the {len(groups):,} groups"
        progress.note(f"For {which}, a sample of at most {limit:,} entries was aligned. A higher --limit takes more.")


def _one_line(*words: str | None) -> str:
    return " ".join(" ".join(filter(None, words)).split())


def _label(group: Row) -> str:
    return "_".join(group["id"].split())  # a species' name has spaces


def _fasta(sequence: str, *header: str | None) -> str:
    lines = (sequence[start : start + _LINE] for start in range(0, len(sequence), _LINE))
    return "\n".join([f">{_one_line(*header)}", *lines, ""])


def _stockholm(group: Row, kept: Row) -> Iterator[str]:
    yield f"# STOCKHOLM 1.0\n#=GF ID {_label(group)}\n#=GF DE {_one_line(group['name']) or _label(group)}\n"
    yield f"#=GF CC {len(kept['rows'])} of {group['size']} entries\n"
    width = max(map(len, kept["accessions"]))
    yield from (
        f"{accession:<{width}} {row}\n" for accession, row in zip(kept["accessions"], kept["rows"], strict=True)
    )
    yield "//\n"


_ALIGNED_FORMATS = {
    "alignment": lambda _, kept: map(_fasta, kept["rows"], kept["accessions"]),
    "stockholm": _stockholm,
    "consensus": lambda group, kept: [_fasta(kept["consensus"].replace("-", ""), _label(group), group["name"])],
    "tree": lambda group, kept: [named_newick(kept["newick"], group["id"]) + "\n"],
}
