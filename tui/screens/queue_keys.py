"""The keys of the queue screen, and its few words of guidance."""

from textual.binding import BindingType

from protclust.curation.queue import Filter, Queue
from protclust.tui.keys import key
from protclust.tui.pictures.kinds import KindChoice
from protclust.tui.screens.page import EVERYWHERE, VIEWING

INTRODUCTION = (
    "Findings are ranked by priority, the chance that the entry should change. "
    "Read the overview, and press one key to decide. A finding's subjects are the entries that it would change. "
    "Signs: ✓ confirmed, ✗ dismissed, » deferred, ↗ reported, ! in conflict, ● selected, ◆ subject, "
    "† in the reference, * declared fragment."
)

KEYS: dict[str, list[BindingType]] = {
    "Decide": [
        key("c", "decide('confirmed')", "Confirm: accept the change", "Confirm"),
        key("x", "decide('dismissed')", "Dismiss: nothing needs changing", "Dismiss"),
        key("d", "decide('deferred')", "Defer: come back to it later", "Defer"),
        key("e", "edit('edit')", "Edit the change: name, EC numbers, fragment flag", "Edit"),
        key("n", "edit('note')", "Write a note", "Note"),
        key("u", "undo", "Undo the last change", "Undo"),
        key("b", "batch", "Judge a sample of similar findings, then decide them together", "Batch"),
        key("E", "edit('edit_one')", "Edit the change for one subject"),
        key("v", "edit('turn')", "Turn the finding round: it is the relative that is wrong", "Turn round"),
        key("minus", "edit('leave_out')", "Leave an entry out of the finding, or take it back"),
        key("o", "decide('open')", "Reopen"),
        key("R", "decide('reported')", "Mark as reported"),
        key("space", "select", "Select, to decide on several at once"),
        key("A", "select_all", "Select all that are listed, or none"),
    ],
    "Filter": [
        key("slash", "type('search')", "Search names, accessions, genes and summaries"),
        key("t", "type('taxon')", "Filter by taxon: a name in the lineage, or a taxon id"),
        key("f", "choose_kind", "Filter by kind, or see the findings that have nothing to fix"),
        key("s", "turn_status(1)", "Show the next status"),
        key("S", "turn_status(-1)", "Show the previous status"),
        key("exclamation_mark", "next_conflict", "Go to the next finding whose decisions conflict"),
        key("escape", "back", "Back to the list; there, leave the selection, batch, search or kind"),
    ],
    "Look at the evidence": [
        key("tab", "switch_pane", "Switch between the list and the evidence"),
        key("J,shift+down", "pan(0, 3)", "Scroll the evidence down"),
        key("K,shift+up", "pan(0, -3)", "Scroll the evidence up"),
        key("H,shift+left", "pan(-1, 0)", "Scroll the evidence left"),
        key("L,shift+right", "pan(1, 0)", "Scroll the evidence right"),
        key("full_stop", "leap(1)", "In the alignment, go to the next deciding residue"),
        key("comma", "leap(-1)", "In the alignment, go to the previous deciding residue"),
        key("z", "enlarge", "Give the evidence the whole screen, or undo that"),
        *VIEWING,
        key("i", "explore", "Explore the entry, its family and its clusters", "Explore"),
    ],
    "Everywhere": EVERYWHERE,
}


def why_empty(queue: Queue, wanted: Filter) -> str:
    if not queue.items:
        return "This database has no findings. Press i to explore it, or : for SQL."
    if wanted.is_work and (apart := KindChoice(False).count(queue.counts(wanted).by_kind)):
        return f"No work to do here. Press f for the {apart:,} with nothing to fix, or r for the report."
    if wanted.kind or wanted.text or wanted.taxon:
        return "No finding passes these filters. Escape clears them, and s shows another status."
    if wanted.status == "open":
        return "Every finding has been decided. Press r to write the report, or s to see the decisions."
    return f"No finding is {wanted.status}. Press s for another status."
