"""Keeps a report from being replaced by one that would lose what it holds."""

import re
import zipfile
from pathlib import Path

from protclust.errors import ProtclustError
from protclust.report.content import Report
from protclust.text import counted


def check_replaceable(path: Path, report: Report) -> None:
    """A reported finding comes in no later report, so its file may be the only copy of what is still to be sent."""
    if not path.exists():
        return
    lacking = {
        row["finding_id"]: row["status"] for row in report.database.query("SELECT finding_id, status FROM findings")
    }
    for row in report.contents:
        lacking.pop(row.finding_id, None)
    precious = {id_ for id_, status in lacking.items() if status == "reported" or not report.contents}
    if not precious or not (held := precious & _words_in(path)):
        return
    if report.contents:
        count = counted(len(held), "finding that is", "findings that are")
        cause = f"{path} holds {count} marked as reported, which the new report would lack."
    else:
        cause = f"There are no {report.selection}, and {path} holds {counted(len(held), 'finding', 'findings')}."
    raise ProtclustError(f"{cause} It was left as it is. Choose another name, or delete it first.")


def _words_in(path: Path) -> set[str]:
    """Every format names its findings by their identifiers."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as workbook:
            content = b" ".join(map(workbook.read, workbook.namelist()))
    else:
        content = path.read_bytes()
    return {word.decode() for word in {match[0] for match in re.finditer(rb"\w+", content)}}
