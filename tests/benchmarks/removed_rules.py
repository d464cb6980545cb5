"""Remove each rule of the detectors in turn, and list those whose loss tests/detect/test_pinned.py would not notice.

    python -m tests.benchmarks.removed_rules [STEP...]

A rule is a condition of a WHERE, HAVING or QUALIFY, a branch of a CASE, or a weight of the verdict.
"""

import re
import sys
import tempfile
from graphlib import TopologicalSorter
from pathlib import Path

import duckdb
import networkx as nx
import sqlglot
from sqlglot import exp

from protclust import order
from protclust.detect import stage
from protclust.detect.parameters import parameters, weights
from tests.detect import pinned

FOLDERS = ("names", "support", "verdicts", "proposals", "detectors")
TESTED_ELSEWHERE = ("lost_site", "name_style", "spelling", "split_gene", "phrases", "arithmetic", "enzyme_keys")
# By their step and first words: conditions that only save work, and two that no scene here can reach.
EXEMPT = {
    "detectors/fragment": "NOT BOOL_AND",  # needs a genome: tests/style
    "detectors/fusion": "IS_RELATED",  # a guard for a part whose unit aligns, but whose first entry does not
    "support/bearers": "turn <=",
    "support/candidates": "bitscore >= cutoff",
    "support/forms": "MIN(node)",
    "support/short_claims": ("own.claim IN", "length <= 0.7 * relative_length"),
    "verdicts/remote_forms": "form IN",
    "detectors/ec_conflict": "MIN(stated)",
}


def rules_of(statements):
    for statement in statements:
        for clause in statement.find_all(exp.Where, exp.Having, exp.Qualify):
            if not isinstance(clause.parent, exp.Filter):
                yield from clause.this.flatten() if isinstance(clause.this, exp.And) else [clause.this]
        for case in statement.find_all(exp.Case):
            yield from (branch.this for branch in case.args["ifs"] if not case.this)


def mutants(step, text):
    parsed = sqlglot.parse(text, dialect="duckdb")
    for number, rule in enumerate(rules_of(parsed)):
        if rule.sql("duckdb", comments=False).startswith(EXEMPT.get(step, ())):
            continue
        statements = [statement.copy() for statement in parsed]
        copy = list(rules_of(statements))[number]
        if isinstance(copy.parent, exp.If):
            copy.replace(exp.false())
        else:
            copy.replace(exp.paren(exp.or_(copy.copy(), exp.true())))
        yield rule.sql("duckdb", comments=False), ";".join(each.sql("duckdb", comments=False) for each in statements)
    if step == "verdicts/scores":
        for weight in weights():
            yield weight.feature, text.replace(f"coalesce({weight.outcome}_{weight.feature}::FLOAT, 0)", "0")


def run(connection, *texts):
    for text in texts:
        for table in re.findall(r"^INSERT INTO (?!proposals)(\w+)", text, re.M):
            connection.execute(f"DELETE FROM {table}")
        connection.execute(re.sub(r"CREATE (TABLE|VIEW|MACRO)", r"CREATE OR REPLACE \1", text))


def tables_of(connection, text):
    """The size and a checksum of each table that a step makes."""
    names = re.findall(r"CREATE TABLE (work\.\w+)", text)
    return [connection.sql(f"SELECT count(*), sum(hash(row)) FROM {name} AS row").fetchall()[0] for name in names]


def unnoticed(connection, step, later):
    """The rules of a step whose loss changes nothing that is pinned. `later` has it and all that follow."""
    right, before = pinned.said(connection), tables_of(connection, later[step])
    for rule, mutant in mutants(step, later[step]):
        try:
            if before and "INSERT INTO" not in mutant:
                run(connection, mutant)
                if (after := tables_of(connection, mutant)) == before:
                    yield rule
                if after == before or [size for size, _ in after] != [size for size, _ in before]:
                    continue
            run(connection, *(later | {step: mutant}).values())
        except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.OutOfRangeException):
            continue
        if pinned.said(connection) == right:
            yield rule
    run(connection, *later.values())
    assert pinned.said(connection) == right


def try_mutants(connection):
    steps = stage.steps_of([*stage.DETECTING, "findings"], parameters())
    needs = order.derive(steps)
    graph = nx.DiGraph((earlier, step) for step in needs for earlier in needs[step])
    for step in sys.argv[1:] or [s for s in steps if s.startswith(FOLDERS) and not s.endswith(TESTED_ELSEWHERE)]:
        stale = {step, "proposals/proposals"}
        stale |= {later for each in stale for later in nx.descendants(graph, each)}
        later = {each: steps[each] for each in TopologicalSorter(needs).static_order() if each in stale}
        rules, missed = len(list(mutants(step, steps[step]))), list(unnoticed(connection, step, later))
        print(f"{step}: {rules - len(missed)} of {rules}", *missed, sep="\n    ", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pinned.build_all(Path(folder), try_mutants)
