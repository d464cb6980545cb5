"""Recognises the reversed or shuffled sequences that proteomics adds to a FASTA file."""

import re

from protclust.accessions import UNIPROT

_MARKED = re.compile(r"(?i)[#_]*(decoy|reversed?|rev|random|rnd|shuffled?|xxx)[#_:|-]+(.+)|(.+)[_-](decoy|reversed)")
_PUBLIC_ID = re.compile(rf"\w+\||[A-Z]{{2}}_\d+\.\d|ENS[A-Z]*P\d|{UNIPROT}$")


def is_marked_as_decoy(accession: str) -> bool:
    return _MARKED.fullmatch(accession) is not None


def copied_from(marked: str) -> str | None:
    """The accession that the input must have, for this one to be a decoy. None if the mark leaves no doubt.

    REV_HV1H2 is a protein and XXX_0001 a locus tag, so a short mark must come before another's identifier.
    """
    parts = _MARKED.fullmatch(marked)
    is_doubtful = parts and parts[1] and len(parts[1]) <= len("rev") and not _PUBLIC_ID.match(parts[2])
    return parts[2] if parts and is_doubtful else None
