"""Reports for programs and spreadsheets: JSON, TSV and XLSX."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from protclust.evidence.wording import relative_line
from protclust.report.content import Report
from protclust.report.records import record
from protclust.tables import cell_text, write_rows
from protclust.workbooks import Hyperlink, add_table, workbook_at

# The columns of TSV and XLSX, and their widths in XLSX.
COLUMNS = {
    "accession": 13,
    "entry_name": 16,
    "name": 40,
    "suggested_name": 40,
    "kind": 15,
    "summary": 70,
    "suggested_action": 40,
    "note": 40,
    "description": 50,
    "organism": 30,
    "length": 9,
    "basis": 30,
    "nearest_relatives": 50,
    "against": 40,
    "likely_source": 16,
    "left_out": 12,
    "finding_id": 14,
    "priority": 10,
    "status": 11,
    "curator": 12,
    "decided_at": 21,
    "url": 30,
    "feedback_url": 30,
    "feedback_subject": 30,
    "feedback_text": 50,
    "release": 10,
    "method": 30,
    "request": 50,
    "ec_numbers": 12,
    "new_ec_numbers": 16,
    "new_is_fragment": 16,
    "trust": 13,
    "deciding_residues": 50,
    "is_work": 9,
}


def write_json(report: Report, path: Path) -> None:
    head = json.dumps({"selection": report.selection} | report.about, ensure_ascii=False)
    with path.open("w", encoding="utf-8") as file:
        file.write(f'{head[:-1]}, "findings": [')
        for index, item in enumerate(report.evidence(report.contents)):
            file.write(",\n" if index else "\n")
            file.write(json.dumps(record(item), ensure_ascii=False, default=vars))
        file.write("\n]}\n")


def _rows(report: Report) -> Iterator[dict[str, Any]]:
    """One row for each subject of each finding."""
    for item in report.evidence(report.contents):
        finding = report.about | record(item)
        for subject in finding["subjects"]:
            row, text, columns = finding | subject, subject["feedback"], subject["residues"]
            row |= {f"feedback_{key}": text and getattr(text, key) for key in ("url", "subject", "text")}
            row["nearest_relatives"] = list(map(relative_line, subject["neighbours"]))
            row["deciding_residues"] = columns and columns.summary
            if row["new_ec_numbers"] == []:
                row["new_ec_numbers"] = "none"  # an empty cell leaves them as they are
            yield {key: cell_text(row[key]) if type(row[key]) in (list, bool) else row[key] for key in COLUMNS}


def write_tsv(report: Report, path: Path) -> None:
    import pyarrow as pa  # slow to import

    rows = list(_rows(report))
    with path.open("w", encoding="utf-8", newline="") as file:
        write_rows(pa.table({column: [row[column] for row in rows] for column in COLUMNS}), file, "tsv")


def write_xlsx(report: Report, path: Path) -> None:
    with workbook_at(path) as workbook:
        sheet = add_table(workbook, "Findings", list(COLUMNS), map(_linked, _rows(report)))
        sheet.freeze_panes(1, 1)
        for column, width in enumerate(COLUMNS.values()):
            sheet.set_column(column, column, width)

        about = workbook.add_worksheet("About")
        about.set_column(0, 0, 12, workbook.add_format({"bold": True}))
        about.set_column(1, 1, 120, workbook.add_format({"text_wrap": True}))
        count = f"{len(report.contents):,}" if report.contents else f"There are no {report.selection}."
        facts = {"selection": report.selection, "findings": count} | report.about
        for number, (key, value) in enumerate(facts.items()):
            about.write_string(number, 0, key)
            about.write_string(number, 1, cell_text(value))
        if not report.contents:
            about.activate()


def _linked(row: dict[str, Any]) -> list[Any]:
    urls = {"accession": row["url"], "feedback_url": row["feedback_url"]}
    return [Hyperlink(value, url) if (url := urls.get(heading)) else value for heading, value in row.items()]
