"""Finds each query's nearest targets: among given sequences, or in a database.

A query's hits depend on it and the targets alone, so one protein gets what it would get among thousands.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from protclust.kernel import in_threads
from protclust.progress import SILENT, Progress
from protclust.search.align import ALIGNMENT, HIT, align_pairs, hits_among, in_batches, unmask
from protclust.search.candidates import candidate_pairs
from protclust.search.packing import Packed, Sequences, as_arrow, ends_of
from protclust.search.seeds import SHAPES, SHORT_SHAPES
from protclust.search.tiles import Planner
from protclust.steps import sql

# A few shapes find nearly all strong hits. After each round, a query stops if its last kept hit has so many bits.
ROUNDS = ((SHAPES[:2], 200), (SHAPES[2:6], 100), (SHAPES[6:] + SHORT_SHAPES, 0))
# A redundant sequence is 80% identical to its representative, so only those of the best few can be the best hit.
OPENED, MIN_SHARE_OF_BEST = 10, 0.75
_QUERIES_PER_BLOCK = 16_000
_TILE_MEMORY = 600_000_000


def nearest_hits(
    queries: Sequences, targets: Sequences, keep: int, threads: int, progress: Progress = SILENT
) -> np.ndarray:
    """Each query's best `keep` `HIT`s, by query and then best first. Progress advances by one for each query.

    Queries and targets are named by their indices. Weak hits are included: filter by E-value.
    """
    search = _Search(queries, targets, threads)
    found = [np.empty(0, HIT)]
    for first in range(0, len(queries), _QUERIES_PER_BLOCK):
        found.append(search.nearest(np.arange(first, min(first + _QUERIES_PER_BLOCK, len(queries))), keep, progress))
    hits = np.concatenate(found)
    hits["target"] -= len(queries)
    return hits


def nearest_in_database(
    connection: DuckDBPyConnection,
    catalog: str,
    queries: Sequences,
    keep: int,
    threads: int,
    progress: Progress = SILENT,
) -> np.ndarray:
    """`nearest_hits` in the database attached as `catalog`. Targets are its seq_ids.

    The first hit is the best of all its sequences. The others are representatives, and so not near-copies of it.
    """

    def fetch(step: str, **params: object) -> pa.Table:
        tables = {name: '"{}".{}'.format(catalog.replace('"', '""'), name) for name in ("sequences", "redundancy")}
        return connection.sql(sql(f"search/{step}"), params=tables | params).to_arrow_table()

    representatives = fetch("database_representatives")
    hits = nearest_hits(queries, representatives["sequence"], keep, threads, progress)
    hits["target"] = representatives["seq_id"].to_numpy()[hits["target"]]
    del representatives

    best = hits["bitscore"][np.searchsorted(hits["query"], hits["query"])]
    opened = hits[(_ranks(hits) < OPENED) & (hits["bitscore"] >= MIN_SHARE_OF_BEST * best)]
    members = fetch("database_members", rep_ids=np.unique(opened["target"]).tolist())
    rows = pa.table({"rep_id": members["rep_id"], "row": np.arange(len(members))})
    pairs = pa.table({"query": opened["query"], "rep_id": opened["target"]}).join(rows, "rep_id", join_type="inner")
    query, row = pairs["query"].to_numpy(), pairs["row"].to_numpy()
    closer = np.empty(len(pairs), HIT)
    closer["query"], closer["target"] = query, members["seq_id"].to_numpy()[row]
    both = _joined(queries, members["sequence"])
    closer[list(ALIGNMENT.names or ())] = align_pairs(both, query, len(queries) + row, threads)
    first = _top(np.concatenate([hits, closer]), 1)
    return _top(np.concatenate([first[np.isin(first["target"], closer["target"])], hits]), keep)


class _Search:
    """Queries, then targets. A target is masked only once it is a candidate, which most never are."""

    def __init__(self, queries: Sequences, targets: Sequences, threads: int) -> None:
        plain = Packed.plain(_joined(queries, targets))
        self._packed, self._threads = replace(plain, scored=plain.residues.copy()), threads
        self._masked, self._targets = np.zeros(len(plain), bool), np.arange(len(queries), len(plain))
        self._mask(np.arange(len(queries)))
        self._seeded = replace(plain, scored=self._packed.scored.copy())  # whichever targets are masked later

    def nearest(self, queries: np.ndarray, keep: int, progress: Progress) -> np.ndarray:
        hits, tried, left = np.empty(0, HIT), np.array([np.iinfo(np.int64).max]), queries
        for patterns, enough_bits in ROUNDS:
            pairs = self._candidates(left, patterns)
            pairs = pairs[tried[np.searchsorted(tried, pairs)] != pairs]
            tried = np.sort(np.append(tried, pairs))
            self._mask(ends_of(pairs)[1])
            found = in_threads(lambda batch: self._best(batch, keep), in_batches(pairs), self._threads)
            hits = _top(np.concatenate([hits, *found]), keep)
            left = np.setdiff1d(left, hits["query"][(_ranks(hits) == keep - 1) & (hits["bitscore"] >= enough_bits)])
            progress.advance(len(queries) / len(ROUNDS))
        return unmask(self._packed, hits["query"], hits["target"], hits, self._threads)

    def _candidates(self, queries: np.ndarray, patterns: tuple[str, ...]) -> np.ndarray:
        pairs = [np.empty(0, np.int64)]
        for tile in Planner(self._packed.lengths, _TILE_MEMORY, self._threads).between(queries, self._targets):
            parts = candidate_pairs(self._seeded, tile.members, tile.split, self._threads, lambda _: None, patterns)
            pairs += [part for part, _ in parts]
        return np.sort(np.concatenate(pairs))

    def _best(self, pairs: np.ndarray, keep: int) -> np.ndarray:
        return _top(hits_among(self._packed, pairs), keep)

    def _mask(self, needed: np.ndarray) -> None:
        self._packed.correct(np.unique(needed[~self._masked[needed]]), self._threads)
        self._masked[needed] = True


def _joined(first: Sequences, second: Sequences) -> pa.ChunkedArray:
    return pa.chunked_array([*as_arrow(first).chunks, *as_arrow(second).chunks], pa.large_string())


def _ranks(hits: np.ndarray) -> np.ndarray:
    return np.arange(len(hits)) - np.searchsorted(hits["query"], hits["query"])


def _top(hits: np.ndarray, keep: int) -> np.ndarray:
    hits = hits[np.lexsort((hits["target"], -hits["bitscore"], hits["query"]))]
    return hits[_ranks(hits) < keep]
