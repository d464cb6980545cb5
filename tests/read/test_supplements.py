import tarfile

import pytest

from protclust.errors import InputError

# Taxon, parent, hidden in GenBank, name.
TAXA = [
    (1, 1, 0, "root"),
    (9, 1, 1, "cellular organisms"),
    (2, 9, 0, "Bacteria"),
    (3, 2, 1, "Hidden group"),
    (4, 3, 0, "Bacillus"),
    (5, 4, 1, "Bacillus subtilis"),
    (6, 9, 0, "Eukaryota"),
    (7, 6, 0, "Bacillus"),
]


@pytest.fixture
def dump(tmp_path):
    (folder := tmp_path / "taxdump").mkdir()
    files = {
        "nodes.dmp": [(taxon, parent, "no rank", "", *[0] * 6, hidden, 0, "") for taxon, parent, hidden, _ in TAXA],
        "names.dmp": [(taxon, name, "", "scientific name") for taxon, _, _, name in TAXA] + [(5, '"hay', "", "x")],
        "merged.dmp": [(50, 5)],
    }
    for name, rows in files.items():
        (folder / name).write_text("".join("\t|\t".join(map(str, row)) + "\t|\n" for row in rows))
    return folder


@pytest.mark.parametrize("packed", [False, True])
def test_a_taxonomy_supplies_what_is_missing(read, sample, dump, notes, packed):
    if packed:
        with tarfile.open(dump.with_suffix(".tar.gz"), "w:gz") as archive:
            archive.add(dump, ".")
    headers = [
        "a x OS=y OX=5",
        "b x OS=y OX=50",
        "WP_1.1 x [Bacillus subtilis]",
        "WP_2.1 x [Bacillus]",
        "c x OX=2",
        "d",
    ]
    fasta = "".join(f">{header}\nMKL\n" for header in headers)
    rows = read(fasta, sample("entry.dat"), taxonomy=dump.with_suffix(".tar.gz") if packed else dump)
    bacillus = ["Bacteria", "Bacillus"]
    assert [(row["taxon_id"], row["lineage"]) for row in rows] == [
        *[(5, bacillus), (50, bacillus), (5, bacillus), (None, []), (2, ["Bacteria"]), (None, [])],
        (83333, ["Bacteria", "Pseudomonadota", "Escherichia"]),
    ]
    assert "no lineage for 1 of the organisms, such as Bacillus" in notes[-1]


def test_a_wrong_taxonomy_is_refused(read, saved, tmp_path):
    for path in (tmp_path, tmp_path / "absent", saved("text")):
        with pytest.raises(InputError, match="taxdump"):
            read(">a\nMK\n", taxonomy=path)


@pytest.mark.parametrize(
    ("table", "domain"),
    [
        (
            "P00001\tmd5\t70\tPfam\tPF00056\tLdh\t5\t60\t1e-9\tT\t01-01-2024\n"
            "P00001\tmd5\t70\tSMART\tSM1\tPF00001 like\t1\t9\t1e-9\tT\t01-01-2024\n",
            ("Ldh", 5, 60),
        ),
        ("# pfam_scan.pl\nsp|P00001|X 6 59 5 60 PF00056.26 Ldh Domain 1 55 140 99.1 1e-9 1 CL0063\n", ("Ldh", 5, 60)),
        ("Ldh PF00056.26 140 P00001 - 70 1e-9 99 0 1 1 1e-9 1e-9 99 0 1 55 6 59 5 60 0.9 a name\n", ("Ldh", 5, 60)),
        ("P00001 - 70 Ldh PF00056.26 140 1e-9 99 0 1 1 1e-9 1e-9 99 0 1 55 6 59 5 60 0.9 -\n", ("Ldh", 5, 60)),
        ("accession,pfam,start,end\nP00001,PF00056,5,60\nP99999,PF00001,1,2\n", (None, 5, 60)),
        ("Entry\tPfam\nP00001\tPF00056;\n", (None, None, None)),
    ],
)
def test_domain_tables(read, sample, saved, table, domain):
    [row] = read(sample("entry.fasta"), domains=saved(table))
    assert (row["pfam"], [tuple(found.values()) for found in row["domains"]]) == (["PF00056"], [("PF00056", *domain)])


def test_placed_domains_replace_the_entrys_own_mention(read, sample, saved):
    [row] = read(sample("entry.dat"), domains=saved("P00001\tPF00056\t5\t60\n"))
    assert [(domain["id"], domain["first"]) for domain in row["domains"]] == [("PF00056", 5), ("EF-hand", 1)]


def test_a_domain_table_of_other_proteins_is_refused(read, saved):
    with pytest.raises(InputError, match="no Pfam domain"):
        read(">a\nMK\n", domains=saved("b\tPF00056\n"))


@pytest.mark.parametrize(("options", "kept"), [("", ["PF00056"]), ("--cut_ga", ["PF00056", "PF00057"])])
def test_the_doubtful_domains_that_hmmer_lists_by_default_are_left_out(read, saved, options, kept):
    row = "Name {} 141 a - 99 {evalue} 50 0 1 1 {evalue} {evalue} 50 0 1 40 {first} 90 {first} 90 0.9 -\n"
    table = row.format("PF00056.1", evalue="1e-9", first=1) + row.format("PF00057.1", evalue="2.3", first=5)
    [entry] = read(">a\nMK\n", domains=saved(f"{table}# Option settings: hmmscan {options} Pfam-A.hmm in.fa\n"))
    assert entry["pfam"] == kept
