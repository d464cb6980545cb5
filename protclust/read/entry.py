"""What every parser yields, and its Arrow form."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import pyarrow as pa

from protclust.read.names import NO_NAMES, Names

Evidence = tuple[str, str, str | None, str | None]  # topic, ECO code, source, the source's identifier


class Domain(NamedTuple):
    id: str
    name: str | None = None
    first: int | None = None
    last: int | None = None


@dataclass(slots=True)
class Entry:
    """One protein as a file gives it. What the format lacks stays None or empty."""

    line: int | None
    accession: str
    sequence: str
    names: Names = NO_NAMES
    is_fragment: bool = False
    stated_length: int | None = None
    secondary_accessions: Sequence[str] = ()
    entry_name: str | None = None
    gene_names: Sequence[str] = ()
    organism: str | None = None
    taxon_id: int | None = None
    lineage: Sequence[str] = ()
    reviewed: bool | None = None
    existence: int | None = None
    evidence: Sequence[Evidence] = ()
    cautions: Sequence[str] = ()
    pubmed_ids: Sequence[str] = ()
    pdb_ids: Sequence[str] = ()
    pfam: Sequence[str] = ()
    domains: Sequence[Domain] = ()
    curated_family: str | None = None


_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)
_EVIDENCE = pa.struct([("topic", _TEXT), ("code", _TEXT), ("source", _TEXT), ("source_id", _TEXT)])
_DOMAIN = pa.struct([("id", _TEXT), ("name", _TEXT), ("first", pa.int32()), ("last", pa.int32())])

ENTRY_SCHEMA = pa.schema(
    [
        ("accession", _TEXT),
        ("secondary_accessions", _TEXTS),
        ("entry_name", _TEXT),
        ("name", _TEXT),
        ("description", _TEXT),
        ("synonyms", _TEXTS),
        ("includes", _TEXTS),
        ("contains", _TEXTS),
        ("gene_names", _TEXTS),
        ("ec_numbers", _TEXTS),
        ("organism", _TEXT),
        ("taxon_id", pa.int32()),
        ("lineage", _TEXTS),
        ("reviewed", pa.bool_()),
        ("existence", pa.int8()),
        ("is_fragment", pa.bool_()),
        ("evidence", pa.list_(_EVIDENCE)),
        ("cautions", _TEXTS),
        ("pubmed_ids", _TEXTS),
        ("pdb_ids", _TEXTS),
        ("pfam", _TEXTS),
        ("domains", pa.list_(_DOMAIN)),
        ("curated_family", _TEXT),
        ("sequence", _TEXT),
    ]
)
_GETTERS = [attrgetter(f"names.{name}" if name in Names._fields else name) for name in ENTRY_SCHEMA.names]


def to_batch(entries: Sequence[Entry]) -> pa.RecordBatch:
    columns = [pa.array(list(map(get, entries)), field.type) for get, field in zip(_GETTERS, ENTRY_SCHEMA, strict=True)]
    return pa.RecordBatch.from_arrays(columns, schema=ENTRY_SCHEMA)
