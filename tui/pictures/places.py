"""The explorer's pages: search results, an entry, a group."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content
from textual.geometry import Size

from protclust.evidence.model import Span
from protclust.explore.models import Cut, EntryPage, GroupPage, Link, Member, Place, SpeciesTable
from protclust.text import NO_NAME, counted
from protclust.tui.pictures import bars, genes
from protclust.tui.pictures.grid import Listing
from protclust.tui.pictures.picture import (
    BLANK,
    Block,
    FindingLink,
    Line,
    Lines,
    Picture,
    entry_link,
    leading,
    message,
    section,
)
from protclust.tui.pictures.text import LINK, MUTED, fit, join, kind_name, labelled, shorten, text, wrap

LABEL = 14
RELATED_SHOWN = 6


def results(places: list[Place], size: Size) -> Picture:
    if not places:
        return message("Nothing matches. Try an accession, a word of a name, a species, an EC number or a domain.")(
            size
        )
    rows = [[place.kind_name, place.id, place.name or "", f"{place.size:>7,}"] for place in places]
    return Listing(["Kind", "Identifier", "Name", "Entries"], rows, places, size.width)


def entry(page: EntryPage, size: Size) -> Lines:
    member, width = page.entry, size.width
    facts = [
        ("Reference", "This entry is cited from the reference, and is in no group here." * member.in_reference),
        ("Trust", member.trust),
        *(("EC", f"{number} {meaning or ''}") for number, meaning in page.ec_numbers),
        ("Organism", member.organism),
        ("Lineage", " › ".join(page.lineage)),
        ("Genes", ", ".join(page.gene_names)),
        ("Length", f"{member.length} aa" + ", a fragment" * member.is_fragment),
        ("Formerly", ", ".join(page.secondary_accessions)),
    ]
    lines: Block = [*wrap(text(page.description or member.name or NO_NAME, "bold"), width)]
    lines += [line for label, fact in facts if fact for line in labelled(fit(label, LABEL, MUTED), text(fact), width)]
    lines.append(BLANK)

    groups: Block = [
        _place(place, place.kind_name, counted(place.size, "entry", "entries"), width) for place in page.groups
    ]
    if page.representative not in (None, member.accession):
        groups.append(
            Line(join(fit("searched as", LABEL, MUTED), page.representative), entry_link(page.representative))
        )
    lines += section("Belongs to", groups)
    findings = (
        leading(
            FindingLink(finding_id),
            labelled(fit(kind_name(kind), max(LABEL, len(kind) + 1), MUTED), text(summary), width),
        )
        for finding_id, kind, summary in page.findings
    )
    lines += section("Findings", (line for block in findings for line in block))
    lines += section("Neighbouring genes", genes.neighbouring(page.neighbours, width), genes.LEGEND)
    if spans := [Span(d.name or d.id, d.first, d.last) for d in page.domains if d.first and d.last]:
        spans.sort(key=lambda span: span.first)
        drawn = [text(bars.ALIGNED * width, "$primary"), bars.domain_line(spans, 0, width / member.length)]
        lines += section("Domains", [*drawn, *(text(f"{s.first}–{s.last}  {s.label}", MUTED) for s in spans)])
    lines += section("Links", _links(page.links))
    lines += section("Sequence", _sequence(page.sequence, width))
    return Lines(lines)


def group(page: GroupPage, size: Size) -> Lines:
    place, width = page.group, size.width
    shortest, median, longest = page.lengths
    lengths = f"{median} aa" if shortest == longest else f"{shortest}–{longest} aa (median {median})"
    facts = (
        f"{place.kind_name} {place.id}: {counted(place.size, 'entry', 'entries')}, {page.species:,} species, {lengths}"
    )
    lines: Block = [*wrap(text(place.name or place.id, "bold"), width), *wrap(text(facts, MUTED), width), BLANK]

    def share(count: int, words: str) -> Content:
        return join(text(f"{count:>6,} "), bars.meter(count / place.size, 6), " ", shorten(words, width - LABEL))

    lines += section("Names", (share(count, name or NO_NAME) for name, count in page.names[:RELATED_SHOWN]))
    related: Block = []
    for kind, overlaps in groupby(page.related, lambda overlap: overlap.place.kind_name):
        related += [
            _place(overlap.place, kind * (rank == 0), f"{overlap.shared:,} of its {overlap.place.size:,}", width)
            for rank, overlap in enumerate(overlaps)
        ]
    lines += section("Shares entries with", related)
    architectures = (
        Line(share(a.size, " + ".join(a.domains) or "none"), entry_link(a.example)) for a in page.architectures
    )
    lines += section("Domain architectures", architectures)
    lines += section("Links", _links(page.links))
    return Lines(lines)


def members(listed: Sequence[Member], total: int, size: Size) -> Picture:
    rows = [
        [
            m.accession,
            m.name or "",
            f"{m.length}{'*' * m.is_fragment}",
            m.family or "",
            m.clan_subcluster or "",
            m.organism or "",
        ]
        for m in listed
    ]
    name = "Name" if len(listed) == total else f"Name (first {len(listed):,} of {total:,})"
    heads = ["Entry", name, "aa", "Family", "CLAN", "Organism"]
    return Listing(heads, rows, [entry_link(member.accession) for member in listed], size.width)


def cuts(found: list[Cut], size: Size) -> Picture:
    if not found:
        return message("No hit was cut in this superfamily.")(size)
    rows = [[c.family, c.other_family, f"{c.edges:,}", f"{c.weight:.4g}", f"{c.best_evalue:.0e}"] for c in found]
    targets = [Place("family", cut.other_family, "", 0) for cut in found]
    return Listing(["Family", "Parted from", "Hits cut", "Weight", "Best E-value"], rows, targets, size.width)


def species(table: SpeciesTable, size: Size) -> Picture:
    """As many of the largest sub-clusters as fit."""
    columns = table.subclusters[: max((size.width - 26) // 12, 1)]
    cells = [row[: len(columns)] for _, row in table.rows]
    rows = [
        [name, *(f"{cell[0]} +{len(cell) - 1}" if cell[1:] else "".join(cell) or "·" for cell in row)]
        for (name, _), row in zip(table.rows, cells, strict=True)
    ]
    targets = [next((entry_link(cell[0]) for cell in row if cell), None) for _, row in table.rows]
    head = "Species" if len(columns) == table.total else f"Species ({len(columns)} of {table.total:,} columns)"
    # Subunits' names differ in their last word.
    heads = [f"{column.id} {(column.name or '').rpartition(' ')[2]}" for column in columns]
    return Listing([head, *heads], rows, targets, size.width)


def _place(place: Place, label: str, amount: str, width: int) -> Line:
    name = join(text(place.id, "$text-primary"), "" if place.name == place.id else place.name or "", between="  ")
    room = min(width - LABEL - 18, 80)
    return Line(join(fit(label, LABEL, MUTED), fit(name, room), text(amount.rjust(18), MUTED)), place)


def _links(links: list[Link]) -> Block:
    return [Line(join(fit(link.label, LABEL, MUTED), text(link.url, LINK)), link) for link in links]


def _sequence(sequence: str, width: int) -> Block:
    step = min(max((width - 7) // 11, 1), 10) * 10
    return [
        join(text(f"{start + 1:>6} ", MUTED), " ".join(sequence[at : at + 10] for at in range(start, start + step, 10)))
        for start in range(0, len(sequence), step)
    ]
