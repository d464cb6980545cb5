"""Stops updates at random moments, and checks what is left. `python -m tests.pipeline.kills 100` does it 100 times."""

import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import duckdb

from protclust import Database, decide
from tests import releases


def contents(path):
    with duckdb.connect(path, read_only=True) as connection:
        queries = ["FROM proteins", "FROM memberships", "FROM hits", "FROM finding_entries", "FROM mine"]
        return [connection.sql(f"{query} ORDER BY ALL").fetchall() for query in queries]


def stop_updates(folder, signals, seed=0):
    """Counts the outcomes: 'old' or 'new'. Anything else fails."""
    rng, path = random.Random(seed), folder / "stopped.duckdb"
    release = releases.first_release()
    del release["P10007"]
    releases.change(release, "P10107", sequence=releases.random_sequence("other"))
    arguments = releases.command("update", releases.write(release, folder / "next.txt"), "--db", path)

    def start():
        db = releases.first_database(path)
        with duckdb.connect(path) as connection:
            connection.execute("CREATE TABLE mine AS SELECT 1")
        decide(db, releases.ids(db, "flag0"), "confirmed")
        old = contents(path)
        process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        process.stderr.readline()  # the work has begun
        started = time.monotonic()
        decide(db, releases.ids(db, "flag1"), "dismissed", merge=False)
        return old, process, started

    _, process, started = start()
    messages = process.communicate()[1]
    duration = time.monotonic() - started
    assert process.returncode == 0, messages
    new = contents(path)

    outcomes = Counter()
    for number in signals:
        old, process, started = start()
        time.sleep(max(0, started + rng.uniform(0, duration) - time.monotonic()))
        process.send_signal(number)
        messages = process.communicate()[1]
        assert "Traceback" not in messages, messages
        outcomes[("old", "new")[[old, new].index(contents(path))]] += 1
        statuses = [row["status"] for row in Database(path).query("FROM decisions")]
        assert statuses == ["confirmed", "dismissed"]
    return outcomes


if __name__ == "__main__":
    number = signal.Signals[sys.argv[2] if len(sys.argv) > 2 else "SIGKILL"]
    with tempfile.TemporaryDirectory() as folder:
        print(dict(stop_updates(Path(folder), [number] * int(sys.argv[1]))))
