"""Forgiving search of the queue, quick enough to run on each key."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from protclust.steps import sql
from protclust.store import Database

if TYPE_CHECKING:
    from protclust.curation.queue import Item

RESULTS_KEPT = 128
MAX_TERMS = 20
SPELLINGS_TRIED = 2
_TERM = re.compile(r"\w{1,40}(?:\.\w{1,10}){0,3}")
_SPELLABLE = re.compile(r"[^\W\d_]{4,}")

Terms = tuple[str, ...]


class Search:
    """Each result narrows the one for a letter less, which is still at hand while someone types."""

    def __init__(self, database: Database, items: Mapping[str, "Item"]) -> None:
        from rapidfuzz import distance, process  # here, as it would delay the first screen or the first slip

        self._extract, self._slips = process.extract, distance.OSA.distance
        self._items = list(items.values())
        with database.reading() as connection:
            connection.execute(sql("queue/keywords"))
            self._vocabulary: dict[str, list[str]] = dict(connection.execute(sql("queue/vocabulary")).fetchall())
            rows = connection.execute("FROM queue_keywords")
            while batch := rows.fetchmany(500):  # small, so that other threads get their turn
                for finding_id, words, taxa in batch:
                    if item := items.get(finding_id):
                        item.words, item.taxa = words, taxa
        self._matching = lru_cache(RESULTS_KEPT)(self._find_matching)
        self._containing = lru_cache(RESULTS_KEPT)(self._find_containing)

    def find(self, taxon: str, text: str) -> list["Item"]:
        """The items in the taxon that have every term of the text, in their order."""
        return self._matching(taxon.strip().lower(), tuple(_TERM.findall(text.lower())[:MAX_TERMS]))

    def _find_matching(self, taxon: str, terms: Terms) -> list["Item"]:
        if not terms:
            mark = f"|{taxon}|" if taxon.isdigit() else "|" + taxon.replace("(", "|")
            return [item for item in self._items if mark in item.taxa] if taxon else self._items
        earlier, term = terms[:-1], terms[-1]
        if found := self._containing(taxon, earlier, term):
            return found
        return max((self._containing(taxon, earlier, word) for word in self._spellings(term)), key=len, default=[])

    def _find_containing(self, taxon: str, earlier: Terms, term: str) -> list["Item"]:
        items = self._containing(taxon, earlier, term[:-1]) if len(term) > 3 else self._matching(taxon, earlier)
        return [item for item in items if term in item.words]

    def _spellings(self, term: str) -> list[str]:
        """The known words closest to `term`, or their beginnings. Identifiers and numbers are never guessed."""
        if not _SPELLABLE.fullmatch(term):
            return []
        words = [word for letter in dict.fromkeys(term[:2]) for word in self._vocabulary.get(letter, ())]
        starts = [word[: len(term)] for word in self._vocabulary.get(term[0], ())]
        allowed = 1 if len(term) < 8 else 2
        close = self._extract(term, words + starts, scorer=self._slips, score_cutoff=allowed, limit=None)
        return list(dict.fromkeys(word for word, slips, _ in close if slips == close[0][1]))[:SPELLINGS_TRIED]
