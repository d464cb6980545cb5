"""`protclust show`."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

import typer

from protclust.choices import MAX_ROWS, View
from protclust.cli.options import DatabaseOption, Format, FormatOption
from protclust.cli.output import print_table, say
from protclust.errors import ProtclustError
from protclust.text import printable

if TYPE_CHECKING:
    from protclust.explore import Place
    from protclust.store import Database

_ALL = 10**9
_LIMITS = {"page": 10, "matches": 30, "members": _ALL, "species": _ALL, "linkage-tree": 60, "network": 150}


@dataclass
class _Shown:
    """One view in each form that it has. Without `lines` it is drawn as a table."""

    rows: list[dict[str, Any]]
    lines: Iterable[str] | None = None
    document: dict[str, Any] | None = None
    hints: list[str] = field(default_factory=list)


def show(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="An identifier, or words to search for.")],
    db: DatabaseOption,
    view: Annotated[
        View, typer.Option(metavar="NAME", help="One of the views listed above.  [default: page]", show_default=False)
    ] = "page",
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=_ALL, help="Show at most this many entries.")
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Compare with this name or group: list the positions that tell them apart."),
    ] = None,
    numbered_as: Annotated[
        str | None, typer.Option(metavar="ACCESSION", help="With --versus, count positions in this entry.")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """Show an entry, family, superfamily, CLAN cluster, domain, species or EC number, or search for one.

    \b
    page          what it is, and the groups to move on to
    matches       everything that the query matches
    members       a group's entries
    alignment     their multiple alignment; for an entry, its family's
    consensus     their consensus sequence
    tree          their phylogenetic tree
    linkage-tree  a superfamily's part of the single linkage tree
    network       the similarity network, or a superfamily's graph with its cuts
    species       a CLAN cluster's table of species by sub-cluster
    """
    from protclust import explore
    from protclust.store import Database

    database, text = Database(db), " ".join(query)
    if (versus and view != "page") or (numbered_as and not versus):
        raise ProtclustError("--versus takes no --view, and --numbered-as needs --versus.")
    found = [] if view == "matches" or versus else explore.identify(database, text)
    if versus:
        from protclust.explore.comparison import SAMPLE, compare

        compared = compare(database, text, versus, limit or SAMPLE, numbered_as)
        shown = _Shown(compared.rows(), list(compared.lines()), asdict(compared))
    elif len(found) == 1:
        shown = _view(database, _subject(database, found[0], view), view, limit or _LIMITS.get(view, MAX_ROWS))
    elif found and view != "page":
        raise ProtclustError(f"{text} could be " + " or ".join(f"{place.kind}:{place.id}" for place in found) + ".")
    elif view in ("page", "matches"):
        shown = _matches(found or explore.search(database, text, limit or _LIMITS["matches"]), text)
    else:
        raise ProtclustError(f"Nothing has the identifier {text!r}. Leave out --view to search for one.")

    if format == Format.json and shown.document:
        print(json.dumps(shown.document, indent=1))
    elif format == Format.table and shown.lines:
        sys.stdout.buffer.writelines(f"{printable(line.rstrip(' '))}\n".encode() for line in shown.lines)
    else:
        print_table(shown.rows, format)
    sys.stdout.flush()
    for hint in shown.hints:
        say(hint)


def _matches(places: "list[Place]", text: str) -> _Shown:
    if not places:
        raise ProtclustError(f"Nothing matches {text!r}.")
    return _Shown([asdict(place) for place in places], hints=["`protclust show ID` opens one of these."])


def _subject(database: "Database", place: "Place", view: View) -> "Place":
    """An entry has no alignment, tree or table of its own, so those of its group are shown."""
    from protclust import explore

    if place.kind != "entry" or view == "page":
        return place
    kind = {"linkage-tree": "superfamily", "species": "cluster"}.get(view, "family")
    page = explore.entry_page(database, place)
    if page.entry.in_reference:
        raise ProtclustError(f"{place.id} is cited from the reference, and is in no group here. Give that as --db.")
    for group in page.groups:
        if group.kind == kind:
            say(f"{place.id} is in the {kind} {group.id}.")
            return group
    raise ProtclustError(f"{place.id} is in no CLAN cluster: it is a fragment, or its name is not descriptive.")


def _view(database: "Database", place: "Place", view: View, limit: int) -> _Shown:
    from protclust import explore
    from protclust.cli import pages
    from protclust.explore.pages import members_called

    match view:
        case "page" if place.kind == "entry":
            entry = explore.entry_page(database, place)
            return _Shown([asdict(entry.entry)], pages.entry_text(entry), asdict(entry))
        case "page":
            page = explore.group_page(database, place)
            hint = (
                "See also --view members, alignment, consensus, tree, network"
                + {"superfamily": ", linkage-tree", "cluster": ", species"}.get(place.kind, "")
                + "."
            )
            rows = [asdict(overlap.place) | {"shared": overlap.shared} for overlap in page.related]
            return _Shown(rows, pages.group_text(page, limit), asdict(page), [hint])
        case "members":
            members = explore.members(database, place, limit)
            return _Shown([asdict(member) for member in members], hints=_sampled(len(members), place.size, "The first"))
        case "alignment" | "consensus":
            aligned = explore.alignment(database, place, limit)
            hints = _sampled(len(aligned.rows), aligned.total)
            if view == "consensus":
                row = {"id": place.id, "name": place.name, "consensus": aligned.consensus_sequence}
                return _Shown([row], [f">{place.id} {place.name}", aligned.consensus_sequence], hints=hints)
            rows = [{"accession": name, "row": row} for name, row in zip(aligned.accessions, aligned.rows, strict=True)]
            return _Shown(rows, pages.alignment_text(aligned), asdict(aligned), hints)
        case "tree" | "linkage-tree":
            tree = (explore.phylogeny if view == "tree" else explore.linkage_tree)(database, place, limit)
            leaves = members_called(database, [leaf.accession for leaf in tree.root.leaves() if leaf.accession])
            lines = pages.tree_text(tree, {member.accession: member for member in leaves})
            row = {"id": place.id, "newick": explore.newick(tree.root)}
            return _Shown([row], lines, hints=_sampled(tree.root.size, tree.total))
        case "network":
            graph = explore.network(database, place, limit)
            cuts = explore.cuts(database, place) if place.kind == "superfamily" else []
            document = asdict(graph) | {"cuts": [asdict(cut) for cut in cuts]}
            hints = _sampled(len(graph.nodes), graph.total)
            return _Shown(document["edges"], pages.network_text(graph, cuts), document, hints)
        case _:
            table = explore.species_table(database, place)
            columns = [subcluster.id for subcluster in table.subclusters]
            rows = [{"species": species, **dict(zip(columns, cells, strict=True))} for species, cells in table.rows]
            legend = [f"{column.id}: {column.name}" for column in table.subclusters]
            if table.total > len(columns):
                everything = f"`protclust sql \"FROM species_by_subcluster('{place.id}')\"` lists all"
                legend.append(f"These are the largest {len(columns)} of {table.total:,} sub-clusters; {everything}.")
            return _Shown(rows[:limit], hints=legend + _sampled(limit, len(rows), "The first"))


def _sampled(shown: int, total: int, which: str = "A sample of") -> list[str]:
    return [f"{which} {shown:,} of {total:,}. A higher --limit takes more."] if shown < total else []
