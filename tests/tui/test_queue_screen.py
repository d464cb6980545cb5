import re
import subprocess
import sys
import threading

import pytest

from protclust import explore
from protclust.tui.memory import Memory
from tests.curated import RANKED, WORK, cite_reference


def test_each_kind_is_drawn_to_suit_it(ui):
    @ui(size=(140, 40))
    async def _(user):
        for finding_id in RANKED:
            user.matches(f"wide_{finding_id}")
            await user.press(*(["f", "G", "k", "k", "enter"] if finding_id == WORK[-1] else ["down"]))


def test_a_small_terminal(ui):
    @ui
    async def _(user):
        user.matches("small")
        for keys, name in [("2", "entries"), ("3z", "sources"), ("z1f", "kinds")]:
            await user.press(*keys)
            user.matches(f"small_{name}")
        await user.press("escape", "?")
        assert "Confirm: accept the change" in user.screen


def test_a_terminal_that_is_far_too_small(ui):
    @ui(size=(12, 5))
    async def _(user):
        for tab in "23456":
            await user.press(tab)
        await user.press(*"1cjj")
        await user.pilot.resize_terminal(80, 24)
        await user.settle()
        assert "0.60 P10007" in user.row


def test_without_colour_the_marks_remain(ui, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    @ui
    async def _(user):
        user.matches("small")
        segments = [segment for strip in user.strips for segment in strip if segment.style]
        colours = {colour for segment in segments for colour in (segment.style.color, segment.style.bgcolor)}
        assert all(colour is None or colour.is_default for colour in colours)
        assert {"Shikimate", "Malate"} <= {segment.text for segment in segments if segment.style.underline}


def test_names_stay_text_on_every_tab(ui):
    @ui(size=(200, 40))
    async def _(user):
        await user.press(*"jjj")
        for tab in "1234568i":
            await user.press(tab)
            assert "\x1b" not in user.screen
            assert "\n".join(user.screen.splitlines()[13 if tab != "i" else 0 :]).count("[bold]Toxin[/] <script>")
        await user.press("escape", "j", "k", "e")
        assert "\x1b" not in user.screen


def test_tree_network_and_alignment_mark_the_subjects(ui):
    @ui(size=(120, 40))
    async def _(user):
        await user.press("4")
        assert "◆ P10005  Shikimate kinase  Escherichia coli" in user.screen
        assert "P10001  Malate dehydrogenase" in user.screen
        await user.press("5")
        assert "◆ 2 subjects" in user.screen
        await user.press("6")
        assert " 10        20" in user.screen
        await user.press(*"LLLLL")
        assert " 110       120" in user.screen
        assert "◆ P10005" in user.screen


def test_entries_of_the_reference_are_marked_on_every_tab(ui, database):
    cite_reference(database)

    @ui(size=(120, 40))
    async def _(user):
        await user.press("G")
        assert "P10007 has the same sequence as P10007† (curated, in the reference)" in user.screen
        assert re.search(r"P10007† Malate dehydrogenase .* same curated", user.screen)
        for tab in "2346":
            await user.press(tab)
            assert "Q10001†" in user.screen and "@" not in user.screen
        await user.press("5")
        assert "Malate dehydrogenase" in user.screen.partition("Network")[2]
        await user.press("2")
        await user.click("P10007†", times=2)
        assert "cited from the reference" in user.screen
        assert "1.1.1.37 malate dehydrogenase" in user.screen
        await user.press("2")
        assert "never judged" in user.screen


def test_the_tree_opens_at_the_subject(ui):
    @ui(size=(80, 14))
    async def _(user):
        await user.press("4")
        for subject in ("P1000", "P20004", "P30003", "P10007"):
            assert f"◆ {subject}" in user.screen
            await user.press("j")


def test_slow_evidence_never_blocks_a_key(ui, monkeypatch):
    started, finish = threading.Event(), threading.Event()
    real = explore.phylogeny_of

    def slow(*arguments):
        started.set()
        finish.wait(60)
        return real(*arguments)

    monkeypatch.setattr(explore, "phylogeny_of", slow)

    @ui
    async def _(user):
        await user.press("4", settle=False)
        while not started.is_set():
            await user.pilot.pause(0.01)
        await user.press("c", "c", settle=False)
        assert user.current == "fused"
        finish.set()
        await user.settle()
        assert "◆ P30003" in user.screen


def test_filters(ui):
    @ui
    async def _(user):
        await user.press("/", *"shikmate", "enter")
        assert user.listed == ["misnamed", "partial"]
        await user.press("t", *"archaea", "enter")
        assert "Press f for the 1 with nothing to fix" in user.screen
        await user.press("f", "G", "enter")
        assert user.listed == ["forms"]
        await user.press("s")
        assert "No finding passes these filters" in user.screen
        await user.press("S", "escape")
        assert user.listed == ["forms"]
        await user.press("escape")
        assert user.listed == WORK


def test_leaving_a_search_or_a_filter_returns_to_the_finding(ui):
    @ui
    async def _(user):
        await user.press("j", "j")
        for there_and_back in (
            ["/", *"kinase", "escape"],
            ["/", *"kinase", "enter", "j", "escape"],
            ["/", *"zz", "backspace", "backspace", "enter"],
            ["f", "j", "enter", "escape"],
            ["s", "S"],
        ):
            await user.press(*there_and_back)
            assert (user.current, user.listed) == ("fused", WORK)
        await user.press("/", *"urease", "enter", "c", "escape")
        assert user.current == "odd"  # the next one down


def test_the_mouse(ui):
    @ui(size=(170, 34))
    async def _(user):
        await user.click("P30003")
        assert user.current == "fused"
        await user.click("2 Entries")
        await user.click("P40001", times=2)
        assert "entry P40001" in user.screen
        await user.press("escape")
        await user.click("x Dismiss")
        await user.click("Dismissed 1")
        assert user.listed == ["fused"]
        await user.click("All 4")
        await user.click("set apart")  # in the filter bar
        await user.press("G", "enter")
        assert user.listed == ["forms"]
        await user.click("│   fragment  ", offset=3)
        assert user.listed == ["partial"]


def test_reopening_returns_to_the_same_place(ui):
    @ui
    async def _(user):
        await user.press("/", *"kinase", "enter", "j", "2", "T")

    @ui
    async def _(user):
        assert (user.current, user.listed) == ("partial", ["misnamed", "partial"])
        assert user.app.queue_screen.pane.current == 1
        assert not user.app.current_theme.dark


@pytest.mark.parametrize("content", ["", "[1]", "\x00"])
def test_a_damaged_memory_is_forgotten(database, tmp_path, content):
    Memory.of_database(tmp_path, database.path).set(place=1)
    next(tmp_path.glob("*.json")).write_text(content)
    assert Memory.of_database(tmp_path, database.path).get("place", {}) == {}


def test_the_command_palette_runs_what_keys_do(ui):
    @ui
    async def _(user):
        await user.press("ctrl+p")
        await user.press(*"defer come")
        await user.press("enter")
        assert "Deferred 1" in user.screen


def test_links_are_copied_and_opened(ui, monkeypatch):
    opened = []
    monkeypatch.setattr("protclust.tui.session._open_in_window", opened.append)

    @ui
    async def _(user):
        await user.press("w", "y")
        assert opened == ["https://www.uniprot.org/uniprotkb/P10005/entry"]
        assert user.app.clipboard == "P10005"


def test_the_report_dialog(ui, tmp_path):
    @ui
    async def _(user):
        await user.press("c", "r")
        user.matches("report")
        await user.press("ctrl+u", *"sent.tsv")
        await user.press("down", "down", "down")
        await user.press("space", "enter")
        assert "P10005" in (tmp_path / "sent.tsv").read_text(encoding="utf-8")
        assert "marked 1 as reported" in user.told

        await user.press("r")
        await user.press("ctrl+u", *"sent.tsv", "enter")
        await user.press("enter")  # the first choice keeps the file
        assert "P10005" in (tmp_path / "sent.tsv").read_text(encoding="utf-8")


def test_the_first_screen_needs_no_heavy_library(database):
    program = (
        "import sys, protclust.cli, protclust.tui.app, protclust.tui.session as s, protclust.store, protclust.evidence;"
        "db = protclust.store.Database(sys.argv[1]); s.Queue(db).index(); protclust.evidence.load(db, 'misnamed');"
        "print(*sorted({'networkx', 'numba', 'numpy', 'pyarrow', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, database.path], text=True).strip() == ""


def test_curate_without_a_terminal_says_so(database):
    program = "from protclust.cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", program, "curate", "--db", database.path], capture_output=True, text=True
    )
    assert run.returncode == 1
    assert run.stderr.startswith("protclust: curate needs a terminal.")
