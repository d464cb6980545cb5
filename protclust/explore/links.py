"""Addresses of outside pages. Nothing here uses the network."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from protclust.accessions import UNIPROT, public
from protclust.explore.models import Link, Place

_UNIPROT = re.compile(rf"{UNIPROT}(?:-[0-9]+)?")  # with an optional isoform number


def uniprot_url(accession: str) -> str | None:
    """The entry's page, if the accession has UniProt's form."""
    known = _UNIPROT.fullmatch(public(accession))
    return f"https://www.uniprot.org/uniprotkb/{known[0]}/entry" if known else None


def entry_links(accession: str, pdb_ids: Iterable[str] = ()) -> list[Link]:
    links = [Link(f"PDB {pdb_id}", f"https://www.rcsb.org/structure/{quote(pdb_id, safe='')}") for pdb_id in pdb_ids]
    if url := uniprot_url(accession):
        canonical = public(accession).partition("-")[0]
        links[:0] = [
            Link("UniProt", url),
            Link("InterPro", f"https://www.ebi.ac.uk/interpro/protein/UniProt/{canonical}/"),
            Link("AlphaFold", f"https://alphafold.ebi.ac.uk/entry/{canonical}"),
        ]
    return links


def group_links(group: Place) -> list[Link]:
    identifier = quote(group.id, safe="")
    if group.kind == "domain":
        return [Link("InterPro", f"https://www.ebi.ac.uk/interpro/entry/pfam/{identifier}/")]
    if group.kind == "ec":
        return [Link("ENZYME", f"https://enzyme.expasy.org/EC/{identifier}")]
    if group.kind == "species":
        return [Link("Taxonomy", f"https://www.uniprot.org/taxonomy?query={identifier}")]
    return []
