"""Supplies missing lineages and taxon ids from an NCBI taxonomy dump."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from protclust.errors import InputError

Organism = tuple[int | None, str | None]  # a taxon id and a name

_ROOT = 1
_DEEPEST = 200
# Fields are separated by "\t|\t", so with tabs as delimiters field n is column 2n.
_COLUMNS = {
    "nodes.dmp": {"f0": pa.int32(), "f2": pa.int32(), "f20": pa.int8()},  # taxon, parent, hidden in GenBank
    "names.dmp": {"f0": pa.int32(), "f2": pa.string(), "f6": pa.string()},  # taxon, name, class of name
    "merged.dmp": {"f0": pa.int32(), "f2": pa.int32()},  # old taxon, new taxon
}


class Taxonomy:
    """A folder with nodes.dmp and names.dmp, or taxdump.tar.gz itself."""

    def __init__(self, path: Path) -> None:
        try:
            tables = {name: _read_dump(file, name) for name, file in _dump_files(path)}
            nodes, names = tables["nodes.dmp"], tables["names.dmp"]
        except (KeyError, OSError, EOFError, tarfile.TarError, pa.ArrowException) as error:
            problem = "expected NCBI's taxdump.tar.gz, whole, or a folder with its nodes.dmp and names.dmp."
            raise InputError(path, None, problem) from error
        self._nodes = nodes
        self._names = names.filter(pc.equal(names["f6"], "scientific name"))
        self._merged = tables.get("merged.dmp")

    def complete(self, taxa: set[Organism]) -> dict[Organism, tuple[int | None, list[str]]]:
        """The taxon id and the lineage for each pair of taxon id and organism."""
        by_name = self._ids_of({organism for taxon, organism in taxa if organism and taxon is None})
        ids = {key: key[0] or by_name.get(key[1] or "") for key in taxa}
        wanted = set(filter(None, ids.values()))
        current = dict(_rows(self._merged, wanted)) if self._merged else {}
        nodes: dict[int, tuple[int, int]] = {}
        level = {current.get(taxon, taxon) for taxon in wanted}
        while found := {taxon: (parent, hidden) for taxon, parent, hidden in _rows(self._nodes, level)}:
            nodes |= found
            level = {parent for parent, _ in found.values()} - nodes.keys()
        names = {taxon: name for taxon, name, _ in _rows(self._names, set(nodes))}

        def lineage(taxon: int) -> list[str]:
            # As in UniProt: the taxa that GenBank shows, without the organism itself unless nothing else is left.
            path: list[int] = []
            while taxon in nodes and taxon != _ROOT and len(path) < _DEEPEST:
                path.append(taxon)
                taxon = nodes[taxon][0]
            shown = [
                [names[node] for node in part if node in names and not nodes[node][1]] for part in (path[1:], path)
            ]
            return (shown[0] or shown[1])[::-1]

        return {key: (taxon, lineage(current.get(taxon, taxon)) if taxon else []) for key, taxon in ids.items()}

    def _ids_of(self, organisms: set[str]) -> dict[str, int | None]:
        """Names that two taxa share, such as Bacillus, get no id."""
        spellings = {organism: (organism, organism.partition(" (")[0]) for organism in organisms}
        ids: dict[str, int | None] = {}
        wanted = pa.array([name for pair in spellings.values() for name in pair], pa.string())
        for row in self._names.filter(pc.is_in(self._names["f2"], wanted)).to_pylist():
            ids[row["f2"]] = None if row["f2"] in ids else row["f0"]
        return {organism: ids.get(whole) or ids.get(short) for organism, (whole, short) in spellings.items()}


def _rows(table: pa.Table, taxa: set[int]) -> Iterator[tuple]:
    found = table.filter(pc.is_in(table["f0"], pa.array(taxa, pa.int32())))
    return zip(*(column.to_pylist() for column in found.columns), strict=True)


def _dump_files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    folder = path.parent if path.name in _COLUMNS else path
    if folder.is_dir():
        for name in _COLUMNS:
            if (folder / name).exists():
                with (folder / name).open("rb") as file:
                    yield name, file
        return
    with tarfile.open(path) as archive:
        for member in archive:
            if (name := Path(member.name).name) in _COLUMNS and (packed := archive.extractfile(member)):
                yield name, packed


def _read_dump(file: IO[bytes], name: str) -> pa.Table:
    return pyarrow.csv.read_csv(
        file,
        pyarrow.csv.ReadOptions(autogenerate_column_names=True, use_threads=False),
        pyarrow.csv.ParseOptions(delimiter="\t", quote_char=False),
        pyarrow.csv.ConvertOptions(include_columns=list(_COLUMNS[name]), column_types=_COLUMNS[name]),
    )
