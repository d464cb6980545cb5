"""The words round the findings in a report for people, who may never have seen protclust."""

from protclust.curation.precedence import ACCEPTED
from protclust.evidence.model import Finding, Gene, Neighbour
from protclust.evidence.wording import special_side
from protclust.report.content import Listed, Report
from protclust.report.feedback_texts import Feedback
from protclust.text import NO_NAME, counted

PARTS = {True: "Work to do", False: "For information"}
TERMS = {
    "Subject": (
        "An entry that a finding is about. Its namesakes bear its name or a synonym, its relatives have a similar "
        "sequence, and its rivals are relatives with another function."
    ),
    "Telling position": "One where the namesakes have one residue, and the rivals another.",
    "Trust": (
        "What an entry's name rests on: an experiment (experimental), a curator (curated), a pipeline or rule "
        "(automatic), or a language model (predicted)."
    ),
    "Priority": "From 0 to 1: the estimated chance that the subjects should change.",
    "Status": "A curator has accepted what is confirmed or reported, and rejected what is dismissed. The rest waits.",
}


def heading(report: Report) -> list[tuple[str, str | None]]:
    about = report.about
    return [
        ("Holds", report.extent),
        ("Written", about["written"]),
        ("Data", f"{about['entries']:,} entries. Read on {about['built']}: {', '.join(about['inputs'])}"),
        ("UniProt release", about["release"]),
        ("Method", about["method"]),
    ]


def gist(row: Listed) -> str:
    """A finding's line in the contents."""
    if not (edit := row.first):
        return ""
    return (edit.name or NO_NAME) + (f": {edit.request}" if edit.request and row.status != "dismissed" else "")


def provenance(finding: Finding) -> str:
    is_decided = finding.decided_at and finding.status != "open"
    decided = f"by {finding.curator} on {finding.decided_at:%Y-%m-%d} · " if is_decided else ""
    return f"{decided}priority {finding.priority:.2f} · finding {finding.finding_id}"


def feedback_title(texts: list[Feedback], finding: Finding) -> str:
    title = f"{'Text' if len(texts) == 1 else f'{len(texts):,} texts'} for UniProt's feedback form"
    return title if finding.status in ACCEPTED else f"{title} (draft: no curator has confirmed this)"


def background(hit: Neighbour) -> str:
    numbers = f"EC {', '.join(hit.ec_numbers)}" if hit.ec_numbers else None
    return " · ".join(filter(None, (special_side(hit), numbers, hit.organism, hit.standing)))


def distance(gene: Gene) -> str:
    if not gene.offset:
        return ""
    bases = counted(abs(gene.distance), "base", "bases")
    return f"overlaps by {bases}" if gene.distance < 0 else f"{bases} away"
