"""Counts a finding's entries in two directions: name by family, species by subunit, clade by form."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from protclust.evidence.model import CrossRow, CrossTable, Entry
from protclust.steps import sql
from protclust.store import Database, Row
from protclust.text import NO_NAME

NAMES_SHOWN = 5
FAMILIES_SHOWN = 4
ROWS_SHOWN = 40
SIDES_SHOWN = 10
CLADES_WANTED = 12
_FAMILIES_KEY = "The numbers count all entries of the input. A column is a family of similar sequences."


class NameCounts:
    """How the names and families of a batch of entries meet in the whole input. The reference has no families."""

    def __init__(self, database: Database, proteins: list[Row]) -> None:
        own = [protein for protein in proteins if not protein["in_reference"]]
        self._family_names = {protein["family"]: protein["family_name"] or "" for protein in own}
        names = {"names": list({protein["name"] or "" for protein in own})}
        self._of_name = {row["name"]: row["entries"] for row in database.query(sql("evidence/name_counts"), names)}
        self._in_family: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        for row in database.query(sql("evidence/family_counts"), names | {"families": list(self._family_names)}):
            self._in_family[row["family"]][NO_NAME if row["name"] == "" else row["name"]] = row["entries"]

    def table(self, listed: list[Entry]) -> CrossTable | None:
        """The subjects' names and families first, then those of the other sides. None if there is just one of each."""
        entries = [entry for entry in listed if not entry.in_reference]
        subjects = [entry for entry in entries if entry.role == "subject"]
        marked = {(entry.name or NO_NAME, entry.family) for entry in subjects}
        families = _commonest(FAMILIES_SHOWN, *([entry.family for entry in side] for side in (subjects, entries)))
        names = _commonest(NAMES_SHOWN, *([entry.name or NO_NAME for entry in side] for side in (subjects, entries)))
        if len(names) < 2 and len(families) < 2:
            return None

        cells = [[self._in_family[family][name] for family in families] for name in names]
        others = [
            self._in_family[family].total() - sum(row[column] for row in cells)
            for column, family in enumerate(families)
        ]
        elsewhere = [
            0 if name == NO_NAME else self._of_name[name] - sum(row) for name, row in zip(names, cells, strict=True)
        ]
        extra = ["others"] if any(elsewhere) else []
        rows = [
            CrossRow(name, row + [rest] * len(extra), [(name, column) in marked for column in families + extra])
            for name, row, rest in zip(names, cells, elsewhere, strict=True)
        ]
        if any(others):
            rows.append(CrossRow("other names", others + [0] * len(extra), [False] * len(families + extra)))
        legend = [self._family_names.get(family, "") for family in families + extra]
        return CrossTable("Names by family", families + extra, legend, rows, key=_FAMILIES_KEY)


def species_table(entries: list[Entry]) -> CrossTable | None:
    """Which species has which subunit. Those with gaps come first, and among them those of the subjects."""
    known = [entry for entry in entries if entry.species]

    def order(row: CrossRow) -> tuple[bool, bool, int, str]:
        gaps = row.counts.count(0)
        return gaps == 0, not any(row.marked), gaps, row.label

    return _by_side("Species by subunit", known, lambda entry: entry.species or "", order)


def taxonomic_spread(entries: list[Entry]) -> CrossTable | None:
    """Which clade has which form, at the finest rank that still gives a short table."""
    known = [entry for entry in entries if entry.lineage]
    if not known:  # FASTA gives no lineages
        named = [entry for entry in entries if entry.species]
        return _by_side("Taxonomic spread", named, lambda entry: entry.species or "", lambda row: row.label)
    depth = 1
    deepest = max((len(entry.lineage) for entry in known), default=0)
    while depth < deepest and len({tuple(entry.lineage[: depth + 1]) for entry in known}) <= CLADES_WANTED:
        depth += 1
        if len({tuple(entry.lineage[: depth - 1]) for entry in known}) > 1:
            break

    def clade(entry: Entry) -> str:
        return " › ".join(dict.fromkeys((entry.lineage[0], entry.lineage[:depth][-1])))

    return _by_side("Taxonomic spread", known, clade, lambda row: row.label)


def _by_side(
    title: str, entries: list[Entry], label: Callable[[Entry], str], order: Callable[[CrossRow], Any]
) -> CrossTable | None:
    sides = sorted(_commonest(SIDES_SHOWN, [entry.group for entry in entries]))
    if len(sides) < 2:
        return None
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        if entry.group in sides:
            counts[label(entry)][entry.group] += 1
    marked = {(label(entry), entry.group) for entry in entries if entry.role == "subject"}
    rows = [
        CrossRow(row, [count[side] for side in sides], [(row, side) in marked for side in sides])
        for row, count in counts.items()
    ]
    legend = [", ".join(_commonest(1, [entry.name for entry in entries if entry.group == side])) for side in sides]
    return CrossTable(title, sides, legend, sorted(rows, key=order)[:ROWS_SHOWN], max(0, len(rows) - ROWS_SHOWN))


def _commonest(limit: int, *sources: Iterable[str | None]) -> list[str]:
    """The commonest values of each source in turn. Each earlier source leaves a place for the next."""
    chosen: list[str] = []
    for later, source in zip(reversed(range(len(sources))), sources, strict=True):
        new = Counter(value for value in source if value and value not in chosen)
        chosen += [value for value, _ in new.most_common(limit - later - len(chosen))]
    return chosen
