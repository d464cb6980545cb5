"""Finds the nearest sequences of new proteins: landmarks lead to a few families, and those are searched whole."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from protclust.search.align import ALIGNMENT, align_pairs
from protclust.search.local import HIT, search_between
from protclust.search.packing import as_arrow
from protclust.steps import sql

NEIGHBOURS = 30
_FAMILIES = 3
_FAMILY_SHARE = 0.5  # of the best landmark's score, for another family to be searched too
_MIN_BITS = 28
_FEW = 8  # for so few proteins, aligning to every landmark is quicker than indexing the landmarks' seeds
_PAIRS_PER_BATCH = 500_000


class Neighbourhood:
    """The landmarks of a database, read once for any number of searches."""

    def __init__(self, connection: DuckDBPyConnection, threads: int) -> None:
        self.connection, self._threads = connection, threads
        self._landmarks = connection.sql(sql("explore/landmarks")).to_arrow_table()

    def landmark_hits(self, proteins: list[str]) -> np.ndarray:
        """`HIT`s on landmarks, by protein and then best first."""
        targets = self._landmarks["sequence"]
        if len(proteins) > _FEW:
            hits = search_between(proteins, targets, self._threads)
        else:
            hits = self._align(proteins, targets, *np.indices((len(proteins), len(targets))).reshape(2, -1))
        return _best_first(hits[hits["bitscore"] >= _MIN_BITS])

    def nearest(self, proteins: list[str], landmark_hits: np.ndarray) -> pa.Table:
        """The `HIT`s of each protein on its nearest sequences; their targets are seq_ids."""
        wanted = list(self._likely_families(landmark_hits))
        params = {"families": list({family for _, family in wanted})}
        members = self.connection.sql(sql("explore/family_sequences"), params=params).to_arrow_table()
        families, starts, sizes = np.unique(members["family"].to_numpy(), return_index=True, return_counts=True)
        rows = {
            family: np.arange(start, start + size) for family, start, size in zip(families, starts, sizes, strict=True)
        }
        load = np.cumsum([len(rows[family]) for _, family in wanted]) // _PAIRS_PER_BATCH
        found = [np.empty(0, HIT)]
        for batch in np.unique(load):
            pairs = [wanted[index] for index in np.flatnonzero(load == batch)]
            queries = np.concatenate([np.full(len(rows[family]), query) for query, family in pairs])
            needed, targets = np.unique(np.concatenate([rows[family] for _, family in pairs]), return_inverse=True)
            hits = self._align(proteins, members["sequence"].take(needed), queries, targets)
            hits["target"] = members["seq_id"].to_numpy()[needed[hits["target"]]]
            found.append(_top(hits))
        hits = _top(np.concatenate(found))
        return pa.table({name: hits[name] for name in HIT.names or ()})

    def _likely_families(self, hits: np.ndarray) -> Iterator[tuple[int, str]]:
        families = self._landmarks["family"].to_numpy()
        hits = hits[hits["bitscore"] >= _FAMILY_SHARE * hits["bitscore"][_first_of_query(hits)]]
        for own in np.split(hits, np.flatnonzero(np.diff(hits["query"])) + 1):
            for family in list(dict.fromkeys(families[own["target"]]))[:_FAMILIES]:
                yield int(own["query"][0]), family

    def _align(
        self, proteins: list[str], sequences: pa.ChunkedArray, queries: np.ndarray, targets: np.ndarray
    ) -> np.ndarray:
        both = pa.chunked_array([*as_arrow(proteins).chunks, *as_arrow(sequences).chunks])
        hits = np.empty(len(queries), HIT)
        hits["query"], hits["target"] = queries, targets
        hits[list(ALIGNMENT.names or ())] = align_pairs(both, queries, len(proteins) + targets, self._threads)
        return hits


def _best_first(hits: np.ndarray) -> np.ndarray:
    return hits[np.lexsort((hits["target"], -hits["bitscore"], hits["query"]))]


def _first_of_query(hits: np.ndarray) -> np.ndarray:
    return np.searchsorted(hits["query"], hits["query"])


def _top(hits: np.ndarray) -> np.ndarray:
    hits = _best_first(hits[hits["bitscore"] > 0])
    return hits[np.arange(len(hits)) - _first_of_query(hits) < NEIGHBOURS]
