"""Settles what is to become of each entry, where several findings would edit it."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from protclust.progress import Progress
from protclust.steps import sql
from protclust.store import Database, Row
from protclust.text import some


@dataclass(frozen=True)
class Change:
    """What becomes of one entry. A new value of None leaves the old one."""

    accession: str
    name: str | None
    new_name: str | None
    ec_numbers: list[str]
    new_ec_numbers: list[str] | None
    findings: list[str]
    is_rewording: bool = False  # the new name means what the old one did

    @property
    def note(self) -> str | None:
        return f"former product name: {self.name}" if self.name and self.new_name else None


def changes_in(database: Database, above: float | None, accessions: set[str], progress: Progress) -> dict[str, Change]:
    edits = [edit for edit in database.query(sql("correct/edits"), {"above": above}) if edit["accession"] in accessions]
    if partial := sorted({edit["accession"] for edit in edits if edit["new_is_fragment"] is not None}):
        progress.note(
            f"Only names and EC numbers are written, so no fragment flag is changed: {some(partial, most=1)}."
        )
    changes = (_settled(list(own), progress) for _, own in groupby(edits, itemgetter("accession")))
    return {change.accession: change for change in changes if change}


def _settled(edits: list[Row], progress: Progress) -> Change | None:
    naming = next((edit for edit in edits if edit["new_name"]), None)
    numbering = next((edit for edit in edits if edit["new_ec_numbers"] is not None and _fits(edit, naming)), None)
    chosen = [edit for edit in (naming, numbering) if edit]
    if not chosen:
        return None
    change = Change(
        chosen[0]["accession"],
        chosen[0]["name"],
        " ".join(naming["new_name"].split()) if naming else None,
        chosen[0]["ec_numbers"],
        numbering["new_ec_numbers"] if numbering else None,
        list(dict.fromkeys(edit["finding_id"] for edit in chosen)),
        bool(naming and naming["is_rewording"]),
    )
    for edit in edits:
        differs = any(edit[part] not in (None, getattr(change, part)) for part in ("new_name", "new_ec_numbers"))
        if differs and edit not in chosen and not edit["is_rewording"]:
            progress.note(f"{change.accession}: {change.findings[0]} was followed, not {edit['finding_id']}.")
    return change


def _fits(numbering: Row, naming: Row | None) -> bool:
    """EC numbers were chosen for a name, and go only with that one, unless a curator gave them."""
    if not naming or numbering["new_name"] == naming["new_name"]:
        return True
    return not numbering["new_name"] and (naming["is_rewording"] or numbering["is_amended"])
