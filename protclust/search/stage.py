"""The search stage of a build: `redundancy`, then `alignments` among the representatives."""

import glob
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pyarrow as pa

from protclust.read import read_hits
from protclust.search.align import lend_align
from protclust.search.builtin import FIRST_SAMPLE, THINNING, Search
from protclust.search.dask_workers import connected
from protclust.search.external import engine_version, search_externally
from protclust.search.imported import refuse_partial
from protclust.search.memory import Memory
from protclust.search.packing import Packed
from protclust.search.redundancy import MIN_LENGTH, find_redundancy
from protclust.search.tiles import SEARCH_VERSION, result_name
from protclust.steps import Workspace, lent_table, sql

MAX_EVALUE = 0.05  # as in the stored view `sequence_hits`, which can read no variable
# Weaker hits are stored too, so that they are at hand when a database shrinks and E-values fall.
SHRINKAGE_ALLOWED = 4
_ROWS_PER_BATCH = 8192
_BUILTIN = f"builtin {SEARCH_VERSION}"


def run(workspace: Workspace) -> None:
    settings = workspace.settings
    lend_align(workspace)
    _set_aside_redundant(workspace)
    workspace.run("search/sampling", first_sample=FIRST_SAMPLE, thinning=THINNING)
    if settings.hits:
        _begin(workspace, "imported")
        _import_hits(workspace, settings.hits)
    elif settings.engine == "builtin":
        _search_builtin(workspace)
    else:
        _search_externally(workspace)
    workspace.run("public/sequence_hits")


def _fetch(workspace: Workspace, query: str) -> pa.Table:
    return workspace.connection.sql(sql(query)).to_arrow_table()


def _packed(workspace: Workspace, query: str) -> Packed:
    """The sequences of a query, plain, by seq_id. Any others are empty."""
    rows = workspace.connection.sql(query)
    ids, known = rows.select("seq_id, length").fetchnumpy().values()
    lengths = np.zeros(len(workspace.connection.table("sequences")), np.int64)
    lengths[ids] = known
    packed = Packed.blank(lengths)
    for batch in rows.to_arrow_reader(_ROWS_PER_BATCH):
        packed.write(batch["seq_id"].to_numpy(), batch["sequence"])
    return packed


def _set_aside_redundant(workspace: Workspace) -> None:
    workspace.progress.start("Setting aside redundant sequences", len(workspace.connection.table("sequences")))
    known = np.empty(0, np.int64)
    if workspace.has_previous:
        workspace.run(builtin_engine=_BUILTIN)
        known = _fetch(workspace, "search/known_misses")["pair"].to_numpy()
    with Memory(workspace).for_kernels():
        context = workspace.settings.threads, workspace.progress
        found, misses = find_redundancy(_packed(workspace, "FROM sequences"), *context, known)
    connection = workspace.connection
    with lent_table(connection, "found_redundancy", found), lent_table(connection, "found_misses", misses):
        workspace.run("search/redundancy", min_length=MIN_LENGTH)


def _begin(workspace: Workspace, engine: str) -> None:
    """Start `alignments`, and offer those of the database being replaced that still hold as `earlier_alignments`."""
    limits = {"max_evalue": MAX_EVALUE, "shrinkage_allowed": SHRINKAGE_ALLOWED}
    workspace.run("search/state", "public/evalue", engine=engine, **limits)
    if workspace.has_previous and not workspace.settings.hits:
        workspace.run("search/reuse", builtin=workspace.settings.engine == "builtin")


def _search_builtin(workspace: Workspace) -> None:
    settings = workspace.settings
    _begin(workspace, _BUILTIN)
    lots = _fetch(workspace, "search/lots")["lot"].to_numpy()
    with Memory(workspace).for_kernels():
        packed = _packed(workspace, sql("search/searched_sequences")).as_corrected(settings.threads)
    with connected(settings.scheduler) if settings.scheduler else nullcontext() as workers:
        Search(workspace, packed, lots, workers).run(settings.all_pairs or settings.families == "published")
    Memory(workspace).give_to_duckdb()


def _search_externally(workspace: Workspace) -> None:
    workspace.progress.start(f"Searching with {workspace.settings.engine}")
    engine = engine_version(workspace.settings.engine)
    _begin(workspace, engine)
    representatives = _fetch(workspace, "search/representatives")
    if all(representatives["searched"].to_pylist()):
        workspace.connection.execute("INSERT INTO alignments FROM earlier_alignments")
        return
    name = result_name(engine, representatives["seq_id"].to_numpy(), representatives["hash"].to_numpy())
    table = workspace.scratch / f"{name}.tsv"
    if not table.exists():
        search_externally(representatives, workspace.settings, MAX_EVALUE, table)
    workspace.run("search/read_external", "search/add_reported", table_path=glob.escape(str(table)))


def _import_hits(workspace: Workspace, path: Path) -> None:
    accessions = _fetch(workspace, "search/accessions")["accession"].to_pylist()
    with lent_table(workspace.connection, "imported_hits", read_hits(path, accessions, workspace.progress)):
        workspace.run("search/read_imported", "search/add_reported")
        refuse_partial(workspace, path)
