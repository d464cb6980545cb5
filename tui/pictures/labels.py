"""How sequences are labelled in trees, networks and alignments."""

from collections import Counter
from collections.abc import Iterable

from textual.content import Content

from protclust.evidence import Relative
from protclust.tui.pictures.text import MUTED, SERIES, SUBJECT, entry_label, text

SUBJECT_MARK = "◆"


class Labels:
    """Gives each of the commonest names a colour, so that a name out of place stands out."""

    def __init__(self, relatives: Iterable[Relative]) -> None:
        self._relatives = {relative.accession: relative for relative in relatives}
        names = Counter(relative.name for relative in self._relatives.values()).most_common()
        self._colours = {name: colour for (name, _), colour in zip(names, SERIES, strict=False)}

    def __getitem__(self, accession: str) -> Relative:
        return self._relatives.get(accession) or Relative(accession, None, None, False)

    def colour(self, accession: str) -> str:
        relative = self[accession]
        return SUBJECT if relative.is_subject else self._colours.get(relative.name, MUTED)

    def identifier(self, accession: str) -> Content:
        label = entry_label(self[accession])
        return text(f"{SUBJECT_MARK} {label}", SUBJECT) if self[accession].is_subject else text(label)
