import re

import duckdb

import protclust
from protclust.console import Column, Relation, examples
from protclust.steps import sql
from protclust.tui.widgets.sql_editor import completions


def test_from_an_entry_to_its_groups_and_back(ui):
    @ui(size=(100, 40))
    async def _(user):
        await user.press("j", "j", "i")
        assert "entry P30003" in user.screen
        assert "─Urease_alpha─" in user.screen
        await user.click("CLAN cluster", times=2)
        await user.press("3")
        user.matches("explorer_species")
        await user.press("2")
        await user.press("G", "enter")
        assert "P30003 › C1 › P40002" in user.screen
        await user.press("escape")
        assert "▌ P40002" in user.screen
        await user.press("escape", "escape")
        assert user.app.screen is user.app.queue_screen


def test_every_tab_of_every_kind_of_group_draws(ui):
    @ui(size=(100, 30))
    async def _(user):
        await user.press("i")
        for group in ("SF3", "F3", "C1", "Thermus thermophilus"):
            await user.press("/")
            await user.paste(group)
            await user.press("enter")
            assert user.app.screen.trail[-1].place.id == group
            for tab in user.app.screen.viewer.tabs[1:]:
                await user.press("]")
                assert tab.drawing, f"{group} {tab.title}"


def test_any_entry_is_explained(ui, database):
    with duckdb.connect(database.path) as connection:
        connection.execute(f"DROP TABLE gene_neighbours; {sql('public/gene_neighbours')}")

    def is_explained(user, accession):
        return " ".join(" ".join(protclust.explain(database, accession).lines()[:3]).split()) in " ".join(
            user.screen.split()
        )

    @ui(size=(140, 31))
    async def _(user):
        assert "Neighbouring genes" in user.screen
        await user.press("8")
        assert is_explained(user, "P10005")
        await user.press("i", "/", *"P30001", "enter")
        assert re.search(r"↓ P20004 .* bp\n.*↓ P30001 .*\n.*↓ P40001 .* bp", user.screen)
        await user.press("2")
        assert is_explained(user, "P30001")


def test_a_search_leads_to_a_finding_that_the_filter_hides(ui):
    @ui(size=(100, 40))
    async def _(user):
        await user.press("s", "i", *"P20004", "enter")
        await user.click("half as long", times=2)
        assert user.current == "partial"


def test_a_query_is_completed_run_saved_and_followed(ui, tmp_path):
    @ui(size=(120, 30))
    async def _(user):
        await user.press(":")
        await user.paste("SELECT accession, finding_id FROM finding_entries SEMI JOIN pro")
        await user.press("t", "tab")
        await user.paste(" USING (accession) WHERE role = 'subject' ORDER BY 1")
        await user.press(";", "enter")
        assert "10 rows in" in user.screen
        await user.press("ctrl+s")
        await user.press("enter")
        assert (tmp_path / "result.tsv").read_text().splitlines()[:2] == ["accession\tfinding_id", "P10005\tmisnamed"]
        await user.press("tab", "j", "j", "enter")
        assert "entry P10007" in user.screen
        await user.press("escape", "l", "enter")
        assert user.current == "odd"

    @ui
    async def _(user):
        await user.press(":")
        await user.press("f4")
        await user.press("enter")
        assert "FROM finding_entries" in user.app.screen.editor.text


def test_the_schema_and_the_examples_are_at_hand(ui):
    @ui
    async def _(user):
        await user.press(":")
        await user.press("f2")
        await user.press("enter")
        first = user.app.screen.editor.relations[0]
        assert first.description[:50] in user.screen
        await user.press("f3", "enter", "ctrl+r")
        assert user.app.screen.editor.text == examples()[0].sql
        assert re.search(r"\d rows? in", user.screen)
        assert user.app.screen.editor.is_syntax_aware


def test_the_console_changes_nothing_unless_asked(ui, database):
    tables = "FROM duckdb_tables() WHERE table_name = 'mine'"

    @ui
    async def _(user):
        await user.press(":")
        await user.paste("CREATE TABLE mine AS SELECT 1;")
        await user.press("enter")
        await user.press("enter")
        assert not database.query(tables)
        await user.press("ctrl+r")
        await user.press("j", "enter")
        assert database.query(tables)


def test_a_query_can_be_cancelled_and_odd_values_are_shown(ui):
    @ui(size=(200, 30))
    async def _(user):
        await user.press(":")
        console = user.app.screen
        console.editor.put("SELECT max(hash(range)) FROM range(10000000000000)")
        await user.press("ctrl+r", settle=False)
        while not console._sql._running:
            await user.pilot.pause(0.01)
        await user.press("escape")
        assert "cancelled" in user.screen

        for query, shown in [
            ("SELECT '[bold]' || chr(27) AS \"[red]\", NULL AS none", "[bold]\\x1b  NULL"),
            ("SELECT nonsense", "nonsense"),
            ("SELECT 1 WHERE false", "0 rows"),
            ("SELECT now(), INTERVAL 1 DAY, 'a'::BLOB, uuid(), MAP {1: 2}", "1 row in"),
            ("SELECT 'infinity'::DATE", "▸"),  # Python has no such date, and the UI stays open
            ("FROM range(6000)", "The first 5,000 rows"),
        ]:
            console.editor.put(query)
            await user.press("ctrl+r")
            assert shown in "\n".join(user.screen.splitlines()[9:])


def test_completions_prefer_the_columns_of_named_tables():
    relations = [
        Relation("proteins", "view", "", [Column("sequence", "", "")]),
        Relation("findings", "view", "", [Column("summary", "", "")]),
    ]

    def offered(before, after=""):
        return completions(before, before + after, relations, ["SELECT", "FROM"])

    assert offered("SELECT s", " FROM findings") == ["summary", "sequence", "SELECT"]
    assert offered("SELECT * FROM f") == ["findings"]
    assert offered("se") == ["SELECT", "sequence"]
    assert offered("SELECT 'se") == offered("SELECT ") == []
