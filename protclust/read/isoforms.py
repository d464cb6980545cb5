"""Tells the minor isoforms of a gene from its main one."""

from collections import defaultdict

import pyarrow as pa

from protclust.read.entry import Entry, Locus


class Isoforms:
    """Which is the main isoform is known only once all are read: the longest that is not declared minor."""

    def __init__(self) -> None:
        self._genes: dict[tuple, list[tuple[bool, int, str, Locus]]] = defaultdict(list)

    def add(self, file: str, entry: Entry) -> None:
        if (locus := entry.locus) and locus.gene_id:
            rank = (entry.is_isoform, -len(entry.sequence), entry.accession, locus)
            self._genes[file, locus.contig, locus.gene_id].append(rank)

    def minor(self) -> pa.Array:
        accessions = []
        for isoforms in self._genes.values():
            *_, main, main_locus = min(isoforms, key=lambda isoform: isoform[:3])
            accessions += [name for *_, name, locus in isoforms if name != main and _overlap(locus, main_locus)]
        return pa.array(accessions, pa.string())


def _overlap(one: Locus, other: Locus) -> bool:
    """Copies of a gene in different places share its symbol, and are no isoforms."""
    return not (one.first and one.last and other.first and other.last) or (
        one.first <= other.last and other.first <= one.last
    )
