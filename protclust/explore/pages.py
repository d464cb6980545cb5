"""The page of an entry or of a group."""

from collections.abc import Sequence

from protclust.explore.links import entry_links, group_links
from protclust.explore.lookup import KINDS, Where, as_place, locate, locate_group
from protclust.explore.models import (
    Architecture,
    Cut,
    Domain,
    EntryPage,
    Gene,
    GroupPage,
    Member,
    Overlap,
    SpeciesTable,
)
from protclust.steps import sql
from protclust.store import Database, Row

LISTED = 12  # names, architectures, and overlapping groups of each kind
PAGE_SIZE = 500
SPECIES_COLUMNS = 40  # more than a complex has subunits; a vague name can have a sub-cluster for each entry


def page(database: Database, where: Where) -> EntryPage | GroupPage:
    with database.snapshot():
        place = locate(database, where)
        return _entry_page(database, place) if place["kind"] == "entry" else _group_page(database, place)


def entry_page(database: Database, accession: Where) -> EntryPage:
    with database.snapshot():
        return _entry_page(database, locate(database, accession, "entry"))


def group_page(database: Database, group: Where) -> GroupPage:
    with database.snapshot():
        return _group_page(database, locate_group(database, group))


def members(database: Database, group: Where, limit: int = PAGE_SIZE, offset: int = 0) -> list[Member]:
    """The group's entries in order of accession."""
    with database.snapshot():
        return _members(database, locate_group(database, group), limit, offset)


def members_called(database: Database, accessions: Sequence[str]) -> list[Member]:
    return [Member(**row) for row in database.query(sql("explore/members"), {"accessions": list(accessions)})]


def genes_around(database: Database, accessions: Sequence[str]) -> dict[str, list[Gene]]:
    """For each entry that has neighbouring genes, those and itself in order along the contig."""
    rows = database.query(sql("explore/genes_around"), {"accessions": list(accessions)})
    return {row["accession"]: [Gene(*gene) for gene in row["genes"]] for row in rows}


def cuts(database: Database, superfamily: Where) -> list[Cut]:
    """Where the superfamily was cut into families, the heaviest cut first."""
    query = "SELECT * EXCLUDE (superfamily) FROM family_cuts WHERE superfamily = ? ORDER BY weight DESC, 1, 2"
    with database.snapshot():
        return [Cut(**row) for row in database.query(query, [locate(database, superfamily, "superfamily")["id"]])]


def species_table(database: Database, cluster: Where) -> SpeciesTable:
    """Which species has which of a CLAN cluster's largest sub-clusters. An empty cell may be a missing subunit."""
    with database.snapshot():
        identifier = locate(database, cluster, "cluster")["id"]
        cells = database.query("FROM species_by_subcluster(?)", [identifier])
        columns = database.query(
            "SELECT *, count(*) OVER () AS total FROM places WHERE kind = 'subcluster' AND starts_with(id, ?)"
            " ORDER BY size DESC, strlen(id), id LIMIT ?",
            [f"{identifier}.", SPECIES_COLUMNS],
        )
    by_species: dict[str, dict[str, list[str]]] = {}
    for cell in cells:
        by_species.setdefault(cell["species"], {})[cell["clan_subcluster"]] = cell["accessions"]
    rows = [(species, [found.get(column["id"], []) for column in columns]) for species, found in by_species.items()]
    return SpeciesTable([as_place(column) for column in columns], rows, columns[0]["total"])


def _entry_page(database: Database, place: Row) -> EntryPage:
    (details,) = database.query(sql("explore/entry"), {"accession": place["id"]})
    return EntryPage(
        entry=members_called(database, [place["id"]])[0],
        domains=[Domain(**domain) for domain in details.pop("domains")],
        groups=[overlap.place for overlap in _overlaps(database, place, PAGE_SIZE)],
        links=entry_links(place["id"], details.pop("pdb_ids")),
        neighbours=genes_around(database, [place["id"]]).get(place["id"], []),
        **details,
    )


def _group_page(database: Database, place: Row) -> GroupPage:
    (summary,) = database.query(sql("explore/summary"), {"place_no": place["place_no"], "limit": LISTED})
    return GroupPage(
        group=as_place(place),
        architectures=[Architecture(*architecture) for architecture in summary.pop("architectures")],
        related=_overlaps(database, place, LISTED),
        members=_members(database, place, PAGE_SIZE, 0),
        links=group_links(as_place(place)),
        **summary,
    )


def _members(database: Database, place: Row, limit: int, offset: int) -> list[Member]:
    rows = database.query(sql("explore/member_ids"), {"place_no": place["place_no"], "limit": limit, "offset": offset})
    return members_called(database, [row["id"] for row in rows])


def _overlaps(database: Database, place: Row, limit: int) -> list[Overlap]:
    rows = database.query(sql("explore/overlaps"), {"place_no": place["place_no"], "limit": limit, "kinds": KINDS})
    return [Overlap(as_place(row), row["shared"]) for row in rows]
