from dataclasses import replace
from itertools import product

import pytest

from protclust.curation.decisions import STATUSES, Conflict, decide
from protclust.curation.queue import Filter, Queue
from tests.curated import RANKED


def ids(queue, **wanted):
    return [item.finding_id for item in queue.select(Filter(**{"is_work": None} | wanted))]


def test_text_and_taxon_filters(database):
    queue = Queue(database)
    for text, expected in {
        "": RANKED,
        "UREASE": ["fused", "subunits"],
        "subunits, urease both": ["fused"],
        "aroK": ["misnamed"],  # a gene
        "p10006": ["misnamed"],  # a subject that the summary does not name
        "uraese": ["fused", "subunits"],
        "dehidrog": ["misnamed", "odd"],  # mistyped, and half typed
        "P10009": [],  # an accession is never guessed
        "urease kinase": [],
        "'; DROP": ["odd"],
    }.items():
        assert ids(queue, text=text) == expected, text
    for taxon, expected in {
        "archaea": ["forms"],
        "Pyroc": ["forms"],
        "human": ["odd"],
        "9606": ["odd"],
        "960": [],
        "bacteria": ["misnamed", "partial", "fused", "subunits"],
    }.items():
        assert ids(queue, taxon=taxon) == expected, taxon


def test_each_count_is_what_that_choice_would_show(database):
    queue = Queue(database)
    queue.decide([queue.items["fused"], queue.items["forms"]], "deferred")
    for parts in product([None, "open"], [None, "fusion"], [""], ["", "urease"], [None, True, False]):
        wanted = Filter(*parts)
        counts = queue.counts(wanted)
        for part in ("status", "kind", "is_work"):
            assert all(getattr(wanted, part) in (None, getattr(item, part)) for item in queue.select(wanted))
        for status in STATUSES:
            assert counts.by_status[status] == len(queue.select(replace(wanted, status=status)))
        for is_work, kind in queue.kinds:
            assert counts.by_kind[is_work, kind] == len(queue.select(replace(wanted, is_work=is_work, kind=kind)))


def test_a_lead_follows_the_edit_in_force(database):
    queue = Queue(database)
    item = queue.items["misnamed"]
    assert item.lead == ("P10005", False, 2, "Shikimate kinase", "Malate dehydrogenase", "2.7.1.71", "1.1.1.37", None)
    decide(database, "misnamed", keep=["name", "ec_numbers"], entry="P10005")
    queue.describe(queue.refresh())
    assert (item.lead.accession, item.lead.new_name) == ("P10006", "Malate dehydrogenase")


def test_taking_in_a_decision_is_not_seeing_it(database):
    queue = Queue(database)
    item = queue.items["odd"]
    queue.decide([queue.items["fused"]], "confirmed", curator="first curator")
    queue.decide([item], "confirmed", curator="first curator")
    decide(database, "odd", "dismissed", curator="second curator", force=True)
    assert queue.refresh() == [item]
    assert (item.status, queue.refresh()) == ("dismissed", [])
    with pytest.raises(Conflict):
        queue.decide([item], "deferred")
    with pytest.raises(Conflict):
        queue.undo()
    assert queue.undo() == [queue.items["fused"]]
    assert ids(Queue(database), status="dismissed") == ["odd"]


def test_a_large_batch_does_not_stay_in_the_journal(database, monkeypatch):
    monkeypatch.setattr("protclust.curation.queue.LONG_JOURNAL", 1)
    queue = Queue(database)
    queue.decide([queue.items["odd"]], "deferred")
    assert database.waiting() > 0
    queue.decide([queue.items["fused"], queue.items["forms"]], "deferred")
    assert database.waiting() == 0
    queue.undo()
    assert database.waiting() == 0
