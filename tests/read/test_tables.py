import csv
import io

import pytest

from protclust.errors import InputError

HEADINGS = ["Entry", "Protein names", "Organism (ID)", "Sequence", "Fragment"]
ROWS = [["P1", 'Protein "A", 5\'-kinase; putative', "9606", "MKL", "fragment"], ["P2", "Lyase", "", "MKV", ""]]


def table(rows, delimiter="\t", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def plain(*rows):
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        plain(HEADINGS, *ROWS),
        table([HEADINGS, *ROWS]),
        table([HEADINGS, *ROWS], ","),
        table([HEADINGS, *ROWS], ";", quoting=csv.QUOTE_ALL),
        "sep=;\n" + table([HEADINGS, *ROWS], ";"),
        table([["My proteins, 2024", "", ""], [], HEADINGS, ROWS[0], [""] * 5, ROWS[1]], ","),
        table([[*HEADINGS, "Notes"], [*ROWS[0], "two\nlines"], [*ROWS[1], ""]], ","),
        table([["Notes", *HEADINGS], ["two\nlines", *ROWS[0]], ["", *ROWS[1]]]),
        plain(HEADINGS, ROWS[0], HEADINGS, ROWS[1]),
        plain(HEADINGS, ROWS[0], ROWS[1][:-1]),
        plain([" ACCESSION ", "protein_name", "Organism ID", "sequence", "fragment"], *ROWS),
        plain(HEADINGS, ["sp|P1|X_HUMAN", ROWS[0][1], "9,606", "mkl", "TRUE"], ["P2", "Lyase", "NA", "MKV", "FALSE"]),
        plain(HEADINGS, [*ROWS[0][:2], "9.606E+03", *ROWS[0][3:]], ROWS[1]),
        plain(HEADINGS, [*ROWS[0][:2], "9606.0", *ROWS[0][3:]], ROWS[1]),
    ],
)
def test_a_table_saved_again_gives_the_same_rows(read, text):
    rows = [[row[key] for key in ("accession", "name", "taxon_id", "sequence", "is_fragment")] for row in read(text)]
    assert rows == [["P1", ROWS[0][1], 9606, "MKL", True], ["P2", "Lyase", None, "MKV", False]]


@pytest.mark.parametrize("name", ['"Orphan" kinase', '"Unclosed kinase'])
def test_quotes_in_uniprots_own_tables_are_text(read, name):
    assert [row["name"] for row in read(plain(HEADINGS, ["P0", name, "", "MK", ""], ROWS[1]))] == [name, "Lyase"]


def test_what_is_not_understood_is_mentioned(read, notes):
    [row] = read("Entry,Title,Status,Sequence\nP1,Lyase,pending,MK\n")
    assert (row["name"], row["reviewed"]) == (None, None)
    assert "no column is headed Protein names" in notes[0] and "'pending'" in notes[1]


def test_the_ec_column_outranks_the_description(read):
    rows = read("Entry,Protein names,EC number,Sequence\nP1,A (EC 3.6.3.14),7.1.2.2,MK\nP2,A (EC 3.6.3.14),,MK\n")
    assert [row["ec_numbers"] for row in rows] == [["7.1.2.2"], ["3.6.3.14"]]


def test_the_old_headings(read):
    headings = ["Entry", "Entry name", "Status", "Taxonomic lineage (ALL)", "Cross-reference (Pfam)", "Sequence"]
    [row] = read(plain(headings, ["P1", "X_HUMAN", "unreviewed", "cellular organisms, Eukaryota", "PF00001;", "MK"]))
    assert (row["reviewed"], row["lineage"], row["pfam"]) == (False, ["Eukaryota"], ["PF00001"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (plain(HEADINGS[:3], ROWS[0][:3]), ":1: the table has no Sequence column"),
        (plain(HEADINGS), "no protein sequences"),
        (plain(HEADINGS, ROWS[0][:2], ROWS[1]), ":2: expected 5 columns, found 2"),
        (plain(HEADINGS, ROWS[1], ["P3", "A", "B", "1", "MK", "fragment"]), ":3: expected 5 columns, found 6"),
        (plain(HEADINGS, ROWS[0]) + "P2\tLyase\t\tMK", ":3: the file ends in the middle of a row"),
        ("Entry\tLength\tSequence\nP1\t5\tMKL", ":2: P1 has 3 residues, but its stated length is 5"),
        (plain(HEADINGS, ["", *ROWS[1][1:]]), ":2: the row has no accession"),
        (plain(HEADINGS, ["P1", "A", "9.6E+03", "MK", ""]), "whole number as the taxon id"),
        (plain(HEADINGS, ["P1", "A", "", "MK", "perhaps"]), "Fragment column"),
        ("Entry,Sequence,Sequence\nP1,MK,ML\n", "two columns headed 'Sequence' differ"),
        ('Entry,Sequence\n"P1,MK\nP2,ML\n', ":2: a quoted cell is not closed"),
        (plain(HEADINGS, ROWS[0]) + "\nError encountered when streaming data. Please try again later.", "broke off"),
    ],
)
def test_faults_name_their_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "top", ["Entry\tName\tSequence\n# a comment\n# by\tme, and\tothers\n", "#Entry\tName\tSequence\n"]
)
def test_a_row_that_starts_with_a_hash_is_no_comment(read, top):
    assert [row["accession"] for row in read(f"{top}#1\tkinase\tMKLV\n#2\tligase\tMKLW\n")] == ["#1", "#2"]


def test_the_product_is_the_name_where_name_holds_a_symbol(read):
    [row] = read("locus_tag\tName\tProduct\tSequence\nX_1\tadk\tAdenylate kinase\tMKLV\n")
    assert (row["accession"], row["name"], row["locus"]["locus_tag"]) == ("X_1", "Adenylate kinase", "X_1")


def test_sites(read):
    [row] = read("Entry\tActive site\tSignal peptide\tChain\tSequence\nP1\tACT_SITE 3\tSIGNAL 1..2\tA\tMKLV\n")
    assert [(site["kind"], site["first"], site["last"]) for site in row["sites"]] == [
        ("active_site", 3, 3),
        ("signal", 1, 2),
    ]


def test_ncbis_remarks_are_no_part_of_a_name_in_a_table_either(read):
    rows = [["WP_000001.1", "MULTISPECIES: lyase, partial", "MKL"], ["A0A000", "Lyase isoform X2", "MKV"]]
    found = read(plain(["Accession", "Product", "Sequence"], *rows))
    assert [(row["name"], row["is_fragment"]) for row in found] == [("lyase", True), ("Lyase isoform X2", False)]
