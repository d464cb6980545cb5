"""Checks the entries of one file, whatever its format, and puts their sequences into one spelling."""

import re
from collections.abc import Iterator

from protclust.accessions import UNIPROT
from protclust.read.entry import Entry
from protclust.read.limits import MAX_DESCRIPTION, MAX_RESIDUES
from protclust.read.source import Source, shown

_NOT_SEQUENCE = re.compile(r"[^A-Za-z*.\-\s]")
_GAP = re.compile(r"[.-]")
_UNIPROT_ISOFORM = re.compile(rf"{UNIPROT}-(?!1$)\d+")
_SHORTEST_TELLING = 15  # a shorter peptide may well consist of A, C, G and T
_ENOUGH_TO_JUDGE = 50


def checked(source: Source, entries: Iterator[Entry], nucleotides: bool) -> Iterator[Entry]:
    kept, suspects = 0, 0
    first_suspect = None
    for entry in entries:
        _check_labels(source, entry)
        sequence = entry.sequence
        if not (sequence.isascii() and sequence.encode().isalpha()):
            sequence = _letters(source, entry)
        entry.sequence = sequence = sequence.upper()
        if not sequence:
            source.remark("left out for having no sequence", entry.accession)
            continue
        kept += 1
        entry.is_isoform = entry.is_isoform or bool(_UNIPROT_ISOFORM.fullmatch(entry.accession))
        if not (entry.names.name or nucleotides):
            source.remark("no protein name found for", entry.accession)
        if not is_nucleotide(sequence):
            _check_length(source, entry)
        elif not nucleotides:
            suspects += 1
            first_suspect = first_suspect or entry
            source.remark("read as protein, though it looks like DNA or RNA", entry.accession)
            if len(sequence) > MAX_RESIDUES or (suspects >= _ENOUGH_TO_JUDGE and suspects > kept / 2):
                raise _nucleotide_error(source, entry)
        yield entry
    if first_suspect and suspects > kept / 2:
        raise _nucleotide_error(source, first_suspect)
    if not kept:
        raise source.error(None, "the file holds no protein sequences.")


def is_nucleotide(sequence: str) -> bool:
    """Whether an upper-case sequence is DNA or RNA: no letter that only proteins use, and nine tenths plain bases."""
    if "L" in sequence or len(sequence) < _SHORTEST_TELLING or any(letter in sequence for letter in "EFIPQ"):
        return False
    return sum(map(sequence.count, "ACGTUN")) >= 0.9 * len(sequence)


def _nucleotide_error(source: Source, entry: Entry) -> Exception:
    return source.error(entry.line, f"{entry.accession} is DNA or RNA. Give protein sequences, such as a .faa file.")


def _check_labels(source: Source, entry: Entry) -> None:
    accession = entry.accession
    if not accession or " " in accession or not accession.isprintable() or len(accession) > 1000:
        raise source.error(entry.line, f"{shown(accession)} cannot be an accession: it must be one word.")
    if len(entry.names.description or "") > MAX_DESCRIPTION:
        raise source.error(entry.line, f"the description is longer than the limit of {MAX_DESCRIPTION:,} characters.")


def _check_length(source: Source, entry: Entry) -> None:
    length = len(entry.sequence)
    if length > MAX_RESIDUES:
        problem = f"more than the limit of {MAX_RESIDUES:,}. Remove this entry."
    elif entry.stated_length not in (None, length):
        problem = f"but its stated length is {entry.stated_length:,}. The sequence was cut short or edited."
    else:
        return
    raise source.error(entry.line, f"{entry.accession} has {length:,} residues, {problem}")


def _letters(source: Source, entry: Entry) -> str:
    source.refuse_stream_error(entry.line, entry.sequence)
    if stray := _NOT_SEQUENCE.search(entry.sequence):
        context = entry.sequence[stray.start() : stray.start() + 20].split("\n")[0]
        raise source.error(
            entry.line, f"the sequence of {entry.accession} holds {stray[0]!r}, which is no residue: {shown(context)}."
        )
    sequence, gaps = _GAP.subn("", "".join(entry.sequence.split()))
    if gaps:
        source.remark("gaps ('-' or '.') removed from", entry.accession)
    sequence = sequence.rstrip("*")
    if "*" in sequence:
        source.remark("stops ('*') within the sequence read as X", entry.accession)
    return sequence.replace("*", "X")
