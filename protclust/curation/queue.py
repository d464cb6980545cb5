"""The ranked findings as one curator works through them: filtering, counting, deciding and undoing."""

import threading
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from protclust.curation import decisions
from protclust.curation.decisions import Conflict, Decision
from protclust.curation.queue_search import Search
from protclust.steps import sql
from protclust.store import Database, Row

FIRST_SCREEN = 50  # findings that are described before any is shown
ROWS_AT_A_TIME = 500  # few, so that other threads get their turn
LONG_JOURNAL = 200  # decisions; more slow every query, so they are moved into the file without waiting for a pause

Sort = tuple[bool, str, str]  # there are few, so a filter judges each sort once, and not each finding
sort_of = attrgetter("is_work", "kind", "status")


class Lead(NamedTuple):
    """What a finding would change in the first of its entries. New values are None where nothing would."""

    accession: str
    in_reference: bool
    entries: int
    name: str | None
    new_name: str | None
    ec_numbers: str
    new_ec_numbers: str | None
    new_is_fragment: bool | None


@dataclass(slots=True, eq=False)
class Item:
    """A line of the queue."""

    finding_id: str
    kind: str
    is_work: bool
    priority: float
    summary: str
    is_disputed: bool
    status: str
    revision: str
    seen: str  # the revision that this curator was last shown
    described: str = ""  # the revision that `lead` is of
    lead: Lead | None = None
    words: str = ""
    taxa: str = ""

    @property
    def rank(self) -> tuple[float, str]:
        return -self.priority, self.finding_id


@dataclass(frozen=True)
class Filter:
    """None and empty text let everything through."""

    status: str | None = "open"
    kind: str | None = None
    taxon: str = ""  # a taxon id, or the start of a name in a subject's lineage
    text: str = ""
    is_work: bool | None = True

    def admits(self, sort: Sort) -> bool:
        """Whether all but the text and the taxon fit."""
        return all(wanted in (None, has) for wanted, has in zip(sort_of(self), sort, strict=True))


@dataclass(frozen=True)
class Counts:
    """How many findings each choice of status, or of `is_work` and kind, would show under the rest of a filter."""

    by_status: Counter[str]
    by_kind: Counter[tuple[bool, str]]


