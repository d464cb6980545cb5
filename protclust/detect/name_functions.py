"""Lends SQL what `protclust.names` knows."""

from protclust.names import comparing, parse
from protclust.names.broadening import broader_name, family_name_of
from protclust.names.enzymes import accepted_names
from protclust.names.meaning import key, meaning
from protclust.steps import Workspace
from protclust.style.variants import is_slip

_PARTS = ("hedge", "plain", "core", "symbol", "copy", "number", "location")
_MEANING = {
    **dict.fromkeys(("key", "quality", "stem", "subunit"), "VARCHAR"),
    **dict.fromkeys(("is_activity", "is_nominal", "is_multifunctional", "is_descriptive"), "BOOLEAN"),
}
_FIELDS = dict.fromkeys(_PARTS, "VARCHAR") | _MEANING | {"symbols": "VARCHAR[]"}


def lend(workspace: Workspace) -> None:
    workspace.connection.from_arrow(accepted_names()).create("work.accepted_names")
    parsed = f"STRUCT({', '.join(f'{name} {kind}' for name, kind in _FIELDS.items())})"
    workspace.lend_by_row("parse_name", _parsed, ["VARCHAR"], parsed)
    workspace.lend_by_row("name_key", lambda name: key(name or ""), ["VARCHAR"], "VARCHAR")
    workspace.lend_by_row("name_quality", lambda name: meaning(name or "").quality, ["VARCHAR"], "VARCHAR")
    workspace.lend_by_row("compare_names", _compare, ["VARCHAR", "VARCHAR"], "VARCHAR")
    workspace.lend_by_row("broader_name", broader_name, ["VARCHAR", "VARCHAR[]", "BOOLEAN"], "VARCHAR")
    workspace.lend_by_row("family_name_of", family_name_of, ["VARCHAR"], "VARCHAR")
    workspace.lend_by_row("shares_words", comparing.shares_words, ["VARCHAR", "VARCHAR[]"], "BOOLEAN")
    workspace.lend_by_row("name_likeness", _best_likeness, ["VARCHAR", "VARCHAR[]"], "DOUBLE")


def _parsed(name: str) -> dict[str, object]:
    said = meaning(name)
    return (
        parse(name)._asdict() | {field: getattr(said, field) for field in _MEANING} | {"symbols": sorted(said.symbols)}
    )


def _compare(own: str, other: str) -> comparing.Wording:
    """A slip of the pen is a matter of spelling, and claims no other function."""
    return "equal" if abs(len(own) - len(other)) <= 1 and is_slip(own, other) else comparing.compare(own, other)


def _best_likeness(name: str, others: list[str]) -> float | None:
    """None if the name contrasts with each of them."""
    return max(
        (comparing.likeness(name, other) for other in others if not comparing.contrasts(name, other)), default=None
    )
