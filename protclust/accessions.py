"""What the form of an accession tells."""

UNIPROT = r"(?:[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9](?:[A-Z][A-Z0-9]{2}[0-9]){1,2})"  # UniProt's own pattern


def public(accession: str) -> str:
    """An accession as others know it. The reference's copy of an input entry has a suffix."""
    return accession.removesuffix("@reference")
