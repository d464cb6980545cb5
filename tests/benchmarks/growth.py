"""Builds inputs of growing size on two threads, and prints their cost as rows of the manual's table.

    python -m tests.benchmarks.growth WORK INPUT... [--peers mmseqs diamond]

The inputs are small, enzymes, unreviewed, twenty (families), swissprot, crowded (its enzymes in large families), and
familyN for one made-up family of N. WORK keeps them and their databases.
"""

import argparse
import csv
import gzip
import random
import subprocess
from pathlib import Path

import pyarrow as pa

from protclust import Database, read
from tests.benchmarks.inputs import SHARED, swissprot, write_fasta, write_table
from tests.benchmarks.peers import BUILD, run
from tests.synthetic import protein, relative

SMALL, REAL_IN_TWENTY, TWENTY = 500, 18_000, 51_000


def rows(name):
    with gzip.open(SHARED / "data" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def named_table(sequences, path):
    """Debian's Swiss-Prot has no names. Each enzyme borrows the one that its mnemonic has in the shared tables."""
    names, lineages = {}, {}
    for row in (*rows("enzymes"), *rows("synonyms")):
        mnemonic, code = row["Entry Name"].split("_")
        names.setdefault(mnemonic, row["Protein names"].replace(" (Fragment)", "").split(" (EC")[0].split(" [Incl")[0])
        lineages[code] = row["Taxonomic lineage"]
    species = {row["code"]: (row["name"], row["taxon_id"]) for row in rows("reference/species")}
    enzymes = {row["accession"]: (*row["entry_name"].split("_"), row["ec"]) for row in rows("reference/ec_2018")}
    with path.open("w", encoding="utf-8") as file:
        file.write("Entry\tProtein names\tOrganism\tOrganism (ID)\tTaxonomic lineage\tEC number\tSequence\n")
        for accession, sequence in sequences:
            mnemonic, code, ec = enzymes.get(accession, ("", "", ""))
            name = names.get(mnemonic, f"{mnemonic.title()} enzyme") if mnemonic else "Uncharacterized protein"
            organism = species.get(code, ("", ""))
            print(accession, name, *organism, lineages.get(code, ""), ec, sequence, sep="\t", file=file)


def twenty_families(work, path):
    """Entries from the 20 largest superfamilies of `unreviewed`, and copies of them at 90% to 99% identity."""
    members = built("unreviewed", work).query(
        """FROM proteins JOIN memberships USING (accession) WHERE superfamily IN (
            SELECT superfamily FROM memberships GROUP BY ALL ORDER BY count(*) DESC, superfamily LIMIT 20)
        ORDER BY accession"""
    )
    rng = random.Random(1)
    real = rng.sample(members, REAL_IN_TWENTY)
    copies = [
        row | {"accession": f"copy{k}", "sequence": relative(rng, row["sequence"], rng.uniform(0.9, 0.99))}
        for k, row in enumerate(rng.choices(real, k=TWENTY - len(real)))
    ]
    write_table(real + copies, path)


def crowded_enzymes(work, path):
    """Swiss-Prot's entries with one EC number, from the superfamilies in which most of those are crowded."""
    query = """
        SELECT accession AS Entry, description AS "Protein names", ec_numbers[1] AS "EC number", sequence AS Sequence
        FROM proteins JOIN memberships USING (accession) JOIN (SELECT accession, seq_id FROM entries) USING (accession)
        JOIN redundancy USING (seq_id) JOIN sampling ON sampling.seq_id = rep_id
        WHERE len(ec_numbers) = 1 QUALIFY avg((depth > 0)::INT) OVER (PARTITION BY superfamily) > 0.5 ORDER BY 1"""
    entries = built("swissprot", work).query(query)
    lines = [entries[0].keys(), *(entry.values() for entry in entries)]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")


def built(name, work):
    path = work / f"{name}.duckdb"
    return Database(path) if path.exists() else build(work, source(name, work))[0]


def one_family(size, path):
    """Three generations: siblings are about 70% identical, and the remotest cousins about 40%."""
    rng, width = random.Random(1), round(size ** (1 / 3))
    generation = [protein(rng, 300)]
    for count, identity in ((width, 0.87), (width**2, 0.87), (size, 0.83)):
        generation = [relative(rng, generation[i % len(generation)], identity, indels=1) for i in range(count)]
    write_fasta(path, {f"s{i} Kinase": sequence for i, sequence in enumerate(generation)})


def source(name, work):
    if name in ("enzymes", "unreviewed"):
        return SHARED / "data" / f"{name}.tsv.gz"
    path = work / f"{name}.{'fasta' if name.startswith('family') else 'tsv'}"
    if path.exists():
        return path
    if name == "twenty":
        twenty_families(work, path)
    elif name == "crowded":
        crowded_enzymes(work, path)
    elif name.startswith("family"):
        one_family(int(name.removeprefix("family")), path)
    else:
        everything = list(swissprot(work).items())
        named_table(random.Random(1).sample(everything, {"small": SMALL, "swissprot": len(everything)}[name]), path)
    return path


def build(work, table, *options):
    """A fresh database, and its cost."""
    path = work / f"{Path(table).name.split('.')[0]}{''.join(options)}.duckdb"
    subprocess.run(["rm", "-rf", path, f"{path}.protclust"], check=True)
    cost = run(*BUILD, table, "--db", path, *options)
    return Database(path), cost


def peer_seconds(peer, table, work):
    entries = pa.Table.from_batches(read.read_entries([table])).select(["accession", "sequence"]).to_pydict()
    fasta = write_fasta(work / "peers.fasta", dict(zip(*entries.values(), strict=True)))
    commands = {
        "mmseqs": ("easy-cluster", fasta, work / "mm", work / "tmp", "--threads", 2),
        "diamond": ("deepclust", "-d", fasta, "-o", work / "deepclust.tsv", "-p", 2),
    }
    subprocess.run(["rm", "-rf", work / "tmp"], check=True)
    return run(peer, *commands[peer])[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--peers", nargs="*", default=[], choices=["mmseqs", "diamond"])
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    print("| Input | Hits | Wall seconds | CPU seconds | Peak memory | File |", *(f"{p} |" for p in options.peers))
    for name in options.inputs:
        table = source(name, options.work)
        database, (wall, cpu, peak) = build(options.work, table)
        [hits] = database.query("SELECT count(*) AS n FROM hits")
        size = database.path.stat().st_size / 1e6
        ours = f"| {name} | {hits['n']:,} | {wall:.1f} | {cpu:.1f} | {peak / 1000:.1f} GB | {size:.0f} MB |"
        print(ours, *(f"{peer_seconds(peer, table, options.work):.1f} |" for peer in options.peers))
        print("   ", ", ".join(f"{s['stage']} {s['seconds']:.1f}" for s in database.runs()[-1]["stages"]), flush=True)


if __name__ == "__main__":
    main()
