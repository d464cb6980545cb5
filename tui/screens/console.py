"""The SQL console."""

from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from protclust import explore
from protclust.console import Cancelled, Column, Console, Relation, Result, WouldWrite, examples
from protclust.explore import Place
from protclust.text import counted
from protclust.tui.background import Lane
from protclust.tui.keys import key
from protclust.tui.pictures import reference
from protclust.tui.pictures.grid import Grid
from protclust.tui.pictures.picture import FindingLink, choices, message
from protclust.tui.pictures.text import BAD, MUTED, join, text
from protclust.tui.screens.dialog import Picker, Prompt
from protclust.tui.screens.page import EVERYWHERE, Page, bindings_of
from protclust.tui.widgets.key_bar import KeyBar
from protclust.tui.widgets.result_grid import ResultGrid, grid_of
from protclust.tui.widgets.sql_editor import SqlEditor
from protclust.tui.widgets.viewer import Tab, Viewer

ROWS_SHOWN = 5000
QUERIES_KEPT = 200


class ConsoleScreen(Page):
    INTRODUCTION = (
        "DuckDB SQL. Enter runs a query that ends with a semicolon. Enter on a result opens the finding, entry or "
        "family in that cell. A statement that could change anything is run only if you then say so."
    )
    KEYS: ClassVar[dict[str, list[BindingType]]] = {
        "Query": [
            key("ctrl+r,f5,ctrl+enter", "run", "Run the query, or the selected part of it", "Run"),
            key("escape", "back", "Cancel the running query, or else leave the console", "Back"),
            key("ctrl+s", "save", "Save all rows of the result", "Save"),
            key("f2", "consult(0)", "Show the schema", "Schema"),
            key("f3", "consult(1)", "Show example queries", "Examples"),
            key("f4", "consult(2)", "Show earlier queries", "History"),
            key("tab", "complete", "Complete the word, or else go to the next pane"),
            key("y", "copy", "Copy the cell"),
            key("enter", "enter", "Run a query that ends with a semicolon"),
        ],
        "Everywhere": [binding for binding in EVERYWHERE if "console" not in str(binding)],
    }
    BINDINGS: ClassVar[list[BindingType]] = bindings_of(KEYS)

    def __init__(self) -> None:
        super().__init__()
        self._sql = Console(self.session.database)
        self._history: list[str] = self.session.memory.get("queries", [])
        self._offers = Label(id="completions")
        self.editor = SqlEditor("", self._offer)
        self.results = ResultGrid(self._open_cell)
        self.results.add_class("pane")
        self.reference = Viewer(self._take, id="reference")
        self._unfolded: set[str] = set()
        self._runner, self._reader = Lane(self), Lane(self)
        self.is_querying = False
        self._shown_query = ""

    def compose(self) -> ComposeResult:
        with Horizontal(classes="title"):
            yield Label(text("SQL console", "bold"), id="product")
            yield Label(text(f" {self.session.database.path.name}, read-only unless you say otherwise", MUTED))
        with Horizontal():
            yield self.reference
            with Vertical(id="work"):
                with Vertical(id="editing", classes="pane") as editing:
                    editing.border_title = "Query"
                    yield self.editor
                    yield self._offers
                yield self.results
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.editor)
        self.results.show(message("End a query with a semicolon, and press Enter. F3 has examples."))
        self.watch(self.app, "theme", self._match_theme)
        self._load_schema()

    def on_unmount(self) -> None:
        self._sql.cancel()

    def _match_theme(self) -> None:
        self.editor.theme = "css" if self.app.current_theme.dark else "github_light"

    def _load_schema(self) -> None:
        def loaded(words: tuple[list[Relation], list[str]]) -> None:
            self.editor.relations, self.editor.keywords = words
            self._show_reference()

        self._reader.run(lambda: (self._sql.schema(), self._sql.keywords()), loaded, self.session.complain)

    def _show_reference(self) -> None:
        tabs = [
            Tab("Schema", partial(reference.schema, self.editor.relations, self._unfolded)),
            Tab("Examples", partial(reference.queries, [(example.title, example.sql) for example in examples()])),
            Tab("History", partial(reference.queries, [(query, query) for query in self._history])),
        ]
        self.reference.show(tabs, self.reference.current, keep_place=True)

    def _offer(self, words: list[str]) -> None:
        offers = join(text("tab", "bold $text-primary"), *(text(word, MUTED) for word in words), between="  ")
        self._offers.update(offers if words else "", layout=False)

    def _take(self, item: Relation | Column | reference.Query) -> None:
        if isinstance(item, Relation):
            self._unfolded ^= {item.name}
            return self._show_reference()
        if isinstance(item, Column):
            self.editor.insert(item.name)
        else:
            self.editor.put(item.sql)
        self._edit()

    def _edit(self) -> None:
        self.remove_class("consulting")
        self.set_focus(self.editor)

    def _run(self, query: str, write: bool = False) -> None:
        def job() -> tuple[Result, Grid]:
            result = self._sql.run(query, write=write, limit=ROWS_SHOWN)
            return result, grid_of(result)

        def done(outcome: tuple[Result, Grid]) -> None:
            result, grid = outcome
            self.is_querying, self._shown_query = False, "" if write else query
            rows = counted(result.table.num_rows, "row")
            count = f"The first {rows} (ctrl+s saves all)" if result.truncated else rows
            self.results.border_title = f"{count} in {result.seconds:.2f} s"
            self.results.show((lambda size: grid) if grid.heads else message("Done."))
            if write:
                self._load_schema()

        def failed(error: Exception) -> None:
            self.is_querying, self._shown_query = False, ""
            self.results.border_title = "Cancelled" if isinstance(error, Cancelled) else "Not run"
            self.results.show(message(str(error), MUTED if isinstance(error, Cancelled) else BAD))
            if isinstance(error, WouldWrite) and self.is_current:
                options = choices({"Leave everything as it is": False, "Run it, and allow changes": True})
                self.app.push_screen(Picker("Allow changes?", answered, options, str(error)))

        def answered(allowed: bool) -> None:
            if allowed:
                self._run(query, write=True)

        self.is_querying = True
        self.results.border_title = "Running… (escape cancels)"
        self._runner.run(job, done, failed)

    def _open_cell(self, _: object) -> Any:
        """The current cell if it names something, or else the first in its row that does."""
        cells, database = [cell for cell in self.results.cells if not cell.strip("-.").isdigit()], self.session.database

        def find() -> FindingLink | Place | None:
            with database.snapshot():
                for cell in dict.fromkeys(self.results.cells[:1] + cells):
                    if self.session.is_finding(cell):
                        return FindingLink(cell)
                    if places := explore.identify(database, cell):
                        return places[0]
            return None

        def found(target: object) -> Any:
            return self.session.open(target) if target else self.session.inform("Nothing in this row has a page.")

        self._reader.run(find, found, self.session.complain)

    def action_run(self) -> None:
        query = (self.editor.selected_text or self.editor.text).strip()
        if self.is_querying:
            self.session.inform("A query is running. Escape cancels it.")
        elif query:
            self._history = [query, *(other for other in self._history if other != query)][:QUERIES_KEPT]
            self.session.memory.set(queries=self._history)
            self._show_reference()
            self._run(query)

    async def action_enter(self) -> None:
        if self.focused is not self.editor:
            await self.app.run_action("open", self.focused)
            return
        if self.editor.text.rstrip().endswith(";") and self.editor.cursor_at_last_line:
            self.action_run()
        else:
            self.editor.insert("\n")

    def action_complete(self) -> None:
        if self.focused is self.editor and not self.editor.complete() and self.results.cells:
            self.set_focus(self.results)
        elif self.focused is not self.editor:
            self._edit()

    def action_consult(self, tab: int) -> None:
        self.add_class("consulting")
        self.reference.choose(tab)
        self.set_focus(self.reference.sheet)

    def action_back(self) -> None:
        if self.is_querying:
            self._sql.cancel()
        elif self.focused is self.reference.sheet:
            self._edit()
        else:
            self.app.pop_screen()

    def action_copy(self) -> None:
        for cell in self.results.cells[:1]:
            self.app.copy_to_clipboard(cell)
            self.session.inform("Copied the cell.")

    def action_save(self) -> Any:
        if not (query := self._shown_query) or self.is_querying:
            return self.session.complain("There is no result to save yet.")

        def save(path: Path) -> None:
            def saved(outcome: int | Exception) -> None:
                self.is_querying = False
                if isinstance(outcome, Exception):
                    self.session.complain(outcome)
                else:
                    self.session.inform(f"Saved {counted(outcome, 'row')} to {path}.")

            self.is_querying = True
            self._runner.run(partial(self._sql.save, query, path), saved, saved)

        explanation = "The suffix gives the format: tsv, csv, json, xlsx or parquet."
        return self.app.push_screen(
            Prompt("Save all rows", partial(self.session.with_new_file, save), "result.tsv", explanation)
        )
