import pytest
from textual.geometry import Size

from protclust import evidence
from protclust.curation.queue import Queue
from protclust.evidence.model import Bar, Diagram, Span
from protclust.explore import Network, Node
from protclust.store import Database
from protclust.tui.pictures import bars, entries, finding
from protclust.tui.pictures.labels import Labels
from protclust.tui.pictures.network import network
from protclust.tui.pictures.queue_rows import contrast
from protclust.tui.pictures.text import fit, shorten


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


def plain(picture, width=77, left=0):
    return [picture.line(index, left, width).plain for index in range(picture.height)]


@pytest.mark.parametrize("room", [30, 45, 58])
def test_a_row_shows_where_two_long_names_differ(room):
    stem = "Aspartyl/glutamyl-tRNA(Asn/Gln) amidotransferase subunit"
    old, new = contrast(f"{stem} A", f"{stem} B", room)
    assert (old[:4], old[-2:], new[-2:]) == ("Aspa", " A", " B")
    assert len(old + new) <= room
    assert contrast(f"L-lactate {stem}", f"Malate {stem}", room)[1] == "Malate …"


def test_a_network_names_the_minority_of_a_family():
    names = ["Malate dehydrogenase", "Malate dehydrogenase", "Lactate dehydrogenase"]
    nodes = [Node(f"P{n}", name, None, "F1", n / 2, n / 2) for n, name in enumerate(names)]
    lines = plain(network(Network(nodes, [], 3), Labels([]), Size(77, 12)))
    assert "A Malate dehydrogenase" in lines[0] and "B Lactate dehydrogenase" in lines[2]
    assert lines[-1].split() == ["B"]