class Queue:
    """All findings, most urgent first. Whatever reads or writes the database may run in another thread."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._stamp = database.stamp()
        with database.reading() as connection:
            self._run = self._latest_run()
            rows = connection.execute(sql("queue/findings")).fetchall()
            self.items = {row[0]: Item(*row, seen=row[-1]) for row in rows}  # type: ignore[misc]
            self._totals = _tally(self.items.values())  # kept up to date, as it is asked for after each decision
            self.describe(self.select(Filter())[:FIRST_SCREEN])
        self.disputed = {item for item in self.items.values() if item.is_disputed}
        self.kinds = sorted({(is_work, kind) for is_work, kind, _ in self._totals})
        self.is_replaced = False  # a build has published other findings: make a new queue
        self._index: Search | None = None
        self._made: list[list[Decision]] = []
        self._writes = 0
        self._writing = threading.Lock()

    @property
    def is_indexed(self) -> bool:
        return self._index is not None

    def index(self) -> Search:
        """Load what the text and taxon filters look in. The first such filter does this, unless it has been done."""
        self._index = self._index or Search(self.database, self.items)
        return self._index

    def describe(self, items: Iterable[Item] | None = None) -> None:
        """Bring the `lead` of these items, or of all, up to date."""
        wanted = self.items.values() if items is None else items
        revisions = {item.finding_id: item.revision for item in wanted if item.described != item.revision}
        if not revisions:
            return
        with self.database.reading() as connection:
            rows = connection.execute(sql("queue/leads"), {"ids": "\n".join(revisions)})
            while batch := rows.fetchmany(ROWS_AT_A_TIME):
                for finding_id, *lead in batch:
                    if (item := self.items[finding_id]).revision == revisions[finding_id]:
                        item.lead, item.described = Lead(*lead), item.revision

    def edits(self, items: Iterable[Item]) -> list[Row]:
        """The edits in force."""
        return self.database.query(sql("queue/edits"), {"ids": "\n".join(item.finding_id for item in items)})

    def select(self, wanted: Filter) -> list[Item]:
        """The findings that pass the filter, most urgent first."""
        items, admitted = self._search(wanted), set(filter(wanted.admits, self._totals.copy()))
        return list(compress(items, map(admitted.__contains__, map(sort_of, items))))

    def counts(self, wanted: Filter) -> Counts:
        counts = Counts(Counter(), Counter())
        tally = _tally(self._search(wanted)) if wanted.taxon or wanted.text else self._totals.copy()
        any_status, any_kind = replace(wanted, status=None), replace(wanted, kind=None, is_work=None)
        for sort, count in tally.items():
            counts.by_status[sort[2]] += count * any_status.admits(sort)
            counts.by_kind[sort[:2]] += count * any_kind.admits(sort)
        return counts

    def decide(self, items: Sequence[Item], status: str | None = None, **parts: Any) -> None:
        """Record a decision on disk, with `decisions.decide`'s parts. Conflict if an item has changed unseen."""
        with self._writing:
            seen = {item.finding_id: item.seen for item in items}
            is_long = len(items) > LONG_JOURNAL
            if made := decisions.decide(self.database, list(seen), status, seen=seen, merge=is_long, **parts):
                self._made.append(made)
            self._show(made)

    @property
    def undoable(self) -> int:
        """How many findings the next `undo` is about."""
        return len(self._made[-1]) if self._made else 0

    def undo(self, curator: str | None = None) -> list[Item]:
        """Take back this queue's latest decision, and return what it was about. Empty if there is none."""
        with self._writing:
            if not self._made:
                return []
            try:
                is_long = self.undoable > LONG_JOURNAL
                made = decisions.undo(self.database, self._made[-1], curator=curator, merge=is_long)
            except Conflict:
                self._made.pop()  # a colleague has decided since; earlier decisions can still be undone
                raise
            self._made.pop()
            return self._show(made)

    def finish(self) -> None:
        """Wait for any decision that is being recorded, and move the journal into the file if that is free."""
        with self._writing:
            self.database.merge_journal(decisions.MERGE_PATIENCE)

    def refresh(self) -> list[Item]:
        """Take in what others have decided, and return the findings that changed."""
        stamp, writes = self.database.stamp(), self._writes
        if stamp == self._stamp:
            return []
        with self.database.reading() as connection:
            self.is_replaced = self._latest_run() != self._run
            states = connection.execute(sql("queue/decided")).fetchall()
        changed = []
        with self._writing:
            if writes == self._writes and not self.is_replaced:  # otherwise the states are stale already
                self._stamp = stamp
                for finding_id, *state in states:
                    item = self.items.get(finding_id)
                    if item and [item.is_disputed, item.status, item.revision] != state:
                        self._update(item, *state)
                        changed.append(item)
        return changed

    def _latest_run(self) -> object:
        return [(run["run_id"], run["started_at"]) for run in self.database.runs()[-1:]]

    def _show(self, made: list[Decision]) -> list[Item]:
        self._writes += 1
        items = [self.items[decision.finding_id] for decision in made]
        for item, decision in zip(items, made, strict=True):
            self._update(item, False, decision.status, decision.revision)
            item.seen = item.revision
        return items

    def _update(self, item: Item, is_disputed: bool, status: str, revision: str) -> None:
        self._totals[sort_of(item)] -= 1
        self._totals[item.is_work, item.kind, status] += 1
        if is_disputed != item.is_disputed:
            self.disputed = self.disputed ^ {item}  # a new set, as another thread may be reading the old
        item.is_disputed, item.status, item.revision = is_disputed, status, revision

    def _search(self, wanted: Filter) -> Collection[Item]:
        return self.index().find(wanted.taxon, wanted.text) if wanted.taxon or wanted.text else self.items.values()


def _tally(items: Iterable[Item]) -> Counter[Sort]:
    return Counter(map(sort_of, items))
