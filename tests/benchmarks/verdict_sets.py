"""The labelled sets that the verdict is fitted and scored on, made in a folder from the shared data and its tools."""

import contextlib
import importlib
import json
import sys
from pathlib import Path

import protclust
from protclust.tables import write_rows

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"
ENZYME = DATA / "reference" / "enzyme.dat.gz"

sys.path.append(str(SHARED / "tools"))
planted, transferred = map(importlib.import_module, ("planted", "transferred"))


def built(inputs, path, **settings):
    """Each build goes over the last, and reuses its alignments."""
    return protclust.build(inputs, path, protclust.Settings(**settings), allow_shrink=True).database


def built_once(inputs, path):
    return path if path.exists() else built(inputs, path).path


def saved(database, query, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        write_rows(database.arrow(query), file, "tsv")
    return path


def transferred_draw(folder, data, seed):
    """A folder with the entries, their key, the reference as a database, and the baseline's score."""
    draw = folder / f"{data}{seed}"
    if not (draw / "baseline.json").exists():
        transferred.make(DATA / f"{data}.tsv.gz", seed, draw)
        with (draw / "baseline.tsv").open("w") as file, contextlib.redirect_stdout(file):
            transferred.baseline(draw)
        (draw / "baseline.json").write_text(json.dumps(transferred.score(draw, draw / "baseline.tsv")))
    built_once(draw / "reference.tsv", draw / "trusted.duckdb")
    return draw


def paralogues(folder, data):
    """The table that `planted.py` needs. For any set but the enzymes, it is made from the set's own hits."""
    if (given := DATA / f"{data}.paralogs.tsv.gz").exists():
        return given
    if not (table := folder / f"{data}.paralogs.tsv").exists():
        database = built(DATA / f"{data}.tsv.gz", folder / f"{data}.planted.duckdb")
        pairs = database.query(
            """SELECT DISTINCT a.description AS one, b.description AS other FROM hits
            JOIN proteins AS a ON a.accession = query JOIN proteins AS b ON b.accession = target
            WHERE evalue < 1e-20 AND least(query_coverage, target_coverage) > 0.7 AND identity BETWEEN 0.3 AND 0.6
                AND NOT list_has_any(a.ec_numbers, b.ec_numbers) AND plain_name(a.name) <> plain_name(b.name)"""
        )
        both_ways = sorted({pair for row in pairs for pair in [(*row.values(),), (*reversed(row.values()),)]})
        planted.write_table(table, [{"name": name, "paralog": paralog} for name, paralog in both_ways])
    return table


def planted_draw(folder, data, seed):
    """The folder with the key, and the database built from it."""
    draw = folder / f"{data}.planted{seed}"
    planted.plant(DATA / f"{data}.tsv.gz", paralogues(folder, data), seed, draw)
    return draw, built(draw / "entries.tsv", folder / f"{data}.planted.duckdb")


def swissprot_without(folder, genera):
    rows = planted.read_table(DATA / "swissprot_recent.tsv.gz")
    table = folder / f"without_{'_'.join(genera)}.tsv"
    planted.write_table(table, [row for row in rows if not row["Organism"].startswith(genera)])
    return table


def plain_proteome(folder, genus):
    """A curated proteome as FASTA that does not say that it is curated."""
    entries = [entry for batch in protclust.read_entries([DATA / "proteomes.fasta.gz"]) for entry in batch.to_pylist()]
    path = folder / f"{genus}.fasta"
    path.write_text(
        "".join(
            f">gene_{number} {entry['name']}\n{entry['sequence']}\n"
            for number, entry in enumerate(entries)
            if entry["organism"].startswith(genus)
        )
    )
    return path
