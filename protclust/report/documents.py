"""Reports for people: HTML and Markdown. Both templates escape every value unless it is marked as safe."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from protclust.curation.precedence import ACCEPTED
from protclust.evidence import wording
from protclust.evidence.model import CrossTable, Evidence
from protclust.report import captions
from protclust.report.content import Report, Section
from protclust.report.feedback_texts import feedback
from protclust.report.pictures import TreePicture, tree_picture
from protclust.text import counted, printable, some

TREES = 10  # a tree takes as long as hundreds of other findings, so only the first are drawn
_KINDS_WITH_TREES = ("misannotation", "unsupported_name", "name_outlier", "ec_conflict")
_KINDS_WITH_GENES = ("split_gene", "fragment", "fusion", "misannotation", "unsupported_name")
# Punctuation that is markup anywhere in a line, and what opens a block at the start of one.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~$&#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


def write_html(report: Report, path: Path) -> None:
    environment = _environment(autoescape=True, finalize=lambda value: "" if value is None else value)
    _render(environment, "report.html.jinja", report, path, items=_with_trees(report))


def write_markdown(report: Report, path: Path) -> None:
    environment = _environment(finalize=_markdown_text)
    environment.filters["code_block"] = _code_block
    _render(environment, "report.md.jinja", report, path, items=_in_sections(report))


def _environment(**escaping: Any) -> Environment:
    loader = PackageLoader("protclust.report")
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **escaping
    )
    filters = [
        *(counted, some, wording.facts, wording.has_own_edits, wording.likeness, wording.sentence, wording.site_lines),
        *(wording.statement, captions.background, captions.distance, captions.feedback_title, captions.gist),
        *(captions.provenance, feedback, pictures),
    ]
    environment.filters |= {function.__name__: function for function in filters} | {"number": "{:,}".format}
    return environment


def _render(environment: Environment, template: str, report: Report, path: Path, items: Iterator[Any]) -> None:
    listed = (row for section in report.sections for row in section.findings)
    pieces = environment.get_template(template).generate(
        report=report,
        sections=report.sections,
        numbers={row.finding_id: number for number, row in enumerate(listed, 1)},
        heading=captions.heading(report),
        parts=captions.PARTS,
        terms=captions.TERMS,
        accepted=ACCEPTED,
        items=items,
    )
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)


def pictures(item: Evidence) -> list[tuple[str, object]]:
    """The macro that draws each picture, and what it draws. Residues follow the most telling picture."""
    values = ((field, getattr(item, field)) for field in item.pictures)
    found = [("cross_table" if isinstance(value, CrossTable) else field, value) for field, value in values]
    found[1:1] = [("residues", shown) for shown in item.residues.values()][:1]
    if item.genes and item.finding.kind in _KINDS_WITH_GENES:
        found.insert(0 if item.finding.kind == "split_gene" else len(found), ("genes", item))
    return found


def _in_sections(report: Report) -> Iterator[tuple[Section, Evidence]]:
    sections = [section for section in report.sections for _ in section.findings]
    rows = [row for section in report.sections for row in section.findings]
    return zip(sections, report.evidence(rows, pictures=True), strict=True)


def _with_trees(report: Report) -> Iterator[tuple[Section, Evidence, TreePicture | None]]:
    tried = 0
    for section, item in _in_sections(report):
        wanted = tried < TREES and item.finding.kind in _KINDS_WITH_TREES and item.finding.status != "dismissed"
        tried += wanted
        yield section, item, tree_picture(report.database, item) if wanted else None


def _markdown_text(value: object) -> str:
    if value is None or isinstance(value, Markup):
        return value or ""
    return _LIST_NUMBER.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", printable(" ".join(str(value).split()))))


def _code_block(text: str) -> Markup:
    # Indented, since no text can end an indented block as it could a fenced one.
    return Markup("\n".join(f"    {printable(line)}" for line in text.splitlines()))
