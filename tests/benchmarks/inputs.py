"""The benchmarks' inputs, from ../shared and Debian's metastudent-data."""

import csv
import gzip
import random
import subprocess
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
TABLES = {"dense": "enzymes", "toxins": "toxins_recent", "synonyms": "synonyms", "unreviewed": "unreviewed"}
SAMPLES = {"sparse": 20_000, "small": 500}


def read_fasta(text):
    records = (record.partition("\n") for record in f"\n{text}".split("\n>")[1:])
    return {header.split()[0].split("|")[0]: lines.replace("\n", "") for header, _, lines in records}


def write_fasta(path, sequences):
    path.write_text("".join(f">{name}\n{sequence}\n" for name, sequence in sequences.items()))
    return path


def write_table(rows, path):
    with path.open("w", encoding="utf-8") as file:
        print("Entry", "Protein names", "Organism", "Taxonomic lineage", "Fragment", "Sequence", sep="\t", file=file)
        for row in rows:
            fields = [row["accession"], row["description"], row["organism"], ", ".join(row["lineage"])]
            fields += ["fragment" if row["is_fragment"] else "", row["sequence"]]
            print(*(field or "" for field in fields), sep="\t", file=file)
    return path


def swissprot(work):
    """All 516,371 sequences of 2014, by accession."""
    path = work / "swissprot.fasta"
    if not path.exists():
        sequences = {}
        for index in sorted(Path("/usr/share/metastudent-data").glob("*/*/goasp.fasta.pin")):
            dump = subprocess.check_output(["blastdbcmd", "-db", index.with_suffix(""), "-entry", "all"], text=True)
            sequences |= read_fasta(dump)
        write_fasta(path, dict(sorted(sequences.items())))
    return read_fasta(path.read_text())


def sample(work, size, seed=1):
    return dict(random.Random(seed).sample(list(swissprot(work).items()), size))


def prepare(name, work):
    """The file that protclust builds from, and the same sequences as FASTA for the peers."""
    fasta = work / f"{name}.fasta"
    if name in SAMPLES:
        return write_fasta(fasta, sample(work, SAMPLES[name])), fasta
    table = SHARED / "data" / f"{TABLES[name]}.tsv.gz"
    with gzip.open(table, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return table, write_fasta(fasta, {row["Entry"]: row["Sequence"] for row in rows})
