"""Copies a file line by line, and hands the lines of changed entries to the editor of its format."""

import io
import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from xopen import xopen

from protclust.choices import COMPRESSIONS
from protclust.correct import fasta, genbank, gff, table
from protclust.correct.changes import Change, changes_in
from protclust.correct.identity import as_checked, checked_inputs
from protclust.correct.lines import Editor, Lines
from protclust.errors import InputError, ProtclustError
from protclust.progress import SILENT, Progress
from protclust.read.checks import checked
from protclust.read.companions import Companions
from protclust.read.entry import Entry
from protclust.read.formats import files_in_format, format_of, parse
from protclust.read.source import open_source
from protclust.store import Database
from protclust.store.files import PathLike, writing_output
from protclust.text import some

_EDITORS: dict[str, Editor] = {
    "GenBank": genbank.edit_feature,
    "EMBL": genbank.edit_feature,
    "GFF3": gff.edit_feature,
    "FASTA": fasta.edit_header,
}


def apply(
    database: Database, input: PathLike, output: PathLike, *, above: float | None = None, progress: Progress = SILENT
) -> list[Change]:
    """Copy `input` to `output` with the accepted names and EC numbers, and return what was changed.

    `above` adds the open findings of a higher priority. The output is compressed if its name says so.
    """
    path = Path(input)
    if above is not None and not 0 <= above <= 1:
        raise ProtclustError(f"A priority lies between 0 and 1, so {above} cannot be one.")
    if not path.is_file():
        raise ProtclustError(f"{input} is not a file. Give the file that was checked.")
    format, editor = editor_for(path)
    companions = Companions(files_in_format(checked_inputs(database), "FASTA") if format == "GFF3" else ())
    before = list(entries_in(path, companions))
    entries = as_checked(database, path, before)
    changes = changes_in(database, above, {entry.accession for entry in entries}, progress)
    edited = [entry for entry in entries if entry.accession in changes]
    with writing_output(output, database, path, *companions.lenders()) as temporary:
        if not changes and _compression(path) == _compression(temporary):
            shutil.copyfile(path, temporary)
            return []
        copy_edited(path, temporary, editor, edited, changes)
        after = entries_in(temporary, Companions(companions.lenders()))
        written = _verified(path, before, after, changes)
    _tell_of_the_rest(changes, written, edited, progress)
    return list(written.values())


def editor_for(path: Path) -> tuple[str, Editor]:
    with open_source(path) as source:
        name = format_of(source)
        editor = table.row_editor(source) if name == "table" else _EDITORS.get(name)
    if not editor:
        raise InputError(path, None, f"edits are written into GenBank, EMBL, GFF3, FASTA, TSV or CSV, not {name}.")
    return name, editor


def entries_in(path: Path, companions: Companions) -> Iterator[Entry]:
    with open_source(path) as source:
        yield from checked(source, parse(source, companions), nucleotides=True)


def _compression(path: Path) -> str | None:
    return path.suffix if path.suffix in COMPRESSIONS else None


def copy_edited(path: Path, output: Path, editor: Editor, entries: list[Entry], changes: dict[str, Change]) -> None:
    places = {line: entry for entry in entries for line in (entry.line, *entry.other_lines)}
    with open_source(path) as source, xopen(output, "wb", threads=0) as file:
        lines = Lines(text := io.TextIOWrapper(source.stream, encoding="utf-8", newline=""))
        while lines.next:
            entry = places.get(lines.number + 1)
            file.write((editor(lines, entry, changes[entry.accession]) if entry else lines.take()).encode())
        text.detach()


def _verified(path: Path, before: list[Entry], after: Iterator[Entry], changes: dict[str, Change]) -> dict[str, Change]:
    """What the output really changes, as it reads back. Anything that was not asked for stops it."""
    written = {}
    for old, new in zip_longest(before, after):
        change = changes.get(old.accession) if old else None
        is_same_protein = old and new and (old.accession, old.sequence) == (new.accession, new.sequence)
        if not is_same_protein or (old.names != new.names and not change):
            entry = old or new
            problem = f"the edits cannot be made without also changing {entry.accession}, so nothing was written."
            raise InputError(path, entry.line, problem)
        if change and old.names != new.names:
            is_renamed = change.new_name and old.names.description != new.names.description
            is_renumbered = set(old.names.ec_numbers) != set(new.names.ec_numbers)
            written[old.accession] = replace(
                change,
                new_name=change.new_name if is_renamed else None,
                new_ec_numbers=list(new.names.ec_numbers) if is_renumbered else None,
            )
    return written


def _tell_of_the_rest(
    changes: dict[str, Change], written: dict[str, Change], entries: list[Entry], progress: Progress
) -> None:
    names, numbers, symbols = [], [], []
    for entry in {entry.accession: entry for entry in entries}.values():
        wanted, done = changes[entry.accession], written.get(entry.accession)
        if wanted.new_name and not (done and done.new_name):
            names.append(entry.accession)
        elif wanted.new_name and entry.names.name and entry.gene_names and not wanted.is_rewording:
            symbols.append(entry.accession)
        has = done.new_ec_numbers if done and done.new_ec_numbers is not None else entry.names.ec_numbers
        if wanted.new_ec_numbers is not None and set(wanted.new_ec_numbers) != set(has):
            numbers.append(entry.accession)
    for accessions, what in (
        (names, "This file cannot hold the new name of"),
        (numbers, "This file has no place for the new EC numbers of"),
        (symbols, "Gene symbols are not changed. Check that they still fit the new names of"),
    ):
        if accessions:
            progress.note(f"{what} {some(accessions, most=1)}.")
