"""The built-in search of a build, in rounds, so that a family of thousands does not cost its square.

Each round compares the sequences that are left with a larger random sample. One that hits the sample often enough is
crowded, and leaves; the last round compares the rest with everything. Crowded ones then get their nearest partners.
All of it depends on the set of sequences alone. An earlier release only saves aligning a pair again.
"""

import glob
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from protclust.search import crowds, tiles
from protclust.search.dask_workers import Workers
from protclust.search.memory import Memory
from protclust.search.packing import Packed
from protclust.search.tiles import Planner, Tile
from protclust.steps import Workspace, lent_table, sql

# Tier 1 is one sequence in 32, and each further tier a quarter of the one before. So about 400 relatives make a crowd:
# with fewer, aligning them all is as quick as choosing the nearest.
FIRST_SAMPLE, THINNING = 32, 4
CROWDED_HITS, MIN_BITS = 12, 50
CLIMBS = 3  # how often the links between groups are improved
_NEVER = 127  # the earlier depth of a new sequence


@dataclass
class Search:
    workspace: Workspace
    packed: Packed  # by seq_id
    hashes: np.ndarray
    workers: Workers | None

    @property
    def memory(self) -> Memory:
        return Memory(self.workspace, held=3 * len(self.packed.residues))

    def run(self, all_pairs: bool) -> None:
        self.memory.give_to_duckdb()
        self.workspace.run("search/tried", crowded_hits=CROWDED_HITS, min_bits=MIN_BITS, nearest=crowds.NEAREST)
        top = 0 if all_pairs else self._top_tier()
        for tier in range(top, -1, -1):
            self._compare_with_sample(tier, top)
        if self._columns("search/depths")["depth"].any():
            self._choose(self._nearest_pairs())
            if self.workspace.has_previous:
                self.workspace.run("search/add_earlier_chosen")
            self._align_chosen("Aligning the nearest in large families")
            self._search_between_groups(self._improved_links())

    def _top_tier(self) -> int:
        """The sparsest sample that crowds one of its own members. Each round reads everything, so none is wasted."""
        tiers, planner = self._columns("search/depths")["tier"] * (self.packed.lengths > 0), self._planner()
        for tier in range(int(tiers.max(initial=0)), 0, -1):
            sample, counts = np.flatnonzero(tiers >= tier), np.zeros(len(tiers), np.int64)
            for tile in planner.within(sample) if len(sample) > CROWDED_HITS else ():
                for hits in tile.search(self.packed, self.workspace.settings.threads):
                    strong = hits[hits["bitscore"] >= MIN_BITS]
                    np.add.at(counts, np.append(strong["query"], strong["target"]), 1)
            if counts.max() >= CROWDED_HITS:
                return tier
        return 0

    def _nearest_pairs(self) -> np.ndarray:
        state, sampled = self._columns("search/depths"), crowds.Ranked(**self._columns("search/sampled_hits"))
        context = self.workspace.settings.threads, self.workspace.progress
        with self.memory.for_kernels():
            return crowds.nearest_pairs(self.packed, sampled, state["tier"], state["depth"], self.hashes, *context)

    def _compare_with_sample(self, tier: int, top: int) -> None:
        """Search the sequences that are left against this tier, without the sparser ones that they have met."""
        state, planner = self._columns("search/depths"), self._planner()
        tiers, searched = np.minimum(state["tier"], top), self.packed.lengths > 0
        left, sample = searched & (state["depth"] == 0), searched & (tiers == tier)
        met, old = state["old_depth"] <= tier, state["old_depth"] < _NEVER

        def between(rows: np.ndarray, columns: np.ndarray) -> list[Tile]:
            sides = (rows & ~met, columns), (rows & met, columns & ~old)
            return [tile for side in sides for tile in planner.between(*map(np.flatnonzero, side))]

        both = left & sample
        planned = [
            *planner.within(np.flatnonzero(both & ~met)),
            *planner.between(np.flatnonzero(both & ~met), np.flatnonzero(both & met)),
            *between(left & (tiers < tier), sample),
            *between(left & (tiers >= tier), sample & ~left),
        ]
        task = f"Searching against one in {FIRST_SAMPLE * THINNING ** (tier - 1):,}" if tier else "Searching the rest"
        self.workspace.run(tier=tier, top_tier=top)
        self._search(planned, task if top else "Searching all against all", "search/add_sampled")
        self.workspace.run("search/add_earlier_sampled", *["search/crowded"] * (tier > 0))

    def _improved_links(self) -> dict[str, np.ndarray]:
        """A sampled link between two groups is seldom their best. Try each end with the other end's nearest."""
        hits = self._columns("search/crowded_hits")
        for _ in range(CLIMBS):
            with self.memory.for_kernels():
                tree, links = crowds.weak_links(hits["pair"])
            with self._chosen(links):
                pairs = self._columns("search/rival_links")["pair"]
            self._choose(pairs)
            self._align_chosen("Linking the groups of large families")
            with self._chosen(np.append(tree, pairs)):
                hits = self._columns("search/chosen_hits")
        return hits

    def _search_between_groups(self, hits: dict[str, np.ndarray]) -> None:
        """No sample shows the few hits that join two families, such as those of a domain that few members have."""
        depths, sampled = self._columns("search/depths")["depth"], crowds.Ranked(**self._columns("search/sampled_hits"))
        weights = (depths > 0) * FIRST_SAMPLE * THINNING ** (depths - 1.0)
        groups = crowds.separate_groups(hits["pair"], hits["bitscore"], sampled, weights)
        crowded = np.flatnonzero(depths)
        planned = self._planner().within(crowded[np.argsort(groups[crowded], kind="stable")])
        mixed = [replace(tile, groups=groups[tile.members]) for tile in planned if np.ptp(groups[tile.members])]
        self._search(mixed, "Searching between large families", "search/add_between_groups")

    def _choose(self, pairs: np.ndarray) -> None:
        with self._chosen(pairs):
            self.workspace.run("search/untried")

    def _align_chosen(self, task: str) -> None:
        pairs = self.workspace.connection.sql("SELECT pair_of(query_id, target_id) AS pair FROM untried").fetchnumpy()
        self._search(self._planner().listed(np.sort(pairs.pop("pair"))), task, "search/add_chosen")

    def _search(self, planned: list[Tile], task: str, store: str) -> None:
        workspace, progress = self.workspace, self.workspace.progress
        if not planned:
            return
        paths = {tile.path(workspace.scratch, self.hashes): tile for tile in planned}
        pending = {path: tile for path, tile in paths.items() if not path.exists()}
        progress.start(task, len(paths))
        if len(pending) < len(paths):
            progress.note(f"Resuming: {len(paths) - len(pending)} of {len(paths)} blocks are already searched.")
            progress.advance(len(paths) - len(pending))
        with self.memory.for_kernels():
            if self.workers:
                self.workers.search(pending, self.packed, progress)
            else:
                for path, tile in pending.items():
                    tiles.save(path, tile.search(self.packed, workspace.settings.threads, progress))
        workspace.run("search/found", store, tile_paths=[glob.escape(str(path)) for path in paths])

    def _planner(self) -> Planner:
        settings = self.workspace.settings
        if self.workers:
            wanted = self.workers.tiles_wanted(self.workspace.progress)
            return Planner(self.packed.lengths, settings.memory // 4, 1, wanted)
        return Planner(self.packed.lengths, self.memory.room, settings.threads)

    def _chosen(self, pairs: np.ndarray) -> AbstractContextManager[None]:
        ends = {"query_id": (pairs >> 32).astype(np.int32), "target_id": pairs.astype(np.int32)}
        return lent_table(self.workspace.connection, "chosen", pa.table(ends))

    def _columns(self, query: str) -> dict[str, np.ndarray]:
        return self.workspace.connection.sql(sql(query)).fetchnumpy()
