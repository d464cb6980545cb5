"""The phrases that every format shares."""

from protclust.evidence.model import Neighbour

# What each kind claims, for a reader who has never seen protclust.
KINDS = {
    "misannotation": "The name states one function, but the sequence points elsewhere.",
    "name_outlier": "The family is well named, but this member's name is vague or stands apart.",
    "fragment": "The sequence is only part of a protein.",
    "fusion": "One sequence joins unrelated families, and the name mentions only one.",
    "complex": "Unrelated subunits of a complex share a name. No error, but species may lack subunits.",
    "displacement": "Unrelated families have the same function. No error.",
    "taxon_form": "Each major clade has its own family for this function. No error.",
    "vague_cluster": "The entries have nothing in common but an uninformative name.",
    "spelling": "A family's name is spelled in more than one way.",
    "ec_conflict": "Entries of the same name and family have different EC numbers.",
}


def kind_title(kind: str) -> str:
    return "EC conflict" if kind == "ec_conflict" else kind.replace("_", " ").capitalize()


def percent(fraction: float | None) -> str:
    return "" if fraction is None else f"{fraction:.0%}"


def evalue(value: float | None) -> str:
    return "" if value is None else f"{value:.1g}"


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def relative_line(hit: Neighbour) -> str:
    measures = [
        None if hit.identity is None else f"{percent(hit.identity)} identity",
        None if hit.coverage is None else f"covers {percent(hit.coverage)}",
        f"{hit.length:,} aa",
        None if hit.evalue is None else f"E = {evalue(hit.evalue)}",
    ]
    return f"{hit.accession} {hit.name or '(no name)'} ({', '.join(filter(None, measures))})"
