import subprocess
import sys

from protclust.curation import decisions
from protclust.store import Database
from tests.curated import RANKED, build_curated


def stored(database, column="status"):
    """What a new process would find on disk."""
    rows = Database(database.path).query(f"SELECT finding_id, {column} AS value FROM findings WHERE curator NOTNULL")
    return {row["finding_id"]: row["value"] for row in rows}


def test_one_key_decides_and_moves_on_and_undo_goes_back(ui, database):
    @ui
    async def _(user):
        await user.press(*"cxjd")
        assert stored(database) == {"misnamed": "confirmed", "partial": "dismissed", "odd": "deferred"}
        assert set(stored(database, "curator").values()) == {"first curator"}
        assert user.current == "subunits"
        assert user.app.queue_screen.pane.evidence.finding.finding_id == "subunits"
        user.matches("after_deciding")

        await user.press("u", "u")
        assert user.current == "partial"
        assert stored(database) == {"misnamed": "confirmed", "partial": "open", "odd": "open"}
        await user.press("u", "u")
        assert "nothing to undo" in user.screen


def test_the_evidence_shown_is_always_that_of_the_current_finding(ui):
    @ui
    async def _(user):
        for finding_id in RANKED[1:]:
            await user.press("c")
            assert user.current == user.app.queue_screen.pane.evidence.finding.finding_id == finding_id
        await user.press("c")
        assert "that was the last one" in user.screen


def test_text_typed_ahead_becomes_a_note_and_never_a_decision(ui, database):
    note = "[bold]checked[/] =1+1 '; DROP x"

    @ui
    async def _(user):
        await user.press("n", *note, "enter", "e", *" 3", "backspace", "2", "enter")
        assert stored(database) == {"misnamed": "open"}
        assert stored(database, "note") == {"misnamed": note}
        assert note in user.screen
        await user.press("c", "n", *"dropped", "escape", "k", "7")
        assert stored(database, "suggested_name") == {"misnamed": "Malate dehydrogenase 2"}
        user.matches("history")


def test_several_findings_are_decided_and_undone_together(ui, database):
    @ui
    async def _(user):
        await user.press("space", "j", "space")
        assert "2 selected" in user.screen
        await user.press("x")
        assert stored(database) == {"misnamed": "dismissed", "fused": "dismissed"}
        await user.press("u")
        assert set(stored(database).values()) == {"open"}

        await user.press("A", "/", *"urease", "enter", "d")  # the filter hides four of the six
        assert [id_ for id_, status in sorted(stored(database).items()) if status == "deferred"] == [
            "fused",
            "subunits",
        ]


def test_an_entry_is_left_out_and_taken_back(ui, database):
    @ui
    async def _(user):
        await user.press("-")
        await user.press("j", "enter")
        assert stored(database, "excluded") == {"misnamed": ["P10006"]}
        await user.press("-", "enter")
        assert "no subject" in user.told
        await user.press("-", "j", "enter")
        assert stored(database, "excluded") == {"misnamed": []}


def test_a_colleagues_decision_is_never_overwritten_unseen(ui, database):
    @ui
    async def _(user):
        decisions.decide(database, "misnamed", "dismissed", note="a real kinase", curator="second curator")
        user.app.keep_up()  # the screen may change a moment before the key lands
        await user.settle()
        assert "Dismissed 1" in user.screen
        await user.press(*"ccc")
        assert "second curator" in user.screen
        await user.press("enter")
        assert stored(database) == {"misnamed": "dismissed"}

        decisions.decide(database, "misnamed", "deferred", curator="second curator")
        await user.press("c")
        await user.press("j", "enter")
        assert stored(database) == {"misnamed": "confirmed"}
        assert user.current == "partial"


def test_deciding_works_while_another_client_holds_the_file(ui, database):
    program = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", program, database.path], stdin=-1, stdout=-1) as client:
        client.stdout.readline()

        @ui
        async def _(user):
            await user.press(*"cx")
            assert "Nearest relatives" in user.screen

    assert stored(database) == {"misnamed": "confirmed", "partial": "dismissed"}


def test_a_decision_that_cannot_be_stored_does_not_move_on(ui, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    @ui
    async def _(user):
        monkeypatch.setattr(decisions.journal, "append", full)
        await user.press("c")
        assert user.current == "misnamed"
        assert "No space left" in user.told
        assert "Confirmed 0" in user.screen


def test_a_new_build_is_taken_in(ui, database):
    @ui
    async def _(user):
        await user.press("c")
        before = user.app.queue_screen
        build_curated(database.path)
        user.app.keep_up()
        await user.settle()
        await user.settle()
        assert user.app.queue_screen is not before
        assert user.listed == RANKED[1:]
        await user.press("x")
        assert stored(database) == {"misnamed": "confirmed", "partial": "dismissed"}
