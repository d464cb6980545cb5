"""The accepted names of enzymes: ENZYME of 2017 (SIB, CC BY 4.0), as Debian's ncbi-data has it."""

from pathlib import Path

import pyarrow as pa
from pyarrow import csv

TABLE = Path(__file__).with_name("enzymes.tsv.gz")


def accepted_names() -> pa.Table:
    """`ec`, `name` and `key`. The keys are stored, as making them takes longer than a small build's detectors."""
    return csv.read_csv(TABLE, parse_options=csv.ParseOptions(delimiter="\t", quote_char=False))
