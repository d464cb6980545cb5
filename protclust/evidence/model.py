"""What is shown for a finding. The terminal UI and the reports draw these same plain values."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Finding:
    """A row of the `findings` view, with the latest decision."""

    finding_id: str
    kind: str
    priority: float
    status: str
    summary: str
    suggested_name: str | None  # the curator's edit, if there is one
    suggested_action: str | None
    against: list[str]
    likely_source: str | None
    family: str | None
    clan_cluster: str | None
    note: str | None
    curator: str | None
    decided_at: datetime | None
    reopened_because: str | None


@dataclass(frozen=True)
class Span:
    """A labelled stretch of a sequence: 1-based and inclusive."""

    label: str
    first: int
    last: int


@dataclass(frozen=True)
class Reason:
    """One thing that the input says about why an entry has its name."""

    topic: str  # "Gene", "Name", "Function", "Papers", "Caution", ...
    text: str
    url: str | None = None


@dataclass(frozen=True)
class Entry:
    """An entry's part in a finding."""

    accession: str
    role: str  # "subject" or "evidence"
    group: str  # its side, in words: "namesakes", "subunit A", "Archaea", ...
    left_out: bool  # a curator took it out of the finding
    entry_name: str | None
    name: str | None
    description: str | None
    ec_numbers: list[str]
    organism: str | None
    species: str | None  # without the strain
    lineage: list[str]
    reviewed: bool | None
    is_fragment: bool
    length: int
    family: str | None
    family_name: str | None
    domains: list[Span]  # those whose positions are known
    pfam: list[str]
    reasons: list[Reason]
    url: str | None  # its UniProt page, if the accession is UniProt's


@dataclass(frozen=True)
class Neighbour:
    """A subject's alignment to one of its nearest relatives. Identity and coverages are fractions."""

    subject: str
    accession: str
    name: str | None
    organism: str | None
    length: int
    identity: float | None
    coverage: float | None
    neighbour_coverage: float | None
    evalue: float | None
    seq_start: int | None
    seq_end: int | None
    neighbour_start: int | None
    neighbour_end: int | None
    domains: list[Span]


@dataclass(frozen=True)
class Word:
    """A piece of a name. Joined without spaces, a name's words give the name back."""

    text: str
    differs: bool


@dataclass(frozen=True)
class NameLine:
    """One name of the comparison, with the words marked that tell it from the other side's."""

    label: str  # "subjects", "suggested", or an evidence group
    count: int  # entries that carry it; 0 for the suggested name
    words: list[Word]


@dataclass(frozen=True)
class CrossRow:
    label: str
    counts: list[int]
    marked: list[bool]  # for each cell: it holds a subject


@dataclass(frozen=True)
class CrossTable:
    """Counts of entries in two directions. A count of 0 is a gap worth seeing."""

    title: str
    columns: list[str]
    legend: list[str]  # for each column, what it stands for; may be empty text
    rows: list[CrossRow]
    more_rows: int = 0  # rows that were left off


@dataclass(frozen=True)
class Bar:
    """A sequence drawn to scale. It starts `offset` residues from the left edge; spans count from its own start."""

    accession: str
    label: str
    length: int
    offset: int
    is_subject: bool
    aligned: list[Span]
    domains: list[Span]
    organism: str | None
    identity: float | None = None


@dataclass(frozen=True)
class Diagram:
    """A subject above its neighbours, each shifted so that the aligned parts line up."""

    bars: list[Bar]

    @property
    def width(self) -> int:
        return max(bar.offset + bar.length for bar in self.bars)


@dataclass(frozen=True)
class Group:
    """The entries on one side of a finding, and their lengths."""

    label: str
    is_subject: bool
    count: int
    shortest: int
    median: int
    longest: int


@dataclass(frozen=True)
class PastDecision:
    status: str
    note: str | None
    suggested_name: str | None
    curator: str | None
    decided_at: datetime


@dataclass(frozen=True)
class Evidence:
    """Everything about a finding that is quick to load. What the input cannot show is empty or None."""

    finding: Finding
    entries: list[Entry]  # subjects first
    neighbours: list[Neighbour]  # by subject, nearest first
    groups: list[Group]
    names: list[NameLine]
    name_by_family: CrossTable | None
    diagrams: list[Diagram]  # of the first few subjects
    species: CrossTable | None  # species by subunit, for complexes
    spread: CrossTable | None  # clade by side, for displacements and taxon forms
    history: list[PastDecision]  # oldest first

    @property
    def subjects(self) -> list[Entry]:
        """The entries that would be changed."""
        return [entry for entry in self.entries if entry.role == "subject" and not entry.left_out]

    @property
    def pictures(self) -> tuple[str, ...]:
        """The fields that best show this kind of finding, the most telling first, without the empty ones."""
        order = _PICTURES.get(self.finding.kind, _WITH_NAME if self.finding.suggested_name else _WITHOUT_NAME)
        return tuple(name for name in order if getattr(self, name))


_WITH_NAME = ("names", "diagrams", "name_by_family", "groups")
_WITHOUT_NAME = ("diagrams", "groups", "name_by_family", "names")
_PICTURES = {
    "fragment": ("diagrams", "groups", "names"),
    "fusion": ("diagrams", "names", "groups"),
    "complex": ("species", "groups", "names"),
    "displacement": ("spread", "groups", "names"),
    "taxon_form": ("spread", "groups", "names"),
    "vague_cluster": ("names", "name_by_family", "groups"),
    "spelling": ("names", "name_by_family"),
    "ec_conflict": ("names", "diagrams"),
}
