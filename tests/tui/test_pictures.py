import pytest
from protclust.tui.pictures import bars, entries, finding
from protclust.tui.pictures.text import fit, shorten
from textual.geometry import Size

from protclust import evidence
from protclust.curation.queue import Queue
from protclust.evidence.model import Bar, Diagram, Span
from protclust.store import Database


def test_real_findings_fit_the_width_of_any_terminal(built_demo):
    database = Database(built_demo)
    shown = list(evidence.load_many(database, Queue(database).items))
    assert shown
    for one in shown:
        for draw in (finding.overview, entries.table, entries.sources, entries.history):
            for width in (77, 133):
                picture = draw(one, Size(width, 20))
                lines = [picture.line(index, 0, width) for index in range(picture.height)]
                assert max(line.cell_length for line in lines) <= width, one.finding.summary


def test_a_tiny_fragment_still_shows_beside_a_giant():
    tiny = Bar("A", "tiny", 3, 34_997, True, [Span("B", 1, 3)], [], None)
    giant = Bar("B", "giant", 35_000, 0, False, [], [Span("kinase", 10, 20)], None)
    lines = [getattr(line, "content", line).plain for line in bars.coverage(Diagram([tiny, giant]), 77)]
    assert lines[0].count(bars.ALIGNED) == 1
    assert lines[0].index(bars.ALIGNED) == lines[1].rindex(bars.UNALIGNED)


@pytest.mark.parametrize("name", ["Glutamyl-tRNA amidotransferase subunit A", "蛋白質" * 9, "a\tb\nc\x1b[2J" * 4, ""])
def test_cells_have_exactly_their_width(name):
    assert {fit(name, 20).cell_length, shorten(name, 20).cell_length} == {20}
    assert shorten(name, 20).plain.isprintable()
