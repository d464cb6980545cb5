import duckdb
import pytest

from protclust.names.broadening import broader_name
from protclust.names.comparing import compare, shares_words
from protclust.names.enzymes import accepted_names
from protclust.names.meaning import key, meaning
from protclust.steps import sql


@pytest.fixture(scope="module")
def call():
    connection = duckdb.connect()
    connection.execute(sql("public/plain_names"))
    return lambda macro, text: connection.execute(f"SELECT {macro}(?)", [text]).fetchone()[0]


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Probable glycogen synthase 2", "glycogen synthase"),
        ("Malate dehydrogenase 1, mitochondrial precursor", "Malate dehydrogenase"),
        ("Enolase, putative", "Enolase"),
        ("PREDICTED: LOW QUALITY PROTEIN: enolase isoform X2", "enolase"),
        ("Putative methyltransferase BA_1234", "methyltransferase"),
        ("Uncharacterized protein YHR052W-A", "Uncharacterized protein"),
        ("Cytochrome c oxidase subunit 2", "Cytochrome c oxidase subunit 2"),
        ("ATP synthase subunit alpha 2", "ATP synthase subunit alpha"),
        ("50S ribosomal protein L21", "50S ribosomal protein L21"),
        ("Cytochrome P450", "Cytochrome P450"),
    ],
)
def test_plain_name(call, name, plain):
    assert call("plain_name", name) == plain


@pytest.mark.parametrize(
    ("organism", "species"),
    [
        ("Escherichia coli O157:H7", "Escherichia coli"),
        ("Bacillus subtilis subsp. natto (strain BEST195)", "Bacillus subtilis"),
        ("Homo sapiens (Human)", "Homo sapiens"),
        ("Homo sapiens", "Homo sapiens"),
        ("Candidatus Pelagibacter ubique HTCC1062", "Candidatus Pelagibacter ubique"),
        ("Streptomyces sp. AA4", "Streptomyces sp. AA4"),
        ("Gammaproteobacteria", "Gammaproteobacteria"),
        ("Escherichia phage T7 (Bacteriophage T7)", "Escherichia phage T7"),
        (None, None),
    ],
)
def test_species(call, organism, species):
    assert call("species_of", organism) == species


@pytest.mark.parametrize(
    ("name", "quality"),
    [
        ("hypothetical protein", "vague"),
        ("UPF0307 protein YjgA", "vague"),
        ("Inner membrane protein YiaA", "vague"),
        ("NODE_38, whole genome shotgun sequence", "vague"),
        ("SPbeta prophage-derived uncharacterized protein YomS", "vague"),
        ("Uncharacterized oxidoreductase YhdF", "broad"),
        ("ABC transporter ATP-binding protein", "broad"),
        ("SDR family oxidoreductase", "broad"),
        ("amino acid permease", "broad"),
        ("Cellular tumor antigen p53", "specific"),
        ("Ribonuclease H", "specific"),
        ("Protein RecA", "specific"),
    ],
)
def test_how_much_a_name_says(name, quality):
    assert meaning(name).quality == quality


@pytest.mark.parametrize(
    ("one", "other", "are_namesakes"),
    [
        ("ATP synthase alpha chain", "Probable ATP synthase subunit alpha, mitochondrial", True),
        ("Thymidine kinases", "thymidine kinase", True),
        ("Ribonuclease III", "Ribonuclease 3", True),
        ("Sulphate adenylyltransferase", "Sulfate adenylyltransferase 2", True),
        ("Phosphohistidine phosphatase SixA", "phosphohistidine phosphatase", True),
        ("GTPase Era", "GTPase Der", False),
        ("Chaperone protein DnaK", "Chaperone protein DnaJ", False),
        ("(+)-alpha-pinene synthase", "(−)-alpha-pinene synthase", False),
        ("Thyroxine 5'-deiodinase", "Thyroxine 5-deiodinase", False),
        ("ATP synthase subunit e", "ATP synthase subunit E", False),
    ],
)
def test_keys(one, other, are_namesakes):
    assert (key(one) == key(other)) == are_namesakes


def test_words_are_not_read_inside_other_words():
    assert not meaning("Facilitated diffusion protein").is_multifunctional
    assert meaning("PTS fusion protein").is_multifunctional
    assert not meaning("Peptide chain release factor 1").is_activity


@pytest.mark.parametrize(
    ("one", "other", "wording"),
    [
        ("Dihydroorotate dehydrogenase (quinone)", "quinone-dependent dihydroorotate dehydrogenase", "equal"),
        ("Aconitase", "Aconitase B", "implied"),
        ("Flagellar motor protein MotB", "Motility protein MotB", "implied"),
        ("Urease subunit alpha", "Urease subunit beta", "sibling"),
        ("Urease subunit alpha", "Urease large subunit", "alike"),
        ("Glutamate dehydrogenase (NAD)", "Glutamate dehydrogenase (NADP)", "cofactor"),
        ("Glutamate racemase", "Glutamyl-tRNA reductase", "alike"),
        ("Enolase", "Malate dehydrogenase", "unlike"),
    ],
)
def test_comparing_words(one, other, wording):
    assert compare(one, other) == wording


@pytest.mark.parametrize(
    ("relatives", "has_namesake", "broader"),
    [
        (["Alcohol dehydrogenase", "L-threonine 3-dehydrogenase"], True, "Putative dehydrogenase"),
        (["Lipid A export ATP-binding protein MsbA", "Heme ATP-binding protein"], True, "Putative ATP-binding protein"),
        (["Sorbitol dehydrogenase"], True, "Sorbitol dehydrogenase family protein"),
        (["Enolase"], False, None),
    ],
)
def test_a_safe_name_says_no_more_than_the_relatives_share(relatives, has_namesake, broader):
    assert broader_name("Sorbitol dehydrogenase 2", relatives, has_namesake) == broader


def test_the_stored_keys_of_enzymes_are_current():
    """If not, run fixtures/names/make_enzyme_keys.py."""
    names = accepted_names()
    assert names["key"].to_pylist() == [key(name) for name in names["name"].to_pylist()]


@pytest.mark.parametrize(
    ("name", "other", "shares"),
    [
        ("Malonyl CoA-ACP transferase", "[acyl-carrier-protein] S-malonyltransferase", True),
        ("tRNA-guanine transglycosylase", "Queuine tRNA-ribosyltransferase", True),
        ("Peptide synthetase XpsB", "Peptide synthase PaxA", True),
        ("Histidinol-phosphatase", "Maltose import ATP-binding protein", False),
    ],
)
def test_a_shared_word_counts_however_general(name, other, shares):
    assert shares_words(name, [other]) == shares


@pytest.mark.parametrize(
    "name", ["Metallopeptidase", "NAD(P)/FAD-dependent oxidoreductase", "2OG-dependent dioxygenase"]
)
def test_a_class_with_its_cofactors_is_broad(name):
    assert meaning(name).quality == "broad"
