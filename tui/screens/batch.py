"""The two questions of a batch: which findings are alike, and what becomes of those outside the sample."""

from collections.abc import Callable
from typing import Any

from protclust.curation.batches import CONFIDENCE, SAMPLE_SIZE, Batch
from protclust.text import counted
from protclust.tui.pictures.picture import choices
from protclust.tui.screens.dialog import Picker

MORE, SELECT, LEAVE = "more", "select", "leave"
_VERBS = {"confirmed": "Confirm", "dismissed": "Dismiss", "deferred": "Defer", "reported": "Mark as reported"}


def which(batches: list[Batch], chosen: Callable[[Batch], Any]) -> Picker:
    options = choices({f"{len(batch.items):>7,}  {batch.shared}": batch for batch in batches})
    explanation = f"You judge a random sample of {SAMPLE_SIZE}, and can then decide the rest together."
    return Picker("Findings like this one", chosen, options, explanation)


def progress(batch: Batch) -> str:
    judged = f"{batch.verdicts.total()} of {len(batch.sample)} judged"
    return f"Sample of {len(batch.items):,} findings: {judged}. b decides the rest, esc leaves them."


def conclusion(batch: Batch, answered: Callable[[str], Any]) -> Picker:
    """Its answer is a status, MORE, SELECT or LEAVE. A decision comes first only where the whole sample agrees."""
    rest, verdicts = len(batch.rest), batch.verdicts.most_common()
    decisions = {
        f"{_VERBS[status]} the other {rest:,}": status
        for status in dict.fromkeys([*(status for status, _ in verdicts if status in _VERBS), *list(_VERBS)[:3]])
    }
    more = {"Go on judging" if batch.unjudged else f"Judge {min(SAMPLE_SIZE, rest)} more": MORE}
    explanation = "You have judged none of the sample."
    if verdicts:
        status, given = verdicts[0][0], ", ".join(f"{count} {status}" for status, count in verdicts)
        explanation = (
            f"Of {counted(len(batch.sample), 'finding')} drawn: {given}. "
            f"With {CONFIDENCE:.0%} confidence, at most {batch.most_exceptions(status):,} of the other {rest:,} "
            f"should not be {status}. Undo takes them all back."
        )
    is_unanimous = len(verdicts) == 1 and not batch.unjudged
    options = decisions | more if is_unanimous else more | decisions
    options |= {"Select them, to edit or note first": SELECT, "Leave them as they are": LEAVE}
    return Picker(f"{len(batch.items):,} findings: {batch.shared}", answered, choices(options), explanation)
