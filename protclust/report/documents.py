"""Reports for people: HTML and Markdown. Both templates escape every value unless it is marked as safe."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from protclust.evidence.model import Evidence
from protclust.explore.links import uniprot_url
from protclust.report import wording
from protclust.report.content import Report, record
from protclust.report.pictures import TreePicture, tree_picture
from protclust.store.text import printable

TREES = 10  # a tree takes as long as dozens of other findings, so only the first are drawn
_KINDS_WITH_TREES = ("misannotation", "name_outlier", "ec_conflict")
# Punctuation that is markup anywhere in a line, and what opens a block at the start of one.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~$&#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


def write_html(report: Report, path: Path) -> None:
    environment = _environment(autoescape=True, finalize=lambda value: "" if value is None else value)
    _render(environment, "report.html.jinja", report, path, items=_with_trees(report))


def write_markdown(report: Report, path: Path) -> None:
    environment = _environment(finalize=_markdown_text)
    environment.filters["code_block"] = _code_block
    _render(environment, "report.md.jinja", report, path, items=report.evidence())


def _environment(**escaping: Any) -> Environment:
    loader = PackageLoader("protclust.report")
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **escaping
    )
    filters = (wording.kind_title, wording.percent, wording.evalue, wording.clipped, uniprot_url, record)
    environment.filters |= {function.__name__: function for function in filters} | {"number": "{:,}".format}
    return environment


def _render(environment: Environment, template: str, report: Report, path: Path, items: Iterator[Any]) -> None:
    counts = Counter(row["kind"] for row in report.contents).most_common()
    pieces = environment.get_template(template).generate(report=report, counts=counts, kinds=wording.KINDS, items=items)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)


def _with_trees(report: Report) -> Iterator[tuple[Evidence, TreePicture | None]]:
    tried = 0
    for item in report.evidence():
        wanted = tried < TREES and item.finding.kind in _KINDS_WITH_TREES
        tried += wanted
        yield item, tree_picture(report.database, item) if wanted else None


def _markdown_text(value: object) -> str:
    if value is None or isinstance(value, Markup):
        return value or ""
    return _LIST_NUMBER.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", printable(" ".join(str(value).split()))))


def _code_block(text: str) -> Markup:
    # Indented, since no text can end an indented block as it could a fenced one.
    return Markup("\n".join(f"    {printable(line)}" for line in text.splitlines()))
