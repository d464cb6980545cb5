"""Times reading a large flat file, against Biopython's Bio.SwissProt.

    python tests/benchmarks/flat_files.py [--megabytes 100] [SEED.dat ...]

The file is made of copies of the seed entries (by default the 100 in Debian's emboss-test). Each copy gets its own
accession, organism and comments, so that no cache helps across copies.
"""

import argparse
import re
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from Bio import SwissProt

from protclust.read import read_entries

SEED = Path("/usr/share/EMBOSS/test/swiss/seq.dat")


def write_copies(seed, path, size):
    with path.open("w") as file:
        for copy in count():
            text = re.sub(r"(?m)^AC   (?=\w)", f"AC   C{copy}x", seed)
            file.write(
                re.sub(r"(?m)^(OS   |DE   (?:RecName: Full=)|CC   -!- [A-Z ]+: )|(?<=PubMed:)", rf"\g<0>{copy}", text)
            )
            if file.tell() >= size:
                return


def with_protclust(path):
    return sum(len(batch) for batch in read_entries([path]))


def with_biopython(path):
    with path.open() as file:
        return sum(1 for _ in SwissProt.parse(file))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=Path, default=[SEED])
    parser.add_argument("--megabytes", type=int, default=100)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = Path(folder, "entries.dat")
        write_copies("".join(seed.read_text() for seed in arguments.seeds), path, arguments.megabytes * 10**6)
        seconds = {}
        for reader in (with_protclust, with_biopython) * 2:
            started = time.process_time()
            entries = reader(path)
            seconds[reader] = min(time.process_time() - started, seconds.get(reader, float("inf")))
        megabytes = path.stat().st_size / 1e6
    print(f"{entries:,} entries, {megabytes:.0f} MB; CPU time, the better of two runs")
    for reader, taken in seconds.items():
        print(f"{reader.__name__:16}{taken:7.2f} s{megabytes / taken:7.0f} MB/s")
    print(f"{seconds[with_biopython] / seconds[with_protclust]:.1f} times as fast")


if __name__ == "__main__":
    main()
