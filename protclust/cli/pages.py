"""The pages and pictures of `protclust show`, as plain lines of text."""

import string
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from protclust.explore.labels import function_label
from protclust.explore.models import Alignment, Cut, EntryPage, Gene, GroupPage, Member, Network, Place, Tree
from protclust.phylogeny.drawing import tree_lines

_BLOCK = 60  # columns of an alignment on one line
_SHOWN = 5  # of each list on a page
_LETTERED = 26  # names in a network
_PLOT_WIDTH, _PLOT_HEIGHT = 76, 22


def entry_text(page: EntryPage) -> Iterator[str]:
    entry = page.entry
    yield "  ".join(filter(None, [entry.accession, entry.entry_name, entry.name]))
    yield ""
    domains = [
        " ".join(dict.fromkeys(filter(None, [one.id, one.name, f"{one.first}–{one.last}" if one.first else None])))
        for one in page.domains
    ]
    sequence = page.sequence
    yield from _fields(
        ("Description", [page.description != entry.name and page.description]),
        ("Formerly", [", ".join(page.secondary_accessions)]),
        ("Genes", [", ".join(page.gene_names)]),
        ("Organism", [entry.organism, " > ".join(page.lineage)]),
        ("Length", [f"{entry.length:,} aa" + ", a fragment" * entry.is_fragment]),
        ("Trust", [entry.trust + ", in the reference" * entry.in_reference]),
        ("Redundant to", [page.representative != entry.accession and page.representative]),
        ("Architecture", domains),
        *_by_kind((place, _named(place, f"{place.size:,}")) for place in page.groups),
        ("EC number", [entry.in_reference and f"{number}  {name or ''}" for number, name in page.ec_numbers]),
        ("Nearby genes", list(map(_gene, page.neighbours))),
        ("Findings", [f"{finding_id}  {kind}: {summary}" for finding_id, kind, summary in page.findings]),
        *((link.label, [link.url]) for link in page.links),
        ("Sequence", [sequence[start : start + _BLOCK] for start in range(0, len(sequence), _BLOCK)]),
    )


def group_text(page: GroupPage, members: int) -> Iterator[str]:
    group, (shortest, median, longest) = page.group, page.lengths
    yield f"{_kind(group)} {_named(group)}"
    yield ""
    overlaps = (
        (item.place, _named(item.place, f"{item.shared:,} of its {item.place.size:,}")) for item in page.related
    )
    yield from _fields(
        ("Entries", [f"{group.size:,}" + f", from {page.species:,} species" * bool(page.species)]),
        ("Length", [f"{median:,} aa" + f" ({shortest:,}–{longest:,})" * (shortest < longest)]),
        ("Names", _first([f"{name} ({count:,})" for name, count in page.names])),
        (
            "Architectures",
            _first([f"{' + '.join(a.domains)} ({a.size:,}, such as {a.example})" for a in page.architectures]),
        ),
        *((label, _first(lines)) for label, lines in _by_kind(overlaps)),
        *((link.label, [link.url]) for link in page.links),
        ("Members", [*map(_member, page.members[:members]), group.size > len(page.members[:members]) and "…"]),
    )


def alignment_text(alignment: Alignment) -> Iterator[str]:
    """In blocks, with a star under each column that is the same in every row."""
    stars = "".join("*" if share == 1 else " " for share in alignment.conservation)
    rows = [*zip(alignment.accessions, alignment.rows, strict=True), ("consensus", alignment.consensus), ("", stars)]
    width = max(len(name) for name, _ in rows)
    for start in range(0, len(stars), _BLOCK):
        yield f"{'':{width}}  {start + 1}"
        yield from (f"{name:{width}}  {row[start : start + _BLOCK]}" for name, row in rows)
        yield ""


def tree_text(tree: Tree, entries: Mapping[str, Member]) -> Iterator[str]:
    for branches, leaf in tree_lines(tree.root):
        if leaf.accession:
            yield f"{branches} {_member(entries[leaf.accession])}"
        else:
            yield f"{branches} {leaf.size:,} sequences, joined at E = {leaf.evalue:.1g}"
    if tree.root.evalue is not None:
        yield f"\nThe root joins at E = {tree.root.evalue:.1g}. Branches are to the scale of log E."


def network_text(network: Network, cuts: Sequence[Cut]) -> Iterator[str]:
    """Each node is the letter of its group and its own name. The best hit across each cut is dotted in."""
    kinds = {node.accession: (node.group, function_label(node.name)) for node in network.nodes}
    sizes = Counter(kinds.values())
    letters = dict(zip((kind for kind, _ in sizes.most_common(_LETTERED)), string.ascii_letters, strict=False))
    cells = [[" "] * _PLOT_WIDTH for _ in range(_PLOT_HEIGHT)]

    def mark(x: float, y: float, letter: str) -> None:
        cells[round(y * (_PLOT_HEIGHT - 1))][round(x * (_PLOT_WIDTH - 1))] = letter

    nodes = {node.accession: node for node in network.nodes}
    ends = ((nodes[edge.source], nodes[edge.target]) for edge in reversed(network.edges) if edge.cut)
    for one, other in {frozenset([one.group, other.group]): (one, other) for one, other in ends}.values():
        for step in range(_PLOT_WIDTH):
            share = step / _PLOT_WIDTH
            mark(one.x + share * (other.x - one.x), one.y + share * (other.y - one.y), "·")
    for node in network.nodes:
        mark(node.x, node.y, letters.get(kinds[node.accession], "+"))
    yield from map("".join, cells)
    cut_edges = sum(edge.cut for edge in network.edges)
    yield f"\nNodes: {len(nodes):,}. Edges: {len(network.edges):,}, of which {cut_edges:,} are cut (dotted).\n"
    for (group, name), letter in letters.items():
        yield f"{letter}  {group}  {name or 'No name'} ({sizes[group, name]})"
    if others := sum(size for kind, size in sizes.items() if kind not in letters):
        yield f"+  other names ({others})"
    if cuts:
        yield ""
    for cut in cuts:
        strength = f"edges {cut.edges:,}, weight {cut.weight:,.0f}, best E = {cut.best_evalue:.1g}"
        yield f"Cut {cut.family} | {cut.other_family}: {strength}"


def _member(entry: Member) -> str:
    organism = entry.organism and f"[{entry.organism.partition(' (')[0]}]"
    return "  ".join(filter(None, [entry.accession, entry.family, entry.name, organism]))


def _gene(gene: Gene) -> str:
    arrow = {1: "→", -1: "←", None: " "}[gene.strand]
    return f"{' ' if gene.offset else '*'} {arrow} {gene.first:,}–{gene.last:,}  {gene.accession}  {gene.name or ''}"


def _kind(place: Place) -> str:
    return place.kind_name[0].upper() + place.kind_name[1:]


def _named(place: Place, count: str = "") -> str:
    return "  ".join(dict.fromkeys(filter(None, [place.id, place.name]))) + f" ({count})" * bool(count)


def _first(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _SHOWN + 1 else [*lines[:_SHOWN], "…"]


def _by_kind(places: Iterable[tuple[Place, str]]) -> list[tuple[str, list[str]]]:
    grouped: dict[str, list[str]] = {}
    for place, line in places:
        grouped.setdefault(_kind(place), []).append(line)
    return list(grouped.items())


def _fields(*fields: tuple[str, Sequence[object]]) -> Iterator[str]:
    """A label beside the first of its lines. Empty lines are left out."""
    for label, lines in fields:
        labels = chain([label], [""] * len(lines))
        yield from (f"{shown:<14}  {line}" for shown, line in zip(labels, filter(None, lines), strict=False))
