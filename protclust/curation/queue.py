"""The ranked findings as one curator works through them: filtering, counting, deciding and undoing."""

import threading
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from protclust.curation import decisions
from protclust.curation.decisions import Conflict, Decision
from protclust.curation.queue_search import Search
from protclust.steps import sql
from protclust.store import Database


@dataclass(slots=True, eq=False)
class Item:
    """A line of the queue."""

    finding_id: str
    kind: str
    priority: float
    summary: str
    status: str
    revision: str
    seen: str  # the revision that this curator was last shown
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

    def admits(self, item: Item) -> bool:
        """Whether the status and the kind fit."""
        return self.status in (None, item.status) and self.kind in (None, item.kind)


@dataclass(frozen=True)
class Counts:
    """How many findings each choice of status, or of kind, would show under the rest of a filter."""

    by_status: Counter[str]
    by_kind: Counter[str]


class Queue:
    """All findings, most urgent first. `index` and `refresh` may run in another thread."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._stamp = database.stamp()
        with database.reading() as connection:
            self._run = self._latest_run()
            rows = connection.execute(sql("queue/findings")).fetchall()
        self.items = {row[0]: Item(*row, seen=row[-1]) for row in rows}  # type: ignore[misc]
        self._totals = _tally(self.items.values())  # kept up to date, as it is asked for after each decision
        self.kinds = sorted({kind for kind, _ in self._totals})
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

    def select(self, wanted: Filter) -> list[Item]:
        """The findings that pass the filter, most urgent first."""
        found = self._search(wanted)
        if wanted.kind:
            found = [item for item in found if item.kind == wanted.kind]
        return [item for item in found if item.status == wanted.status] if wanted.status else list(found)

    def counts(self, wanted: Filter) -> Counts:
        counts = Counts(Counter(), Counter())
        tally = _tally(self._search(wanted)) if wanted.taxon or wanted.text else self._totals.copy()
        for (kind, status), count in tally.items():
            counts.by_status[status] += count * (wanted.kind in (None, kind))
            counts.by_kind[kind] += count * (wanted.status in (None, status))
        return counts

    def decide(
        self,
        items: Sequence[Item],
        status: str | None = None,
        *,
        note: str | None = None,
        suggested_name: str | None = None,
        excluded: Sequence[str] | None = None,
        curator: str | None = None,
    ) -> None:
        """Record a decision on disk. Raises Conflict if any of `items` has changed since it was seen."""
        with self._writing:
            made = decisions.decide(
                self.database,
                [item.finding_id for item in items],
                status,
                note=note,
                suggested_name=suggested_name,
                excluded=excluded,
                curator=curator,
                seen={item.finding_id: item.seen for item in items},
                merge=False,
            )
            if made:
                self._made.append(made)
            self._show(made)

    def undo(self, curator: str | None = None) -> list[Item]:
        """Take back this queue's latest decision, and return what it was about. Empty if there is none."""
        with self._writing:
            if not self._made:
                return []
            try:
                made = decisions.undo(self.database, self._made[-1], curator=curator, merge=False)
            except Conflict:
                self._made.pop()  # a colleague has decided since; earlier decisions can still be undone
                raise
            self._made.pop()
            return self._show(made)

    def refresh(self) -> list[Item]:
        """Take in what others have decided, and return the findings that changed."""
        stamp, writes = self.database.stamp(), self._writes
        if stamp == self._stamp:
            return []
        with self.database.reading():
            self.is_replaced = self._latest_run() != self._run
            statuses = decisions.statuses(self.database)
        changed = []
        with self._writing:
            if writes == self._writes and not self.is_replaced:  # otherwise the statuses are stale already
                self._stamp = stamp
                for finding_id, (status, revision) in statuses.items():
                    if (item := self.items.get(finding_id)) and item.revision != revision:
                        self._update(item, status, revision)
                        changed.append(item)
        return changed

    def _latest_run(self) -> object:
        return [(run["run_id"], run["started_at"]) for run in self.database.runs()[-1:]]

    def _show(self, made: list[Decision]) -> list[Item]:
        self._writes += 1
        items = [self.items[decision.finding_id] for decision in made]
        for item, decision in zip(items, made, strict=True):
            self._update(item, decision.status, decision.revision)
            item.seen = item.revision
        return items

    def _update(self, item: Item, status: str, revision: str) -> None:
        self._totals[item.kind, item.status] -= 1
        self._totals[item.kind, status] += 1
        item.status, item.revision = status, revision

    def _search(self, wanted: Filter) -> Collection[Item]:
        return self.index().find(wanted.taxon, wanted.text) if wanted.taxon or wanted.text else self.items.values()


def _tally(items: Iterable[Item]) -> Counter[tuple[str, str]]:
    return Counter(map(attrgetter("kind", "status"), items))
