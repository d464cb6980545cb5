"""The lines of the queue. Each leads with what would change: the entry, its name, and the proposed one."""

from itertools import takewhile
from operator import eq

from textual.content import Content

from protclust.curation.queue import Item, Lead
from protclust.text import NO_NAME
from protclust.tui.pictures.picture import Picture
from protclust.tui.pictures.text import (
    GOOD,
    MUTED,
    STATUS_MARKS,
    WARNING,
    entry_label,
    fit,
    join,
    kind_name,
    shorten,
    text,
)

ROOMY = 100  # from here on, a line has room for the kind
KIND_WIDTH = 16
WIDEST_ENTRY = 22
MEASURED_ROWS = 50
ARROW = " → "


class QueueRows(Picture):
    def __init__(self, items: list[Item], selected: set[Item]) -> None:
        self.items, self.selected = items, selected
        self.height = len(items)

    def line(self, index: int, left: int, width: int) -> Content:
        item = self.items[index]
        mark, colour = ("!", WARNING) if item.is_disputed else STATUS_MARKS[item.status]
        head = join(
            text("●" if item in self.selected else " ", "$text-secondary"),
            text(mark, f"bold {colour}"),
            text(f"{item.priority:.2f} ", MUTED),
        )
        kind = fit(" " + kind_name(item.kind), KIND_WIDTH + 1, "$text-primary") if width >= ROOMY else Content("")
        room = width - head.cell_length - kind.cell_length - 1
        style = "" if item.status == "open" else MUTED
        if not item.lead:
            return join(head, fit(item.summary, room, style), kind)
        entry = fit(_entries(item.lead), self._entry_width(index), style).pad_right(1)
        return join(
            head, entry, fit(_change(item, item.lead, room - entry.cell_length, style), room - entry.cell_length), kind
        )

    def target(self, index: int) -> object:
        return self.items[index]

    def _entry_width(self, index: int) -> int:
        start = index - index % MEASURED_ROWS
        leads = (item.lead for item in self.items[start : start + MEASURED_ROWS])
        return min(max(len(_entries(lead)) for lead in leads if lead), WIDEST_ENTRY)


def _entries(lead: Lead) -> str:
    return entry_label(lead) + f" +{lead.entries - 1:,}" * (lead.entries > 1)


def _change(item: Item, lead: Lead, room: int, style: str) -> Content:
    name = lead.name or NO_NAME
    if item.status == "dismissed":
        return shorten(name, room, style)
    if lead.new_name:
        old, new = contrast(name, lead.new_name, room - len(ARROW))
        return join(text(old, style), text(ARROW, MUTED), text(new, style or GOOD))
    if lead.new_ec_numbers is not None:
        before, after = f"EC {lead.ec_numbers or 'none'}", lead.new_ec_numbers or "none"
        asked = join(text(f"  {before}{ARROW}", MUTED), text(after, style or GOOD))
    elif lead.new_is_fragment is not None:
        asked = join(text(ARROW, MUTED), text("fragment" if lead.new_is_fragment else "not a fragment", style or GOOD))
    else:  # the summary stands in for a proposal, without repeating who it is about
        claim = item.summary
        for known in (f"{lead.accession} ", "named ", f"'{name}' ", f"{name} "):
            claim = claim.removeprefix(known)
        return join(shorten(name, min(len(name), room // 2), style), text(claim, MUTED), between="  ")
    return shorten(name, min(len(name), max(room - asked.cell_length, room // 3)), style) + asked


def contrast(old: str, new: str, room: int) -> tuple[str, str]:
    """Two names in `room` cells. The new one first loses the words at either end that it shares with the old."""
    if len(old) + len(new) > room:
        before, after = old.split(" "), new.split(" ")
        head = _shared(before, after[:-1])
        tail = _shared(before[head:][::-1], after[head + 1 :][::-1])
        new = " ".join([*["…"] * bool(head), *after[head : len(after) - tail], *["…"] * bool(tail)])
    old = shorten(old, min(len(old), max(room // 2, room - len(new)))).plain
    return old, shorten(new, min(len(new), room - len(old))).plain


def _shared(ours: list[str], theirs: list[str]) -> int:
    return sum(takewhile(bool, map(eq, ours, theirs)))
