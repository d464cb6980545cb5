"""Times `protclust curate` through a pseudo-terminal, on a synthetic database with a finding for every ten proteins.

    python -m tests.benchmarks.terminal_ui FOLDER [PROTEINS]

Each time runs from sending a key, or starting the process, until the expected text has been written to the terminal.
The CPU column is that of the thread that reads keys and draws, which says more on a busy machine.
"""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import duckdb
import psutil

from protclust.curation.batches import SAMPLE_SIZE
from protclust.curation.queue import Filter, Queue
from protclust.steps import sql
from protclust.store import Database
from protclust.tui.pictures.kinds import kind_choices
from tests.curated import build_curated

COLUMNS, LINES = 140, 40
PAUSE = 0.1  # between keys: faster than anyone reads
_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>]*[a-zA-Z]")
times = defaultdict(list)


def synthesise(path, proteins):
    build_curated(path)
    with duckdb.connect(path) as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.execute("SET VARIABLE proteins = ?", [proteins])
        connection.execute(Path(__file__).with_suffix(".sql").read_text())
        connection.execute(sql("changes/finding_subjects"))


class Terminal:
    def __init__(self, database, first_text):
        self.screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        environment = os.environ | {"XDG_STATE_HOME": tempfile.mkdtemp(dir=database.parent), "TERM": "xterm-256color"}
        command = [Path(sys.executable).with_name("protclust"), "curate", "--db", database]
        started = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=environment)
        os.close(child)
        self.read(first_text)
        times["first screen"].append((time.perf_counter() - started, self.cpu()))

    def cpu(self):
        main = next(thread for thread in psutil.Process(self.process.pid).threads() if thread.id == self.process.pid)
        return main.user_time + main.system_time

    def read(self, *until, seconds=20.0):
        """The text that is written before one of `until` appears, or else within `seconds`."""
        deadline, seen, shown = time.perf_counter() + seconds, b"", ""
        while select.select([self.screen], [], [], max(deadline - time.perf_counter(), 0))[0]:
            seen += os.read(self.screen, 1 << 16)
            shown = _ESCAPES.sub(b"", seen).decode(errors="replace")
            if any(text in shown for text in until):
                return shown
        if until:
            raise TimeoutError(f"{until!r} never appeared.")
        return shown

    def press(self, key, task=None, expected=None, pause=PAUSE):
        started, cpu = time.perf_counter(), self.cpu()
        os.write(self.screen, key.encode())
        shown = ""
        if expected:
            shown = self.read(*([expected] if isinstance(expected, str) else expected))
            times[task].append((time.perf_counter() - started, self.cpu() - cpu))
        return shown + self.read(seconds=pause)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)


def measure(database):
    queue = Queue(Database(database))
    total = len(queue.items)
    for _ in range(4):
        with Terminal(database, f"1 of {total:,}"):
            pass
    with Terminal(database, f"1 of {total:,}") as terminal:
        for line in range(2, 62):
            terminal.press("j", "move", f" {line} of {total:,}")
        for line in range(62, 122):
            terminal.press("cxd"[line % 3], "decide", f" {line} of {total:,}")
        terminal.press("G")
        for _ in range(10):  # upwards, where nothing has been loaded ahead
            terminal.read(seconds=1)
            terminal.press("\x1b[5~", "evidence of a far finding", "Named ")
        terminal.press("4")
        for line in range(40):
            terminal.press("g" if line == 0 else "j", "move while trees load", f" {line + 1} of {total:,}")
        terminal.press("1", pause=3)

        queue = Queue(Database(database))
        for start, part, typed in SEARCHES:
            terminal.press(start)
            shown = None
            for end in range(1, len(typed) + 1):
                count = len(queue.select(Filter(**{part: typed[:end]})))
                terminal.press(typed[end - 1], "filter", count and count != shown and f" of {count:,} ")
                shown = count
            terminal.press("\x1b", pause=0.5)
        for status in ["deferred", "confirmed", "dismissed", "reported", None, "open"] * 3:
            count = len(queue.select(Filter(status)))
            terminal.press("s", "filter", count and f" of {count:,} ")
        measure_batch(terminal, queue)


def measure_batch(terminal, queue):
    """Confirm all fragments by a sample, move while they are recorded, and decide on after it."""
    rest = len(queue.select(Filter(kind="fragment"))) - SAMPLE_SIZE
    terminal.press("f")
    terminal.press("j" * kind_choices(queue.kinds).index((True, "fragment")) + "\r", pause=1)
    terminal.press("b", "offer a batch", "same change")
    terminal.press("G\r", "draw a sample", f"0 of {SAMPLE_SIZE} judged")
    terminal.press("Ac", "decide the sample", f"Confirm the other {rest:,}", pause=0.5)
    started = time.perf_counter()
    terminal.press("\r", "start to record the rest", "Recording", pause=0)
    done = f"confirmed ({rest:,} findings)"
    for line in cycle([2, 1]):
        if done in terminal.press("g" + "j" * (line - 1), "move meanwhile", (f" {line} of {SAMPLE_SIZE}", done)):
            break
    times[f"record {rest:,}, meanwhile"].append((time.perf_counter() - started, 0))
    total = len(queue.select(Filter())) - rest - SAMPLE_SIZE
    terminal.press("\x1b", pause=0.5)
    terminal.press("g")
    for line in range(2, 22):
        terminal.press("c", "decide after a batch", f" {line} of {total:,}")


SEARCHES = [
    ("/", "text", "kinase fusion ab"),
    ("/", "text", "dehidrogenase mis"),
    ("/", "text", "a0a00791"),
    ("/", "text", "trnasporter ec_c"),
    ("t", "taxon", "archaea"),
    ("t", "taxon", "euk"),
]


def main(folder, proteins="500000"):
    original = Path(folder) / f"synthetic-{proteins}.duckdb"
    if not original.exists():
        original.parent.mkdir(parents=True, exist_ok=True)
        synthesise(original, int(proteins))
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        measure(Path(shutil.copy(original, scratch)))
    print(f"{'ms':26}{'keys':>5}{'median':>8}{'95th':>7}{'CPU median':>12}{'CPU 95th':>10}")
    for task, samples in times.items():
        wall, cpu = (sorted(1000 * value for value in column) for column in zip(*samples, strict=True))
        middle, high = len(samples) // 2, len(samples) * 95 // 100
        print(f"{task:26}{len(samples):5}{wall[middle]:8.0f}{wall[high]:7.0f}{cpu[middle]:12.0f}{cpu[high]:10.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
