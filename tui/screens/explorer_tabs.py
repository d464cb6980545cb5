"""Which tabs each kind of place has in the explorer."""

from collections.abc import Iterable
from functools import partial

from protclust import explore
from protclust.evidence import Relative
from protclust.explore import EntryPage, GroupPage, Place
from protclust.explore.pages import members_called
from protclust.store import Database
from protclust.tui.pictures import places, why
from protclust.tui.pictures.alignment import AlignmentPicture
from protclust.tui.pictures.labels import Labels
from protclust.tui.pictures.network import network
from protclust.tui.pictures.picture import Drawing
from protclust.tui.pictures.tree import tree
from protclust.tui.widgets.viewer import Tab

MEMBERS_LISTED = 5000


def tabs_of(database: Database, page: EntryPage | GroupPage) -> list[Tab]:
    if isinstance(page, EntryPage):
        explained = partial(why.explained, database, page.entry.accession)
        return [Tab("Entry", partial(places.entry, page)), Tab("Why", compute=explained)]
    slow = {
        "superfamily": {"Tree": _linkage_tree, "Network": _network, "Cuts": _cuts},
        "cluster": {"Species": _species, "Network": _network},
        "species": {},
    }.get(page.group.kind, {"Tree": _phylogeny, "Network": _network, "Alignment": _alignment})
    return [
        Tab("Overview", partial(places.group, page)),
        *(
            Tab(title, compute=partial(draw, database, page.group))
            for title, draw in ({"Members": _members} | slow).items()
        ),
    ]


def _labels(database: Database, accessions: Iterable[str | None]) -> Labels:
    members = members_called(database, list(filter(None, accessions)))
    return Labels(Relative(member.accession, member.name, member.organism, False) for member in members)


def _members(database: Database, group: Place) -> Drawing:
    return partial(places.members, explore.members(database, group, MEMBERS_LISTED), group.size)


def _phylogeny(database: Database, group: Place) -> Drawing:
    found = explore.phylogeny(database, group)
    caption = f"Neighbour joining of {found.root.size:,} of its {found.total:,} entries."
    return partial(tree, found, _labels(database, (leaf.accession for leaf in found.root.leaves())), caption)


def _linkage_tree(database: Database, group: Place) -> Drawing:
    found = explore.linkage_tree(database, group)
    caption = f"Single linkage of {found.total:,} representatives, by log E-value."
    return partial(tree, found, _labels(database, (leaf.accession for leaf in found.root.leaves())), caption)


def _network(database: Database, group: Place) -> Drawing:
    return partial(network, explore.network(database, group), Labels([]))


def _alignment(database: Database, group: Place) -> Drawing:
    found = explore.alignment(database, group)
    return partial(AlignmentPicture, found, _labels(database, found.accessions), None)


def _cuts(database: Database, group: Place) -> Drawing:
    return partial(places.cuts, explore.cuts(database, group))


def _species(database: Database, group: Place) -> Drawing:
    return partial(places.species, explore.species_table(database, group))
