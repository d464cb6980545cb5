"""The evidence of the finding under the cursor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from protclust import evidence, explore
from protclust.curation.queue import Item, Queue
from protclust.evidence import Evidence
from protclust.tui.background import Lane
from protclust.tui.pictures import entries, finding, why
from protclust.tui.pictures.alignment import AlignmentPicture
from protclust.tui.pictures.labels import SUBJECT_MARK, Labels
from protclust.tui.pictures.network import network
from protclust.tui.pictures.picture import Drawing, message
from protclust.tui.pictures.text import BAD
from protclust.tui.pictures.tree import tree
from protclust.tui.widgets.viewer import Tab, Viewer

TITLES = ("Overview", "Entries", "Sources", "Tree", "Network", "Alignment", "History", "Why")
# A load costs much the same for any number of findings, and slows the keys meanwhile. So loads are few and large.
AHEAD = 24  # findings loaded before the curator reaches them
SOON = 4  # the next load starts when fewer than these are left
KEPT = 100


class EvidencePane(Viewer):
    def __init__(self, queue: Queue, opened: Callable[[Any], object], described: Callable[[], object]) -> None:
        super().__init__(opened)
        self._queue, self._database, self._described = queue, queue.database, described
        self._loader = Lane(self)
        self._is_loading = False
        self._loaded: dict[Item, tuple[str, Evidence]] = {}  # with the revision at which each was asked for
        self._item: Item | None = None
        self._upcoming: Sequence[Item] = ()
        self.evidence: Evidence | None = None  # what is on the screen

    def follow(self, item: Item | None, upcoming: Sequence[Item]) -> None:
        """Show `item` at once, with as much as is known of it, and load the rest."""
        is_same = item is self._item
        self._item, self._upcoming = item, upcoming
        known = self._known(item) if item else None
        if item is None:
            self._wait(message(""))
        elif known and known is not self.evidence:
            self._present(known, keep_place=is_same)
        elif not known and not is_same:
            self._wait(partial(finding.summary_only, item))
        self.call_after_refresh(self._load)  # so that loading does not compete with drawing

    def fresh(self, item: Item) -> Evidence:
        """The evidence as it stands, waiting for it if need be."""
        return self._known(item) or evidence.load(self._database, item.finding_id)

    def _known(self, item: Item) -> Evidence | None:
        revision, known = self._loaded.get(item, (None, None))
        return known if revision == item.revision else None

    def _load(self) -> None:
        if self._is_loading or not self._item:
            return
        soon = [self._item, *self._upcoming[:SOON]]
        if all(map(self._known, soon)):
            return
        wanted = self._upcoming if self._known(self._item) else soon
        revisions = {item: item.revision for item in wanted if not self._known(item)}

        def loaded(batch: list[Evidence]) -> None:
            self._is_loading = False
            self._loaded = dict(list(self._loaded.items())[-KEPT:])
            self._loaded |= {item: (revisions[item], one) for item, one in zip(revisions, batch, strict=True)}
            self.follow(self._item, self._upcoming)
            self._described()

        def failed(error: Exception) -> None:
            self._is_loading = False
            if self._item and not self._known(self._item):
                self._wait(message(str(error), BAD))

        def load() -> list[Evidence]:
            self._queue.describe(revisions)  # an edit changes the finding's line in the queue too
            return list(evidence.load_many(self._database, [item.finding_id for item in revisions]))

        self._is_loading = True
        self._loader.run(load, loaded, failed)

    def _wait(self, drawing: Drawing) -> None:
        self.evidence = None
        self.show([Tab(title, drawing) for title in TITLES], self.current)

    def _present(self, shown: Evidence, keep_place: bool) -> None:
        self.evidence = shown
        quick = {
            "Overview": finding.overview,
            "Entries": entries.table,
            "Sources": entries.sources,
            "History": entries.history,
        }
        tabs = [
            Tab(title, partial(quick[title], shown))
            if title in quick
            else Tab(title, compute=partial(self._compute, shown, title))
            for title in TITLES
        ]
        self.show(tabs, self.current, keep_place=keep_place)

    def _compute(self, shown: Evidence, title: str) -> Drawing:
        if title == "Why":
            return why.explained(self._database, (shown.subjects or shown.entries)[0].accession)
        relatives = evidence.relatives(self._database, shown)
        labels, accessions = Labels(relatives), [relative.accession for relative in relatives]
        if len(relatives) < 2:
            return message("This entry has no relatives to compare it with.")
        if title == "Tree":
            caption = f"Neighbour joining of {len(relatives)} sequences. {SUBJECT_MARK} marks a subject."
            return partial(tree, explore.phylogeny_of(self._database, accessions), labels, caption)
        if title == "Network":
            return partial(network, explore.network_of(self._database, accessions), labels)
        deciding = next(iter(shown.residues.values()), None)
        return partial(AlignmentPicture, explore.alignment_of(self._database, accessions), labels, deciding)
