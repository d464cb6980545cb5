"""Loads the quick evidence of findings, with a fixed number of queries for each batch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from protclust.errors import ProtclustError
from protclust.evidence.cross_tables import NameCounts, species_table, taxonomic_spread
from protclust.evidence.lengths import diagrams, groups
from protclust.evidence.model import Entry, Evidence, Finding, Neighbour, PastDecision, Span
from protclust.evidence.names import compare_names
from protclust.evidence.reasons import reasons
from protclust.explore.links import uniprot_url
from protclust.steps import sql
from protclust.store import Database

BATCH = 200

Row = dict[str, Any]


def load(database: Database, finding_id: str) -> Evidence:
    """The evidence of one finding."""
    return next(load_many(database, [finding_id]))


def load_many(database: Database, finding_ids: Iterable[str]) -> Iterator[Evidence]:
    """The evidence of each finding, in the given order."""
    remaining = iter(finding_ids)
    while batch := list(islice(remaining, BATCH)):
        yield from _load_batch(database, batch)


def _load_batch(database: Database, ids: list[str]) -> Iterator[Evidence]:
    with database.reading():
        findings, roles, neighbours, history = (
            _by_finding(database.query(sql(f"evidence/{name}"), {"ids": ids}))
            for name in ("findings", "roles", "neighbours", "history")
        )
        proteins = _proteins(database, {row["accession"] for id_ in ids for row in roles[id_] + neighbours[id_]})
        counts = NameCounts(database, [proteins[row["accession"]] for id_ in ids for row in roles[id_]])

    for finding_id in ids:
        if not findings[finding_id]:
            raise ProtclustError(f"There is no finding {finding_id} in {database.path}.")
        head = dict(findings[finding_id][0])
        left_out = set(head.pop("excluded"))
        finding = Finding(finding_id=finding_id, **head)
        entries = [_entry(row, proteins[row["accession"]], left_out) for row in roles[finding_id]]
        near = [_neighbour(row, proteins[row["accession"]]) for row in neighbours[finding_id]]
        kept = [entry for entry in entries if not entry.left_out]
        yield Evidence(
            finding=finding,
            entries=entries,
            neighbours=near,
            groups=groups(kept),
            names=compare_names(finding, kept),
            name_by_family=counts.table(kept),
            diagrams=diagrams(kept, near),
            species=species_table(kept) if finding.kind == "complex" else None,
            spread=taxonomic_spread(kept) if finding.kind in ("displacement", "taxon_form") else None,
            history=[PastDecision(**row) for row in history[finding_id]],
        )


def _by_finding(rows: list[Row]) -> defaultdict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.pop("finding_id")].append(row)
    return grouped


def _proteins(database: Database, accessions: set[str]) -> dict[str, Row]:
    entries = database.query(sql("evidence/entries"), {"accessions": list(accessions)})
    sequences = database.query(sql("evidence/sequences"), {"seq_ids": [entry["seq_id"] for entry in entries]})
    by_id = {row["seq_id"]: row for row in sequences}
    return {entry["accession"]: entry | by_id[entry["seq_id"]] for entry in entries}


def _domains(protein: Row) -> list[Span]:
    placed = (domain for domain in protein["domains"] if domain["first"] and domain["last"])
    spans = (Span(domain["name"] or domain["id"], domain["first"], domain["last"]) for domain in placed)
    return sorted(spans, key=lambda span: span.first)


_COPIED = (
    *("accession", "entry_name", "name", "description", "ec_numbers", "organism", "lineage", "reviewed"),
    *("is_fragment", "length", "family", "family_name", "pfam", "species"),
)


def _entry(role: Row, protein: Row, left_out: set[str]) -> Entry:
    return Entry(
        role=role["role"],
        group=role["group_label"],
        left_out=protein["accession"] in left_out,
        domains=_domains(protein),
        reasons=reasons(protein),
        url=uniprot_url(protein["accession"]),
        **{field: protein[field] for field in _COPIED},
    )


def _neighbour(hit: Row, protein: Row) -> Neighbour:
    return Neighbour(
        name=protein["name"], organism=protein["organism"], length=protein["length"], domains=_domains(protein), **hit
    )
