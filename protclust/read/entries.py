"""Reads any number of files into batches of entries, one for each accession."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zlib import crc32

import pyarrow as pa

from protclust.errors import ProtclustError
from protclust.progress import SILENT, Progress
from protclust.read.checks import checked
from protclust.read.companions import Companions
from protclust.read.entry import ENTRY_SCHEMA, Entry, to_batch
from protclust.read.formats import files_in_format, parse
from protclust.read.isoforms import Isoforms
from protclust.read.sightings import Sightings
from protclust.read.source import open_source
from protclust.read.supplements import domains_from, flagging, lineages_from

BATCH_SIZE = 4096


def read_entries(
    paths: Iterable[Path | str],
    progress: Progress = SILENT,
    taxonomy: Path | None = None,
    domains: Path | None = None,
    *,
    nucleotides: bool = False,
) -> Iterator[pa.RecordBatch]:
    """The entries in `paths` ("-" is standard input), in batches of `ENTRY_SCHEMA`.

    Every file is read and checked before the first batch is yielded. An NCBI `taxonomy` dump supplies missing
    lineages, and a table of `domains` supplies domains. DNA and RNA are refused unless `nucleotides` is set.
    """
    sightings, isoforms = Sightings(), Isoforms()
    entries = _entries(list(paths), progress, nucleotides)
    # Which copy of a repeated entry is best is known only at the end, so batches wait on disk, not in memory.
    with TemporaryFile() as spool:
        with pa.ipc.new_stream(spool, ENTRY_SCHEMA) as writer:
            while chunk := list(islice(entries, BATCH_SIZE)):
                writer.write_batch(to_batch([entry for _, entry in chunk]))
                sightings.add(chunk)
                for file, entry in chunk:
                    isoforms.add(file, entry)
        repeated = sightings.repeated(progress)
        supplements = [flagging("is_isoform", isoforms.minor()), flagging("is_decoy", sightings.decoys(progress))]
        if taxonomy:
            supplements.append(lineages_from(Path(taxonomy), _spooled(spool), progress))
        if domains:
            supplements.append(domains_from(domains, sightings.accessions.to_pylist(), progress))
        del sightings
        pa.default_memory_pool().release_unused()  # the search needs it next
        for batch in _without_repeats(_spooled(spool), repeated) if repeated else _spooled(spool):
            for supplement in supplements:
                batch = supplement(batch)
            yield batch


def _spooled(spool: IO[bytes]) -> Iterator[pa.RecordBatch]:
    spool.seek(0)
    yield from pa.ipc.open_stream(spool)


def _entries(paths: list[Path | str], progress: Progress, nucleotides: bool) -> Iterator[tuple[str, Entry]]:
    """Each entry, with the name of its file."""
    if not paths:
        raise ProtclustError("Give at least one input file.")
    has_gff = len(paths) > 1 and files_in_format(paths, "GFF3")
    companions = Companions(files_in_format(paths, "FASTA") if has_gff else ())
    for path in sorted(paths, key=lambda path: Path(path) in companions.taken):  # a GFF3 file has first pick
        if (lent := companions.lent(Path(path))) is None:
            continue
        with open_source(path, progress) as source:
            entries = parse(source, companions)
            for entry in checked(source, (entry for entry in entries if entry.accession not in lent), nucleotides):
                yield source.name, entry


def _without_repeats(batches: Iterable[pa.RecordBatch], repeated: set[str]) -> Iterator[pa.RecordBatch]:
    """Keeps the fullest copy of each repeated entry, whatever the order of the copies."""
    copies: list[pa.RecordBatch] = []
    best: dict[str, tuple[tuple[int, int, int], int]] = {}
    position = 0
    for batch in batches:
        is_repeated = [accession in repeated for accession in batch["accession"].to_pylist()]
        yield batch.filter([not flag for flag in is_repeated])
        copies.append(batch.filter(is_repeated))
        for row in copies[-1].to_pylist():
            candidate = (_fullness(row), position)
            best[row["accession"]] = max(best.get(row["accession"], candidate), candidate)
            position += 1
    yield from pa.Table.from_batches(copies).take([position for _, position in best.values()]).to_batches(BATCH_SIZE)


def _fullness(row: dict[str, Any]) -> tuple[int, int, int]:
    text = repr(row).encode()
    return sum(map(bool, row.values())), len(text), crc32(text)
