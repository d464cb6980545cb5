"""Recognises the reversed or shuffled sequences that proteomics adds to a FASTA file."""

import re
from collections.abc import Container

from protclust.accessions import UNIPROT

_MARKED = re.compile(r"(?i)[#_]*(decoy|reversed?|rev|random|rnd|shuffled?|xxx)[#_:|-]+(.+)|(.+)[_-](decoy|reversed)")
_PUBLIC_ID = re.compile(rf"\w+\||[A-Z]{{2}}_\d+\.\d|ENS[A-Z]*P\d|{UNIPROT}$")


def is_decoy(accession: str, others: Container[str]) -> bool:
    """REV_HV1H2 is a protein and XXX_0001 a locus tag, so a short mark must come before another's identifier."""
    marked = _MARKED.fullmatch(accession)
    if not marked:
        return False
    mark, target = marked[1] or marked[4], marked[2] or marked[3]
    return len(mark) > len("rev") or target in others or bool(_PUBLIC_ID.match(target))
