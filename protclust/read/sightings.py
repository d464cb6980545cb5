"""What shows only once every file is read: accessions that are given twice, and decoys."""

from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from protclust.errors import InputError
from protclust.progress import Progress
from protclust.read.decoys import copied_from, is_marked_as_decoy
from protclust.read.entry import Entry
from protclust.read.source import Remarks

_SCHEMA = pa.schema({"accession": pa.string(), "digest": pa.int64(), "file": pa.int32(), "line": pa.int64()})


class Sightings:
    """They are held in Arrow, since Python would never give back the memory of so many small objects."""

    def __init__(self) -> None:
        self._batches: list[pa.RecordBatch] = []
        self._files: dict[str, int] = {}  # by number, as a name need not be UTF-8
        self._marked: list[tuple[str, str]] = []

    def add(self, entries: Sequence[tuple[str, Entry]]) -> None:
        """Each entry comes with the name of its file."""
        for file, _ in entries:
            self._files.setdefault(file, len(self._files))
        rows = [(entry.accession, hash(entry.sequence), self._files[file], entry.line) for file, entry in entries]
        self._batches.append(pa.record_batch(list(zip(*rows, strict=True)), _SCHEMA))
        self._marked += [(file, entry.accession) for file, entry in entries if is_marked_as_decoy(entry.accession)]

    @property
    def accessions(self) -> pa.ChunkedArray:
        return self._table["accession"]

    @property
    def _table(self) -> pa.Table:
        return pa.Table.from_batches(self._batches, _SCHEMA)

    def repeated(self, progress: Progress) -> set[str]:
        """The accessions that were given again. Refuses one that has two sequences."""
        counts = pc.value_counts(self.accessions)
        repeated = counts.filter(pc.greater(counts.field("counts"), 1)).field("values")
        files = list(self._files)
        firsts: dict[str, dict] = {}
        remarks: dict[str, Remarks] = defaultdict(Remarks)
        for row in self._table.filter(pc.is_in(self.accessions, repeated)).to_pylist():
            row["file"] = files[row["file"]]
            first = firsts.setdefault(accession := row["accession"], row)
            if first["digest"] != row["digest"]:
                place = f"{first['file']}:{first['line']}" if first["line"] else first["file"]
                problem = f"{accession} has another sequence in {place}. Remove or rename one of them."
                raise InputError(row["file"], row["line"], problem)
            if first is not row:
                remarks[row["file"]].add("given again with the same sequence, and the fullest copy kept", accession)
        for file, made in remarks.items():
            made.tell(file, progress)
        return set(firsts)

    def decoys(self, progress: Progress) -> pa.Array:
        originals = [copied_from(accession) for _, accession in self._marked]
        is_known = pc.is_in(pa.array(originals, pa.string()), self.accessions).to_pylist() if originals else []
        remarks: dict[str, Remarks] = defaultdict(Remarks)
        decoys = []
        for (file, accession), original, known in zip(self._marked, originals, is_known, strict=True):
            if original is None or known:
                decoys.append(accession)
                remarks[file].add("marked as decoys, on which nothing is reported", accession)
        for file, made in remarks.items():
            made.tell(file, progress)
        return pa.array(decoys, pa.string())
