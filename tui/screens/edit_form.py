"""Asks what a finding should change: the name, the EC numbers and the fragment flag."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Label, Static

from protclust.curation.amending import PARTS, parsed_ec_numbers
from protclust.errors import ProtclustError
from protclust.evidence.edits import Edit
from protclust.tui.keys import key
from protclust.tui.pictures.text import BAD, MUTED, text
from protclust.tui.screens.dialog import Form
from protclust.tui.widgets.field import Field
from protclust.tui.widgets.option import Option

SEVERAL = "(several)"
NO_NUMBER = "none"


class EditForm(Form):
    """Shows what the entries would have afterwards. Its answer has only the parts that the curator has changed."""

    BINDINGS: ClassVar[list[BindingType]] = [key("ctrl+r", "reset", "Go back to the detector's proposal")]
    hint = "↑↓: line · enter: save · ctrl+r: as proposed · esc: cancel"

    def __init__(self, title: str, edits: list[Edit], answered: Callable[[dict[str, Any]], Any]) -> None:
        self._name_at_first = _common(edit.new_name or edit.name or "" for edit in edits)
        self._numbers_at_first = _common(_listed(edit.numbers_after) for edit in edits)
        self._new_name = Field(lambda _: self.action_accept(), self._name_at_first, "as it is")
        self._numbers = Field(lambda _: self.action_accept(), self._numbers_at_first, "as they are")
        self._new_name.select_on_focus = self._name_at_first == SEVERAL
        self._name_at_first = self._new_name.value  # as it is shown, without control codes

        flags = {edit.is_fragment if edit.new_is_fragment is None else edit.new_is_fragment for edit in edits}
        self._flag_at_first = flags.pop() if len(flags) == 1 else None
        options: dict[str, bool | None] = {SEVERAL: None} if self._flag_at_first is None else {}
        self._flag = Option("Fragment", options | {"no": False, "yes": True}, self._flag_at_first)

        self._remark = Static(
            text(f"An empty line changes nothing. EC “{NO_NUMBER}” removes the numbers.", MUTED), id="remark"
        )
        now = _common(edit.name or "" for edit in edits), _common(_listed(edit.ec_numbers) for edit in edits)
        super().__init__(
            title,
            answered,
            "Now: {}; EC {}.".format(now[0] or "no name", now[1]),
            Horizontal(Label(text("Name", MUTED)), self._new_name, classes="line"),
            Horizontal(Label(text("EC numbers", MUTED)), self._numbers, classes="line"),
            self._flag,
            self._remark,
        )

    def action_accept(self) -> Any:
        parts: dict[str, Any] = {}
        name, numbers = self._new_name.value, self._numbers.value
        try:
            if name != self._name_at_first:
                parts |= {"suggested_name": name} if name.strip() else {"keep": ["name"]}
            if numbers != self._numbers_at_first and numbers.strip():
                parts["ec_numbers"] = [] if numbers.strip().lower() == NO_NUMBER else parsed_ec_numbers(numbers)
            elif numbers != self._numbers_at_first:
                parts["keep"] = [*parts.get("keep", ()), "ec_numbers"]
        except ProtclustError as error:
            self._remark.update(text(str(error), BAD))
            return self.set_focus(self._numbers)
        if self._flag.value != self._flag_at_first:
            parts["is_fragment"] = self._flag.value
        return self.answer(parts)

    def action_reset(self) -> Any:
        return self.answer({"reset": PARTS})


def _listed(numbers: list[str]) -> str:
    return ", ".join(numbers) or NO_NUMBER


def _common(values: Iterable[str]) -> str:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else SEVERAL
