"""What can be read, shown, exported and scored. It is apart from that code, so that `--help` loads none of it."""

from typing import Literal

View = Literal["page", "matches", "members", "alignment", "consensus", "tree", "linkage-tree", "network", "species"]
Export = Literal[
    "sequences",
    "representatives",
    "consensus",
    "clusters",
    "alignment",
    "stockholm",
    "tree",
    "linkage-tree",
    "network",
    "logo",
    "graphml",
    "parquet",
]
Colouring = Literal["name", "ec", "taxon"]
Level = Literal["superfamily", "family", "cluster", "subcluster"]
Labels = Literal["ec", "ec3", "pfam", "curated"]

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
MAX_ROWS = 200  # of an alignment, unless the user asks for more
