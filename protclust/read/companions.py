"""Finds the FASTA files that hold the sequences of a GFF3 file: among the other inputs, or beside it."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from protclust.choices import COMPRESSIONS
from protclust.read.checks import is_nucleotide
from protclust.read.headers import parse_header
from protclust.read.source import Source, open_source

# Takes an identifier, a sequence and whether its file is named like the GFF3 file. Tells whether it was wanted.
Offer = Callable[[str, str, bool], bool]

_SUFFIXES = (".faa", ".fna", ".fa", ".fasta", ".fsa", ".fas")


class Companions:
    """The FASTA files among the inputs, and which of their sequences GFF3 files have taken."""

    def __init__(self, given: Iterable[Path] = ()) -> None:
        self.taken: dict[Path, set[str]] = {path: set() for path in given}
        self.found: list[Path] = []  # beside a GFF3 file
        self._proteins: dict[Path, set[str]] = {}

    def lend(self, offer: Offer, source: Source, is_done: Callable[[], bool]) -> None:
        """Offers every given sequence, and then, while some are still wanted, those in files named like `source`."""
        beside = _named_like(Path(source.name))
        own = {path for path in self.taken if any(map(path.samefile, beside))}
        for path in sorted(self.taken, key=lambda path: path not in own):
            self.taken[path] |= self._offered(path, offer, path in own)
        for path in beside:
            if not is_done() and self._offered(path, offer, True):
                self.found.append(path)
                source.remark("sequences read from", str(path))

    def lenders(self) -> list[Path]:
        return [*(path for path, taken in self.taken.items() if taken), *self.found]

    def lent(self, path: Path) -> set[str] | None:
        """The accessions in an input that are entries already. None if it has nothing else to give."""
        taken = self.taken.get(path, set())
        return None if taken and taken >= self._proteins[path] else taken

    def _offered(self, path: Path, offer: Offer, is_own: bool) -> set[str]:
        taken, proteins = set(), set()
        with open_source(path) as source:
            for name, sequence in fasta_records(source.lines()):
                accession = parse_header(0, name, "").accession
                if offer(name, sequence, is_own):
                    taken.add(accession)
                if not is_contig(sequence):
                    proteins.add(accession)
        self._proteins[path] = proteins
        return taken


def is_contig(sequence: str) -> bool:
    return is_nucleotide(sequence[:1000].upper())


def fasta_records(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, str]]:
    """Identifiers and sequences. Unlike a protein, a chromosome may be of any length."""
    name = ""
    pieces: list[str] = []
    for _, text in lines:
        if text.startswith(">"):
            if name:
                yield name, "".join(pieces)
            name, pieces = "".join(text[1:].split()[:1]), []
        elif not text.startswith(("#", ";")):
            pieces += text.split()
    if name:
        yield name, "".join(pieces)


def _named_like(path: Path) -> list[Path]:
    """Proteins first, since they need no genetic code. NCBI pairs X_genomic.gff with X_protein.faa."""
    stem = Path(path.stem).stem if path.suffix in COMPRESSIONS else path.stem
    names = [re.sub("genomic$", "protein", stem) + ".faa", *(stem + suffix for suffix in _SUFFIXES)]
    paths = (path.with_name(name + packing) for name in dict.fromkeys(names) for packing in ("", *COMPRESSIONS))
    return [path for path in paths if path.is_file()]
