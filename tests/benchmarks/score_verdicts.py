"""Score the verdicts with the independent scorers, on draws and organisms that played no part in the fit.

python -m tests.benchmarks.score_verdicts FOLDER [transferred] [planted] [proteomes] [crowd] [corrections]
"""

import argparse
import json
import random
import statistics
from pathlib import Path

from tests.benchmarks import verdict_sets as sets
from tests.benchmarks.fit_verdicts import is_held_out
from tests.benchmarks.verdict_sets import planted, transferred

SETS = ("synonyms", "enzymes")
PROTEOMES = ("Saccharomyces", "Synechocystis")
CROWDS, CROWD_SIZES, CROWD_STRANGERS = 4, {"RIGHT": 200, "WRONG": 800}, 4
CROWD_SOURCES = 40  # real entries of each function, at least
CROWD_LISTED = """SELECT DISTINCT accession FROM findings JOIN finding_entries USING (finding_id)
WHERE role = 'subject' AND priority >= 0.5 AND kind IN ('misannotation', 'unsupported_name')"""
QUEUE_DEPTH = 200


def show(title, runs):
    means = {measure: statistics.mean(run[measure] for run in runs) for measure in runs[0]}
    print(f"{title:44}", *(f"{measure} {value:.3f}" for measure, value in means.items()), sep="  ", flush=True)


def held_out_score(draw, verdicts):
    """The score on the functions that the fit never saw."""
    part = draw / "held_out"
    part.mkdir(exist_ok=True)
    key = [row for row in planted.read_table(draw / "key.tsv") if is_held_out(row["true_ec"])]
    planted.write_table(part / "key.tsv", key)
    (part / "reference.tsv").write_bytes((draw / "reference.tsv").read_bytes())
    return transferred.score(part, verdicts)


def score_transferred(folder, seeds):
    for data in SETS:
        runs = {}
        for seed in seeds:
            draw = sets.transferred_draw(folder, data, seed)
            entries, reference = draw / "entries.tsv", draw / "trusted.duckdb"
            tables = {"baseline": draw / "baseline.tsv"}
            for way, enzyme in {"protclust": None, "protclust --enzyme": sets.ENZYME}.items():
                database = sets.built(entries, draw / "entries.checked.duckdb", reference=reference, enzyme=enzyme)
                tables[way] = sets.saved(database, transferred.QUERY, draw / f"{way}.tsv")
            if seed == seeds[0]:
                database = sets.built([entries, draw / "reference.tsv"], draw / "together.duckdb")
                tables["one build (first seed)"] = sets.saved(database, transferred.QUERY, draw / "together.tsv")
            for way, table in tables.items():
                runs.setdefault(way, []).append(transferred.score(draw, table))
                runs.setdefault(f"{way}, held out", []).append(held_out_score(draw, table))
        for way, scores in runs.items():
            show(f"{data}: {way}", scores)


def score_planted(folder, seeds):
    runs = []
    for seed in seeds:
        draw, database = sets.planted_draw(folder, "enzymes", seed)
        score = planted.score(draw, sets.saved(database, planted.QUERY, draw / "queue.tsv"))
        unplanted = {f"unplanted {kind}": rate for kind, rate in score["unplanted_per_1000"].items()}
        runs.append(score["found"] | {"name right": score["suggested_name_right"]} | unplanted)
        print(seed, json.dumps(runs[-1]))
    show("planted in the enzymes", runs)


def swissprot(folder):
    """Recent Swiss-Prot as a reference, without the genera of the proteomes that are scored."""
    curated = sets.swissprot_without(folder, PROTEOMES)
    return sets.built_once(curated, curated.with_suffix(".duckdb"))


def score_proteomes(folder, _):
    for genus in PROTEOMES:
        proteome = sets.plain_proteome(folder, genus)
        database = sets.built(proteome, folder / f"{genus}.checked.duckdb", reference=swissprot(folder))
        show(
            genus, database.query("SELECT 1000 * avg((doubt >= 0.6 IS true)::INTEGER) AS doubts_per_1000 FROM verdicts")
        )


