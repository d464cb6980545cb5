"""An invented genome against a reference. Locus tags say what each gene is."""

import random

import pytest

import protclust
from tests.genomes import Gene, feature_table, gff
from tests.synthetic import protein, relative


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    rng, folder = random.Random(8), tmp_path_factory.mktemp("split")
    known = {name: "M" + protein(rng, 360) for name in ["TWO", "THREE", "BACK", "SWAPPED", "APART", "COPIES", "FACING"]}
    known |= {"LEFT": "M" + protein(rng, 180), "RIGHT": "M" + protein(rng, 180)}
    known["FUSED"] = relative(rng, known["LEFT"] + known["RIGHT"], 0.95, 0)
    (folder / "known.fasta").write_text(
        "".join(f">{name} {name.title()}ate kinase\n{one}\n" for name, one in known.items())
    )
    protclust.build(folder / "known.fasta", folder / "known.duckdb")

    def parts(name, *spans, strand=1):
        sequence = relative(rng, known[name], 0.85, 0)
        return [
            Gene(f"{name}_{n}", f"{name.lower()}ate kinase", "M" + sequence[first:last], strand)
            for n, (first, last) in enumerate(spans)
        ]

    halves = (1, 170), (185, 360)
    apart = parts("APART", *halves)
    genes = [
        *parts("TWO", *halves),
        *parts("THREE", (1, 110), (120, 240), (250, 360)),
        *reversed(parts("BACK", *halves, strand=-1)),
        *parts("SWAPPED", *reversed(halves)),
        *[apart[0], *parts("LEFT", (1, 180)), *parts("RIGHT", (1, 180)), apart[1]],
        *parts("COPIES", (1, 200), (20, 220)),
        *[parts("FACING", *halves)[0], parts("FACING", *halves, strand=-1)[1]],
    ]
    (folder / "genome.gbk").write_text(feature_table(genes))
    settings = protclust.Settings(reference=folder / "known.duckdb")
    return protclust.build(folder / "genome.gbk", folder / "genome.duckdb", settings).database


def subjects(db, kind):
    query = """SELECT list(accession ORDER BY accession) AS subjects
        FROM findings JOIN finding_entries USING (finding_id)
        WHERE kind = ? AND role = 'subject' GROUP BY finding_id ORDER BY 1"""
    return [row["subjects"] for row in db.query(query, [kind])]


def test_only_adjacent_parts_in_the_order_of_reading_are_one_split_gene(db):
    assert subjects(db, "split_gene") == [["BACK_0", "BACK_1"], ["THREE_0", "THREE_1", "THREE_2"], ["TWO_0", "TWO_1"]]


def test_the_parts_are_not_listed_again_as_fragments(db):
    assert {group[0].split("_")[0] for group in subjects(db, "fragment")} == {"APART", "COPIES", "FACING", "SWAPPED"}


def test_the_summary_agrees_with_the_alignments_that_are_shown(db):
    rows = db.query(
        "SELECT summary, neighbour_start, neighbour_end FROM findings JOIN finding_neighbours USING (finding_id)"
        " WHERE kind = 'split_gene' AND neighbour = 'THREE'"
    )
    assert len(rows) == 3
    assert all(f"{row['neighbour_start']}–{row['neighbour_end']}" in row["summary"] for row in rows)


def test_two_genomes_whose_contigs_have_one_name_are_not_each_others_neighbours(tmp_path):
    rng = random.Random(3)
    for prefix in "AB":
        genes = [
            Gene(f"{prefix}_{n}", "hypothetical protein", "M" + protein(rng, rng.randint(80, 300))) for n in range(9)
        ]
        (tmp_path / prefix).write_text(gff(genes))
    both = protclust.build([tmp_path / "A", tmp_path / "B"], tmp_path / "both.duckdb").database
    following = both.query('SELECT accession, neighbour FROM gene_neighbours WHERE "offset" = 1 ORDER BY ALL')
    assert [tuple(row.values()) for row in following] == [(f"{p}_{n}", f"{p}_{n + 1}") for p in "AB" for n in range(8)]
