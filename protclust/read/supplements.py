"""Adds to the entries what other entries or files tell of them: flags, lineages and domains."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from protclust.progress import Progress
from protclust.read.domain_table import read_domains
from protclust.read.identifiers import Resolver
from protclust.read.taxonomy import Taxonomy

Supplement = Callable[[pa.RecordBatch], pa.RecordBatch]


def flagging(column: str, accessions: pa.Array) -> Supplement:
    """Sets a flag of these entries."""

    def supplement(batch: pa.RecordBatch) -> pa.RecordBatch:
        flags = pc.or_(batch[column], pc.is_in(batch["accession"], accessions))
        return batch.set_column(batch.schema.get_field_index(column), column, flags)

    return supplement


def lineages_from(path: Path, batches: Iterable[pa.RecordBatch], progress: Progress) -> Supplement:
    """Fills in the lineages, and the taxon ids, that entries lack."""
    progress.start("Reading the taxonomy")
    lacking = {
        (taxon, organism)
        for batch in batches
        for taxon, organism, lineage in _rows(batch, "taxon_id", "organism", "lineage")
        if not lineage and (taxon or organism)
    }
    found = Taxonomy(path).complete(lacking)
    if unknown := sorted(organism or str(taxon) for (taxon, organism), (_, lineage) in found.items() if not lineage):
        progress.note(f"{path} has no lineage for {len(unknown):,} of the organisms, such as {unknown[0]}.")

    def supplement(batch: pa.RecordBatch) -> pa.RecordBatch:
        rows: list[tuple[int | None, list[str]]] = [
            (taxon, lineage) if lineage else found.get((taxon, organism), (taxon, []))
            for taxon, organism, lineage in _rows(batch, "taxon_id", "organism", "lineage")
        ]
        return _with_columns(batch, taxon_id=[row[0] for row in rows], lineage=[row[1] for row in rows])

    return supplement


def domains_from(path: Path, accessions: Iterable[str], progress: Progress) -> Supplement:
    """Adds the table's domains, in place of the entry's own mentions of the same families."""
    table = read_domains(path, Resolver(accessions), progress)

    def supplement(batch: pa.RecordBatch) -> pa.RecordBatch:
        pfam, domains = [], []
        for accession, own_pfam, own_domains in _rows(batch, "accession", "pfam", "domains"):
            added = table.get(accession, [])
            families = [domain.id for domain in added]
            pfam.append(list(dict.fromkeys(own_pfam + families)))
            domains.append([domain._asdict() for domain in added] + [d for d in own_domains if d["id"] not in families])
        return _with_columns(batch, pfam=pfam, domains=domains)

    return supplement


def _rows(batch: pa.RecordBatch, *columns: str) -> Iterable[tuple]:
    return zip(*(batch[column].to_pylist() for column in columns), strict=True)


def _with_columns(batch: pa.RecordBatch, **columns: list) -> pa.RecordBatch:
    arrays = [pa.array(columns[f.name], f.type) if f.name in columns else batch[f.name] for f in batch.schema]
    return pa.RecordBatch.from_arrays(arrays, schema=batch.schema)