def crowds(folder):
    """For each case: its title, 1,000 automatic entries of one name, and a few trusted entries of other genera."""
    rows = [row for row in planted.read_table(sets.DATA / "enzymes.tsv.gz") if "(Fragment" not in row[planted.NAME]]
    rng, by_name = random.Random(1), {}
    for row in rows:
        by_name.setdefault(row[planted.NAME], []).append(row)
    common = sorted(name for name, bearers in by_name.items() if len(bearers) >= CROWD_SOURCES)
    pairs = [tuple(pair.values()) for pair in planted.read_table(sets.paralogues(folder, "enzymes"))]
    for name, cousin in rng.sample([pair for pair in pairs if set(pair) <= set(common)], CROWDS):
        strangers = [other for other in rng.sample(common, CROWD_STRANGERS) if (name, other) not in pairs]
        genera = sorted({row["Organism"].partition(" ")[0] for row in by_name[name] + by_name[cousin]})
        known = set(rng.sample(genera, len(genera) // 5))

        def bearers(names, is_known, known=known):
            return [
                row for n in names for row in by_name[n] if (row["Organism"].partition(" ")[0] in known) == is_known
            ]

        for title, true_names, trusted in (
            ("a trusted paralogue", [cousin], [name, cousin]),
            ("an unknown paralogue", [cousin], [name]),
            ("unknown and unrelated", strangers, [name]),
        ):
            sources = {"RIGHT": bearers([name], False), "WRONG": bearers(true_names, False)}
            crowd = [
                {"Entry": f"{side}{n}", planted.NAME: name, planted.SEQUENCE: mutated(rng, row[planted.SEQUENCE])}
                for side, size in CROWD_SIZES.items()
                for n, row in enumerate(rng.choices(sources[side], k=size))
            ]
            yield title, crowd, bearers(trusted, True)


def real_crowds():
    """1,000 TrEMBL entries under a name that Swiss-Prot has too. Four in five had one of four other names."""
    rng, by_name = random.Random(1), {}
    for row in planted.read_table(sets.DATA / "unreviewed.tsv.gz"):
        by_name.setdefault(transferred.recommended(row[planted.NAME]), []).append(row)
    curated = {
        row[planted.NAME] for row in planted.read_table(sets.DATA / "swissprot_recent.tsv.gz") if row[planted.EC]
    }
    common = sorted(name for name, bearers in by_name.items() if len(bearers) >= CROWD_SIZES["RIGHT"])
    for name in rng.sample(sorted({*map(transferred.recommended, curated)}.intersection(common)), 2 * CROWDS):
        strangers = rng.sample([other for other in common if other != name], CROWD_STRANGERS)
        sources = {"RIGHT": by_name[name], "WRONG": [row for other in strangers for row in by_name[other]]}
        yield [
            {"Entry": f"{side}{n}", planted.NAME: name, planted.SEQUENCE: row[planted.SEQUENCE]}
            for side, size in CROWD_SIZES.items()
            for n, row in enumerate(rng.sample(sources[side], size))
        ]


def score_crowd(folder, _):
    runs, path = {}, folder / "crowd.duckdb"
    real = (("TrEMBL entries", crowd, []) for crowd in real_crowds())
    for title, crowd, trusted in (*crowds(folder), *real):
        inputs = {folder / name: rows for name, rows in (("crowd.tsv", crowd), ("few.tsv", trusted)) if rows}
        for table, rows in inputs.items():
            planted.write_table(table, rows)
        path.unlink(missing_ok=True)
        listed = sets.built(list(inputs), path, reference=None if trusted else swissprot(folder)).query(CROWD_LISTED)
        shares = {side: sum(row["accession"].startswith(side) for row in listed) / n for side, n in CROWD_SIZES.items()}
        runs.setdefault(title, []).append(shares)
        print(crowd[0][planted.NAME], title, shares, sep="; ")
    for title, scores in runs.items():
        show(f"crowd of {title}", scores)


def mutated(rng, sequence):
    return "".join(rng.choice(sequence) if rng.random() < 0.1 else residue for residue in sequence)


def score_corrections(folder, _):
    database = sets.built(sets.DATA / "synonyms.tsv.gz", folder / "synonyms.duckdb")
    later = {row["Entry"]: row for row in planted.read_table(sets.DATA / "synonyms.later.tsv.gz")}
    top = database.query(
        "SELECT list(accession) AS subjects FROM findings JOIN finding_entries USING (finding_id)"
        " WHERE role = 'subject' AND is_work GROUP BY finding_id, priority ORDER BY priority DESC, finding_id LIMIT ?",
        [QUEUE_DEPTH],
    )
    changes = [later[subject] for row in top for subject in row["subjects"] if subject in later]
    for change in sorted({(row["EC change"], row["Name change"]) for row in changes}):
        print(change, sum((row["EC change"], row["Name change"]) == change for row in changes))


TASKS = {
    "transferred": score_transferred,
    "planted": score_planted,
    "proteomes": score_proteomes,
    "crowd": score_crowd,
    "corrections": score_corrections,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks", nargs="*", default=list(TASKS))
    parser.add_argument("--seeds", type=int, nargs="+", default=[121, 122, 123, 124, 125, 126])
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for task in options.tasks:
        TASKS[task](options.folder, options.seeds)
