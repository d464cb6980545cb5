"""What is lost by not aligning all the pairs of large families.

python -m tests.benchmarks.large_families WORK partners DATABASE       the 100 best partners of sampled sequences
python -m tests.benchmarks.large_families WORK linkage INPUT [COLUMN]  clusters, beside a build with every pair

With the COLUMN of a table's labels, both builds' families are scored against it.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import duckdb
import numpy as np

from protclust import Database
from tests.benchmarks.growth import build
from tests.benchmarks.inputs import write_fasta
from tests.benchmarks.labelled_sets import agreement
from tests.benchmarks.peers import run

QUERIES, PARTNERS = 500, 100


def partners(work, path):
    database = Database(path)
    rows = database.query("SELECT seq_id, sequence, depth FROM sequences JOIN sampling USING (seq_id) ORDER BY seq_id")
    queries = random.Random(2).sample(rows, QUERIES)
    files = [
        write_fasta(work / f"{name}.fasta", {row["seq_id"]: row["sequence"] for row in chosen})
        for name, chosen in (("queries", queries), ("targets", rows))
    ]
    run("diamond", "makedb", "--in", files[1], "-d", work / "targets")

    def diamond(mode):
        out, found = work / "partners.tsv", defaultdict(list)
        run("diamond", "blastp", "-q", files[0], "-d", work / "targets", mode, "-k", 0, "-p", 2, "-o", out)
        for query, target, *_ in map(str.split, out.read_text().splitlines()):
            found[int(query)] += [int(target)] * (query != target)
        return found

    ours = defaultdict(list)
    both_ways = "SELECT unnest([query_id, target_id]) AS a, unnest([target_id, query_id]) AS b FROM sequence_hits"
    for hit in database.query(f"FROM ({both_ways}) WHERE a IN (SELECT unnest(?))", [[q["seq_id"] for q in queries]]):
        ours[hit["a"]].append(hit["b"])
    truth = diamond("--very-sensitive")
    for tool, found in (("diamond --sensitive", diamond("--sensitive")), ("protclust", ours)):
        for kind, chosen in (("all", queries), ("crowded", [query for query in queries if query["depth"]])):
            seen = np.concatenate([np.isin(truth[q["seq_id"]][:PARTNERS], found[q["seq_id"]]) for q in chosen])
            print(f"{tool}: {seen.mean():.4f} of the best partners of {len(chosen)} sequences ({kind})")


def linkage(work, source, column=None):
    databases = [build(work, source, *options)[0] for options in ((), ("--all-pairs",))]

    def clusters(query):
        return [{row["accession"]: row["cluster"] for row in each.query(query)} for each in databases]

    def scores(labels, found):
        values = list(labels.values()), [found[accession] for accession in labels]
        return agreement(*(np.unique(each, return_inverse=True)[1] for each in values))

    print(*databases[0].query("SELECT count(*) AS representatives, avg((depth > 0)::INT) AS crowded FROM sampling"))
    for cutoff in (1e-10, 1e-30, 1e-100):
        print(f"Single linkage at {cutoff}: B-cubed F {scores(*clusters(f'FROM single_linkage({cutoff})'))[1]:.4f}")
    for level in ("superfamily", "family"):
        both = clusters(f"SELECT accession, {level} AS cluster FROM memberships")
        print(f"{level}: B-cubed F {scores(*both)[1]:.4f}")
        if column:
            single = f"""SELECT Entry, "{column}" FROM read_csv(?, quote = '') WHERE "{column}" NOT LIKE '%;%'"""
            labels = dict(duckdb.execute(single, [source]).fetchall())
            for name, found in zip(("sampled", "all pairs"), both, strict=True):
                print("    {}: Jaccard {:.4f}, B-cubed F {:.4f}".format(name, *scores(labels, found)[:2]))


if __name__ == "__main__":
    globals()[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
