"""Correcting a finding: a note, its edit, whom it concerns, and which side is wrong."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from protclust.curation.decisions import sign
from protclust.curation.queue import Item
from protclust.evidence.edits import Edit
from protclust.evidence.model import Entry, Evidence
from protclust.text import NO_NAME, counted
from protclust.tui.pictures.grid import Listing
from protclust.tui.pictures.picture import choices
from protclust.tui.pictures.text import entry_label
from protclust.tui.screens.deciding import Decider
from protclust.tui.screens.dialog import Picker, Prompt
from protclust.tui.screens.edit_form import EditForm

if TYPE_CHECKING:
    from protclust.tui.session import Session


class Editor:
    """`note` and `edit` concern all `chosen` findings, and the other dialogs the one `shown`.

    `pointed` is the entry under the cursor, where a list of entries starts.
    """

    def __init__(
        self, app: "Session", decider: Decider, chosen: list[Item], shown: Evidence, pointed: str | None
    ) -> None:
        self._app, self._decider, self._chosen, self._shown, self._pointed = app, decider, chosen, shown, pointed
        self._item = app.queue.items[shown.finding.finding_id]

    def note(self) -> Any:
        items = self._chosen
        curator = sign(self._app.curator)["curator"]
        own = [note.note for note in self._shown.finding.notes if note.curator == curator and items == [self._item]]
        before = own[-1] if own else ""

        def written(note: str) -> Any:
            return note == before or self._decider.record(items, "note saved", note=note)

        title = "Note" if len(items) == 1 else f"Note on {counted(len(items), 'finding')}"
        return self._app.push_screen(Prompt(title, written, before))

    def edit(self) -> Any:
        if self._chosen == [self._item]:
            return self._ask(self._chosen, self._shown.edits)
        return self._ask(self._chosen, [Edit(**row) for row in self._app.queue.edits(self._chosen)])

    def edit_one(self) -> Any:
        def chosen(entry: Entry) -> Any:
            return self._ask([self._item], [entry.edit] if entry.edit else [], entry.accession)

        subjects = self._shown.subjects
        return chosen(subjects[0]) if len(subjects) == 1 else self._choose("Edit one subject", subjects, chosen)

    def leave_out(self) -> Any:
        """One that is already out is taken back."""
        subjects = [entry for entry in self._shown.entries if entry.role == "subject"]
        if len(subjects) < 2:
            return self._app.complain("This finding has only one subject. Dismiss it instead.")
        out = {entry.accession for entry in self._shown.entries if entry.left_out}

        def chosen(entry: Entry) -> Any:
            what = f"{entry.accession} {'taken back' if entry.left_out else 'left out'}"
            return self._record(what, excluded=sorted(out ^ {entry.accession}))

        return self._choose("Leave an entry out, or take it back", subjects, chosen)

    def turn(self) -> Any:
        """Offers all the relatives of one name together, and then each alone."""
        if self._shown.finding.is_turned:
            options = choices({"Leave it turned": False, "Turn it back, and forget its edits": True})
            turn_back = partial(self._turn, "turned back", [])
            return self._app.push_screen(
                Picker("This finding was turned round", lambda yes: yes and turn_back(), options)
            )
        own = {(entry.name, *entry.ec_numbers) for entry in self._shown.subjects}
        by_name = defaultdict(list)
        for entry in self._shown.entries:
            if entry.role != "subject" and (entry.name, *entry.ec_numbers) not in own:
                by_name[entry.name, *entry.ec_numbers].append(entry)
        if not by_name:
            return self._app.complain("No relative in this finding has another name or EC number.")
        sets = [one for alike in by_name.values() for one in [alike] * (len(alike) > 1) + [[e] for e in alike]]

        def cells(entries: list[Entry]) -> list[str]:
            first = entries[0]
            who = entry_label(first) if len(entries) == 1 else f"all {len(entries):,}"
            trust = ", ".join(dict.fromkeys(entry.trust for entry in entries))
            return [who, first.name or NO_NAME, ", ".join(first.ec_numbers), trust]

        chosen = partial(self._turn, "turned round")
        heads, rows = ["Entry", "Name", "EC", "Trust"], list(map(cells, sets))
        explanation = "Which relatives are wrong? They become the subjects, and get the present subjects' name and EC."
        return self._app.push_screen(
            Picker(
                "Turn the finding round", chosen, lambda size: Listing(heads, rows, sets, size.width), explanation, 1
            )
        )

    def _record(self, what: str, **parts: Any) -> Any:
        return self._decider.record([self._item], what, **parts)

    def _turn(self, what: str, relatives: list[Entry]) -> Any:
        """This opens the finding again: what was accepted before was another edit."""
        return self._record(what, turned=[entry.accession for entry in relatives], status="open")

    def _ask(self, items: list[Item], edits: list[Edit], accession: str | None = None) -> Any:
        if any(item.status == "dismissed" for item in items):
            return self._app.complain("A dismissed finding changes nothing. Press o to reopen it.")
        title = f"Edit {edits[0].accession}" if len(edits) == 1 else f"Edit all {len(edits):,} subjects"
        title += f" of {len(items):,} findings" * (len(items) > 1)
        save = partial(self._decider.record, items, "edit saved", entry=accession)
        return self._app.push_screen(EditForm(title, edits, partial(self._edited, edits, save)))

    def _edited(self, edits: list[Edit], save: Callable[..., Any], parts: dict[str, Any]) -> Any:
        if not parts:
            return None
        keep, asked = parts.get("keep", []), {tuple(edit.numbers_after) for edit in edits}
        is_renamed = "suggested_name" in parts or "name" in keep
        is_answered = "ec_numbers" in parts or "ec_numbers" in keep
        if not is_renamed or is_answered or len(asked) > 1 or all(edit.new_ec_numbers is None for edit in edits):
            return save(**parts)
        # The numbers went with the name that has just been replaced, so they may be as wrong as it was.
        numbers = list(asked.pop())
        options = {
            "Leave the EC numbers as they are": parts | {"keep": [*keep, "ec_numbers"]},
            f"Still change them to {', '.join(numbers) or 'none'}": parts | {"ec_numbers": numbers},
        }
        return self._app.push_screen(Picker("And the EC numbers?", lambda answer: save(**answer), choices(options)))

    def _choose(self, title: str, entries: list[Entry], chosen: Callable[[Entry], Any]) -> Any:
        def cells(entry: Entry) -> list[str]:
            fate = "left out" if entry.left_out else entry.edit.request if entry.edit else ""
            return [entry_label(entry), entry.name or NO_NAME, entry.organism or "", fate]

        heads, rows = ["Entry", "Name", "Organism", "Change"], list(map(cells, entries))
        line = next((n for n, entry in enumerate(entries, 1) if entry.accession == self._pointed), 1)
        return self._app.push_screen(
            Picker(title, chosen, lambda size: Listing(heads, rows, entries, size.width), "", line)
        )
