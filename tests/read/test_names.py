import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protclust.read import read_entries
from protclust.read.names import compose, parse_description

WHOLE_NAMES = [
    "Glutamyl-tRNA(Gln) amidotransferase",
    "Superoxide dismutase [Mn]",
    "DNA topoisomerase (ATP-hydrolyzing) subunit B",
    "Alcohol dehydrogenase (NADP(+))",
    "Phosphoenolpyruvate carboxykinase (ATP)",
    "Glycine dehydrogenase (decarboxylating)",
    "NAD(P)H dehydrogenase (quinone)",
    "Nitrite reductase (NO-forming)",
    "Methanol dehydrogenase (cytochrome c)",
    "Terpene synthase ((2E,6E)-farnesyl diphosphate cyclizing)",
    "(R)-limonene synthase",
    "tRNA (guanine-N(1)-)-methyltransferase",
    "Holo-[acyl-carrier-protein] synthase",
]
SYNONYMS = ["ADH", "dUTPase", "p53", "(+)-limonene synthase", "Kinase (ATP)", "A; B", "allergen Ara h 1", "CAMP"]


@pytest.mark.parametrize("name", WHOLE_NAMES)
def test_brackets_that_belong_to_a_name_stay_in_it(name):
    assert parse_description(name)[0][:3] == (name, name, [])
    names, is_fragment = parse_description(f"{name} (EC 1.1.1.n2) (XYZ) (Fragment)")
    assert (names.name, names.synonyms, names.ec_numbers, is_fragment) == (name, ["XYZ"], ["1.1.1.n2"], True)
    assert names.description == f"{name} (EC 1.1.1.n2) (XYZ)"


@pytest.mark.parametrize(
    ("text", "name", "synonyms"),
    [
        ("Natrin (NA-1) (Protein", "Natrin", ["NA-1", "Protein"]),
        ("Toxin (Long (cut", "Toxin", ["Long (cut"]),
        ("Toxin 1) (T1)", "Toxin 1)", ["T1"]),
        ("(Toxin", "(Toxin", []),
        ("Toxin ()", "Toxin", []),
        ("ATPase (EC 3.6.3.14) subunit c", "ATPase subunit c", []),
        ("Antibody fragment", "Antibody fragment", []),
        ("Enzyme [Includes: A (B", "Enzyme", []),
        ("Isoform 2 of Titin (Connectin)", "Titin", ["Connectin"]),
        ("", None, []),
    ],
)
def test_untidy_descriptions(text, name, synonyms):
    names, is_fragment = parse_description(text)
    assert (names.name, list(names.synonyms), is_fragment) == (name, synonyms, False)


terms = st.builds(
    lambda name, rest: [name, *rest],
    st.sampled_from(WHOLE_NAMES),
    st.lists(st.sampled_from([*SYNONYMS, "EC 2.7.1.1", "EC 3.4.-.-"]), max_size=3),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(terms, st.lists(terms, max_size=2), st.lists(terms, max_size=2))
def test_parsing_undoes_composing(main, includes, contains):
    names = compose(main, includes, contains)
    assert parse_description(names.description) == (names, False)


@pytest.mark.parametrize("file", ["enzymes.tsv.gz", "proteomes.fasta.gz"])
def test_real_recommended_names_are_never_split(shared_data, file):
    names = {name for batch in read_entries([shared_data / file]) for name in batch["description"].to_pylist()}
    assert [name for name in names if not name.endswith(parse_description(name)[0].name)] == []
