"""The CPU seconds of each command, view and table macro on copies of built databases, one column for each.

python -m tests.benchmarks.commands SMALL.duckdb LARGE.duckdb...
"""

import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

from protclust import Database
from tests.benchmarks.peers import run

QUERIES = [
    *("findings", "proteins", "memberships", "hits", "entry_groups", "single_linkage(1e-10)", "clan_clusters(1e-4)"),
    *("node_members((SELECT max(node_id) - 1 FROM tree_nodes))", "species_by_subcluster('C1')"),
    *("search_places('malatte dehydrogenase')", "(SELECT clan_score('Malate dehydrogenase', 'Malate synthase'))"),
]


def commands(database):
    [top] = database.query("FROM findings JOIN finding_entries USING (finding_id) ORDER BY priority DESC LIMIT 1")
    [entry] = database.query("FROM proteins WHERE accession = ?", [top["accession"]])
    database.path.with_name("one.fasta").write_text(f">new\n{entry['sequence']}\n")
    yield "sql", ["sql", "SELECT count(*) FROM findings"]
    yield "decide", ["decide", top["finding_id"], "--status", "confirmed"]
    yield "report", ["report", "-o", "one.html"]
    yield "report --status all (TSV)", ["report", "--status", "all", "-o", "all.tsv"]
    yield "report --status all (HTML)", ["report", "--status", "all", "-o", "all.html"]
    yield "decisions export", ["decisions", "export", "-o", "decisions.jsonl"]
    yield "decisions merge", ["decisions", "merge", "decisions.jsonl"]
    yield "show ACCESSION", ["show", top["accession"]]
    yield "explain", ["explain", top["accession"]]
    yield "show KEYWORDS", ["show", "malate", "dehydrogenase"]
    yield "show F1 --view tree", ["show", "F1", "--view", "tree"]
    yield "show F1 --view alignment", ["show", "F1", "--view", "alignment"]
    yield "show SF1 --view network", ["show", "SF1", "--view", "network"]
    yield "classify (one protein)", ["classify", "one.fasta"]
    yield "export representatives", ["export", "representatives", "-o", "representatives.fasta"]
    yield "export parquet", ["export", "parquet", "-o", "parquet"]
    yield "export clusters", ["export", "clusters", "-o", "clusters.tsv"]
    yield "export logo F1", ["export", "logo", "F1", "-o", "logo.svg"]
    yield "evaluate", ["evaluate", "--against", "ec"]


def main(paths):
    seconds = defaultdict(list)
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            database = Database(shutil.copy(path, folder))
            for name, arguments in commands(database):
                command = [Path(sys.executable).with_name("protclust"), *arguments, "--db", database.path]
                with chdir(folder):
                    wall, cpu, peak = run(*command)
                seconds[name].append(cpu)
                print(f"{name}: {wall:.2f} s, {cpu:.2f} CPU s, {peak:.0f} MB", file=sys.stderr)
            for query in QUERIES:
                started = time.process_time()
                database.query(f"SELECT count(COLUMNS(*)) FROM {query}")
                seconds[query].append(time.process_time() - started)
    for name, times in seconds.items():
        print(f"| `{name}` |", *(f"{value:.2f} |" for value in times))


if __name__ == "__main__":
    main(sys.argv[1:])
