"""Reads other programs' clusterings, and tables of labels, as a label for each accession."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from protclust.progress import Progress
from protclust.read.delimited import DELIMITERS, NumberedCells, split_rows
from protclust.read.identifiers import Resolver
from protclust.read.source import Source, open_source, shown

_CD_HIT_MEMBER = re.compile(r"\d+\s+\d+aa, >(.+?)\.\.\. .*")

Assignment = tuple[int, str, str]  # a line number, an identifier and its label


def read_clustering(path: Path | str, resolve: Resolver, progress: Progress) -> dict[str, str]:
    """MCL's output, a cluster TSV of MMseqs2 or DIAMOND, a CD-HIT .clstr file, or a table of accession and cluster."""
    with open_source(path, progress) as source:
        lines = _lines(source)
        first = next(lines)
        lines = chain([first], lines)
        if first[1].startswith(">Cluster "):
            found = _resolved(source, _cd_hit(source, lines), resolve)
        elif first[1].startswith(">"):
            raise source.error(first[0], "this is FASTA. Give CD-HIT's .clstr file, or MMseqs2's _cluster.tsv.")
        elif first[1].startswith(("(mcl", "# cline")):
            raise source.error(first[0], "this MCL matrix has numbers for names. Run mcl with --abc or -use-tab.")
        else:
            found = _resolved(source, _delimited(source, list(_rows(source, lines)), resolve), resolve)
    return found


def completed(found: dict[str, str], representatives: dict[str, str], name: str, progress: Progress) -> dict[str, str]:
    """A program that was run on `hits` never saw the redundant entries. As in SYSTERS, they are added back."""
    redundant = {accession for accession, representative in representatives.items() if accession != representative}
    if redundant and redundant.isdisjoint(found):
        progress.note(f"{name} has only representatives, so {len(redundant):,} redundant entries join theirs.")
        return {accession: found.get(leader, f"with {leader}") for accession, leader in representatives.items()}
    if missing := len(representatives) - len(found):
        progress.note(f"{name} leaves out {missing:,} of the entries. Each counts as a cluster of its own.")
    return found


def read_labels(path: Path | str, column: str | None, resolve: Resolver, progress: Progress) -> dict[str, str]:
    """The table's first column names entries. Labels are in `column`, or else in the only other one."""
    with open_source(path, progress) as source:
        rows = _rows(source, _lines(source))
        line, header = next(rows)
        if (column is None and len(header) != 2) or (column is not None and column not in header):
            known = ", ".join(map(shown, header[:30]))
            raise source.error(line, f"say which column holds the labels. The first row has: {known}.")
        index = 1 if column is None else header.index(column)
        body = chain([(line, header)], rows) if column is None and resolve(header[0]) else rows
        single = (item for item in _column(source, body, index) if item[2] and ";" not in item[2])
        return _resolved(source, single, resolve)


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    lines = ((number, line) for number, line in source.lines() if line.strip())
    if (first := next(lines, None)) is None:
        raise source.error(None, "the file is empty.")
    return chain([first], lines)


def _rows(source: Source, lines: Iterator[tuple[int, str]]) -> Iterator[NumberedCells]:
    first = next(lines)
    delimiter = next((delimiter for delimiter in DELIMITERS if delimiter in first[1]), "\t")
    for number, cells in split_rows(source, chain([first], lines), delimiter, first[1].count(delimiter) + 1):
        if any(cells):
            yield number, [cell.strip() for cell in cells]


def _column(source: Source, rows: Iterable[NumberedCells], index: int) -> Iterator[Assignment]:
    for number, cells in rows:
        if len(cells) <= index:
            raise source.error(number, f"expected at least {index + 1} columns, found {len(cells)}.")
        yield number, cells[0], cells[index]


def _cd_hit(source: Source, lines: Iterable[tuple[int, str]]) -> Iterator[Assignment]:
    cluster = ""
    for number, line in lines:
        if line.startswith(">Cluster "):
            cluster = str(number)
        elif member := _CD_HIT_MEMBER.fullmatch(line):
            yield number, member[1], cluster
        else:
            raise source.error(number, f"this is not a line of a CD-HIT .clstr file: {shown(line)}.")


def _delimited(source: Source, rows: list[NumberedCells], resolve: Resolver) -> Iterator[Assignment]:
    if all(len(cells) == 2 for _, cells in rows):
        body = rows if not rows or resolve(rows[0][1][0]) else rows[1:]
        if sum(resolve(second) is None for _, (_, second) in body) > len(body) / 2:
            return (item for item in _column(source, body, 1) if item[2])
        names = [name for _, cells in body for name in cells if name]
        if len(set(names)) < len(names):  # else these are MCL's clusters, which happen to be pairs
            if len({second for _, (_, second) in body}) < len({first for _, (first, _) in body}):
                return _column(source, body, 1)  # a table of each member and its representative
            return ((number, member, representative) for number, (representative, member) in body)
    return ((number, name, str(number)) for number, cells in rows for name in cells if name)


def _resolved(source: Source, assignments: Iterable[Assignment], resolve: Resolver) -> dict[str, str]:
    found: dict[str, str] = {}
    unknown = None
    for number, identifier, label in assignments:
        accession = resolve(identifier)
        if accession is None:
            unknown = unknown or (number, identifier)
            source.remark("left out for not being in the database", shown(identifier))
        elif found.setdefault(accession, label) != label:
            raise source.error(number, f"{accession} is already in another group. An entry can be in one only.")
    if not found and unknown:
        raise source.error(unknown[0], f"none of its identifiers, such as {shown(unknown[1])}, is in the database.")
    if not found:
        raise source.error(None, "it gives no entry exactly one label.")
    return found
