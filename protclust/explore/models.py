"""What exploring returns: plain values that the CLI, the TUI and the reports each draw in their own way."""

from dataclasses import dataclass
from typing import Literal

from protclust.phylogeny.nodes import TreeNode

GroupKind = Literal["superfamily", "family", "cluster", "subcluster", "domain", "species", "ec"]
Kind = Literal["entry", GroupKind]


@dataclass(frozen=True)
class Place:
    """Something that has a page. `size` counts its entries."""

    kind: Kind
    id: str
    name: str
    size: int

    @property
    def kind_name(self) -> str:
        return {"cluster": "CLAN cluster", "subcluster": "sub-cluster", "ec": "EC number"}.get(self.kind, self.kind)


@dataclass(frozen=True)
class Overlap:
    """Another group, and how many entries it shares with the group at hand."""

    place: Place
    shared: int


@dataclass(frozen=True)
class Member:
    """An entry. One of the reference's is in no group here."""

    accession: str
    entry_name: str | None
    name: str | None
    organism: str | None
    length: int
    is_fragment: bool
    superfamily: str | None
    family: str | None
    clan_cluster: str | None
    clan_subcluster: str | None
    trust: str = "automatic"
    in_reference: bool = False


@dataclass(frozen=True)
class Gene:
    """A gene as seen from a nearby one, which is itself the gene at offset 0."""

    accession: str
    name: str | None
    offset: int  # in genes, along the contig
    distance: int  # in bases; negative for an overlap
    same_strand: bool | None
    first: int
    last: int
    strand: int | None  # 1 or -1
    length: int  # in residues


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Domain:
    """Positions are 1-based and inclusive, or None where the input does not give them."""

    id: str
    name: str | None
    first: int | None
    last: int | None


@dataclass(frozen=True)
class Architecture:
    """Domain names from N to C terminus (by accession where positions are unknown), and who has them."""

    domains: list[str]
    size: int
    example: str


@dataclass(frozen=True)
class EntryPage:
    entry: Member
    description: str | None
    secondary_accessions: list[str]
    gene_names: list[str]
    lineage: list[str]
    representative: str
    sequence: str
    domains: list[Domain]
    groups: list[Place]
    findings: list[tuple[str, str, str]]  # finding id, kind, summary; the entry is a subject of each
    links: list[Link]
    ec_numbers: list[tuple[str, str | None]]  # each with ENZYME's name, where that is known
    neighbours: list[Gene]  # in order along the contig, itself included; empty if its position is unknown


@dataclass(frozen=True)
class GroupPage:
    group: Place
    species: int
    lengths: tuple[int, int, int]  # shortest, median, longest
    names: list[tuple[str, int]]  # the commonest, with their numbers of entries
    architectures: list[Architecture]
    related: list[Overlap]  # the largest overlaps of each kind, in the order of GroupKind
    members: list[Member]  # the first by accession; `members` pages through the rest
    links: list[Link]


@dataclass(frozen=True)
class Alignment:
    """Rows are equally long, with '-' for gaps, and similar sequences are adjacent."""

    accessions: list[str]
    rows: list[str]
    consensus: str  # a letter for each column, or '-' where most sequences have a gap
    conservation: list[float]  # for each column, the share of rows that have its commonest residue
    total: int  # how many entries were asked for; more than there are rows if the alignment is of a sample

    @property
    def consensus_sequence(self) -> str:
        return self.consensus.replace("-", "")


@dataclass(frozen=True)
class Tree:
    root: TreeNode
    total: int  # more than `root.size` if the tree is of a sample


@dataclass(frozen=True)
class Node:
    accession: str
    name: str | None
    organism: str | None
    group: str | None  # its sub-cluster in a CLAN cluster's network, and otherwise its family
    x: float  # 0 to 1
    y: float


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    evalue: float
    bitscore: float
    identity: float | None
    cut: bool  # its ends are in different groups


@dataclass(frozen=True)
class Network:
    nodes: list[Node]
    edges: list[Edge]
    total: int  # more than there are nodes if the network is of a sample


@dataclass(frozen=True)
class Cut:
    """The hits that were cut to part two families of a superfamily."""

    family: str
    other_family: str
    edges: int
    weight: float
    best_evalue: float


@dataclass(frozen=True)
class SpeciesTable:
    """Table 1 of the CLAN paper. A row is a species and, for each sub-cluster, its accessions there."""

    subclusters: list[Place]
    rows: list[tuple[str, list[list[str]]]]
    total: int  # how many sub-clusters there are; more than the columns if only the largest are shown
