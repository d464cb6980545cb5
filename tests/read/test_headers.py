"""Headers in the manner of each source, with invented identifiers."""

import pytest

from protclust.read.limits import MAX_DESCRIPTION

PROTEIN = "MKLVINGKTLKGEITVEGAK"
NAME = "uridylate kinase"


@pytest.fixture
def header(read):
    return lambda text: read(f">{text}\n{PROTEIN}\n")[0]


@pytest.mark.parametrize(
    "text",
    [
        "P1.1 pep chromosome:A1:1:100:250:1 gene:G00001.1 gene_symbol:UK description:{} [Source:HGNC Symbol;Acc:1]",
        "9xx1_A mol:protein length:20  {}",
        "9XX1_1|Chains B[auth C], D|{}|synthetic construct (32630)",
        "9XX1_A Chain A, {} [Escherichia coli]",
        "AT1G00010.1 | Symbols: UK1, UMPK | {} | chr1:100-250 FORWARD LENGTH=20",
        "AT1G00010.1 | Symbols:  | {}; FUNCTIONS IN: binding; Has 12 hits | chr1:100-250 REVERSE LENGTH=20",
        'YXX001W URA6 SGDID:S000000001, Chr IV from 100-252, Verified ORF, "{}; a remark: x=1"',
        'X01A1.1 wormpep=CE00001 gene=WBGene00000001 status=Confirmed product="{}"',
        "eco:b0001 K00001 {} [EC:2.7.4.22] | (RefSeq) pyrH; UMP kinase (A)",
        "eco:b0001 no KO assigned | (RefSeq) pyrH; {} (A)",
        "2500000001 Ga0001_101 {} [Escherichia coli K-12]",
        "P00001 2.7.4.22~~~pyrH~~~{}~~~COG0001",
        'G1-RA protein Name:"Similar to pyrH: {} (Escherichia coli OX=562)" AED:0.10 QI:0|0|1|20',
        "AFDB:AF-P00001-F1 {} UA=P00001 UI=PYRH_ECOLI OS=Escherichia coli OX=562",
        "pp1|UPI0001 96% UP000000001 OX=562 OS=Escherichia coli ; sp|P00003|PYRH_ECOLI {} GN=pyrH PE=1",
        "UniRef90_UPI0001 {}, partial n=1 Tax=Bacillus TaxID=1386 RepID=UPI0001",
        "YP_1.1 {} (mitochondrion) [Homo sapiens]",
        "XP_1.1 LOW QUALITY PROTEIN: {} isoform X2 [Homo sapiens]",
        "PF_01-p1 | gene=PF_0100 | organism=Plasmodium_x | gene_product={} | location=c1:29-371(+) | is_pseudo=false",
        "fig|1.1.peg.1|b0001|   {}   [Escherichia coli K-12 | 1.1]",
        '1_0:000001 {{"pub_gene_id":"pyrH","description":"{}"}}',
        "d1xxxa_ c.73.1.3 (A:) {} {{Escherichia coli [TaxId: 562]}}",
        "SPAC1.01.1:pep ura6|{}",
        "LOC_Os01g00010.1 protein|{}",
        "Solyc01g000010.1 {} (AHRD V3.3 *** A0A001_SOLCH)",
        "k141_1_1 rank: C; {} (db=kegg)",
        "nxp:NX_P1 \\DbUniqueId=NX_P1 \\PName={} \\Length=20",
        "x ID=cds1;Parent=rna1;product={};locus_tag=A_1",
        "x GN=pyrH {}",
        "x {} taxid:562 evalue:1e-30",
        "x {}, 20 aa",
        "x\t{}\tscaffold_12:100-400",
    ],
)
def test_the_name_is_found_among_metadata(header, notes, text):
    assert header(text.format(NAME))["name"] == NAME and not notes


@pytest.mark.parametrize(
    "text",
    [
        "x",
        "UPI0000000001 status=active",
        "MGYP000000000001 PL=00 UP=0 BIOMES=0100 LEN=20",
        "TR1_g1_i1.p1 GENE.TR1_g1~~TR1_g1_i1.p1  ORF type:complete len:20 (+),score=20.10 TR1_g1_i1:1-150(+)",
        "TR1.p1 type:complete len:20 gc:universal TR1:1-300(+)",
        "FUN_000001-T1 FUN_000001",
        "g1.t1 g1",
        "sp|P00002 archived from Release 18.0 01-MAY-1991 SV=3",
        "FBpp0000001 type=polypeptide; loc=X:join(1..71,82..944); name=Uk-PA; length=20; species=Dmel;",
        "P1.1 pep:known chromosome:A1:1:100:250:-1 gene:G00001 gene_biotype:protein_coding",
        "AT1G00010.1 | Symbols: no symbol available | no full name available | chr1:100-250 FORWARD LENGTH=20",
        'YXX002C YXX002C SGDID:S000000002, Chr I from 1-2, Dubious ORF, ""',
        "G2-RA protein AED:0.10 eAED:0.10 QI:0|0|1|20",
        "DDB01|DDB_G01 |Protein|gene: pyrH on chromosome: 1 position 414 to 538",
        "contig_1_3 [2 - 301] (REVERSE SENSE)",
        "gene_1|GeneMark.hmm|20_aa|+|1|300\t>contig 1 length 3000",
        "evm.model.c1.1 evm.TU.c1.1  EVM prediction c1.1 c1:100-400(+)",
        "A0A001_9BACT/1-20 A0A001.1 PF00001.2;Kin;",
        "x chr1 100 400 +",
        "x <unknown description>",
    ],
)
def test_metadata_is_no_name_and_the_user_is_told(header, notes, text):
    row = header(text)
    assert (row["name"], row["is_fragment"]) == (None, False)
    assert notes[0].endswith(f"no protein name found for: {row['accession']}.")


@pytest.mark.parametrize(
    "name",
    [
        "NADH:ubiquinone oxidoreductase subunit A",
        "sodium:solute symporter",
        "Acyl-CoA:1-acylglycerol acyltransferase",
        "Bifunctional protein: kinase and ligase",
        "TIGR00282 family metallophosphoesterase",
        "HI_0552 domain-containing protein",
        "UPF0102 protein YraN",
        "hypothetical protein ABC_00020",
        "phosphoglycerate mutase (2,3-diphosphoglycerate-independent)",
        "proton pump subunit a isoform 2",
        "pyrH",
        "Protein",
    ],
)
def test_a_name_that_looks_like_metadata_stays_whole(header, name):
    assert header(f"ABC_00010 {name}")["name"] == header(f"WP_1.1 {name} [Escherichia coli]")["name"] == name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9XX1_1|Chain A|kinase|Escherichia coli (562)", {"organism": "Escherichia coli", "taxon_id": 562}),
        ("P1.1 pep gene_symbol:UK description:kinase [Source:A B;Acc:1]", {"organism": None, "gene_names": ["UK"]}),
        ('G1 Name:"Similar to adk Kinase (Escherichia coli OX=562)"', {"name": "Kinase", "taxon_id": None}),
        ("P00001 2.7.4.3~~~adk~~~kinase", {"ec_numbers": ["2.7.4.3"], "gene_names": ["adk"]}),
        ("eco:b1 K00001 kinase [EC:2.7.4.3 2.7.4.4] | x", {"ec_numbers": ["2.7.4.3", "2.7.4.4"]}),
        ("UPI01 Kinase OS=E. coli OX=562 GN=adk AC=P00001 SS=EMBL:A1", {"gene_names": ["adk"]}),
        ("sp|P00002 archived from Release 18.0 SV=3", {"accession": "P00002"}),
        ("Rv1|adk|Adenylate kinase", {"name": "Adenylate kinase"}),
        ("MGYP01 PL=10 UP=0", {"is_fragment": True}),
        ("TR1.p1 type:5prime_partial len:20", {"is_fragment": True}),
        ("lcl|c1_prot_1 [protein=kinase] [pseudo=true]", {"is_pseudogene": True}),
    ],
)
def test_what_else_a_header_gives(header, text, expected):
    row = header(text)
    assert {key: row[key] for key in expected} == expected


@pytest.mark.parametrize(
    "text",
    [
        "c_1_7 # 100 # 250 # -1 # ID=1_7;partial=00",
        "P1.1 pep chromosome:A1:c_1:100:250:-1",
        "lcl|c_1_prot_WP_1.1_7 [protein=kinase] [location=complement(join(100..150,200..250))]",
    ],
)
def test_positions(header, text):
    assert list(header(text)["locus"].values())[:4] == ["c_1", 100, 250, -1]


def test_minor_isoforms(read):
    minor = {
        "sp|P12345|A_HUMAN Titin": False,
        "sp|P12345-2|A_HUMAN Isoform 2 of Titin OS=Homo sapiens": True,
        "XP_1.1 titin isoform X1 [Homo sapiens]": False,
        "XP_2.1 titin isoform X2 [Homo sapiens]": True,
        "NP_3.1 titin isoform b precursor [Homo sapiens]": True,
        "short pep gene:G00001": True,
        "the_longest pep gene:G00001": False,
        "alone pep gene:G00002": False,
    }
    rows = read("".join(f">{text}\n{PROTEIN}{'K' * len(text)}\n" for text in minor))
    assert [row["is_isoform"] for row in rows] == list(minor.values())


def test_decoys(read, notes):
    decoys = {"rev_a": True, "a": False, "rev_sp|P00001|A_B": True, "DECOY_7": True, "###REV###XP_1.1": True}
    decoys |= {"REV_HV1H2": False, "XXX_00010": False}
    rows = read("".join(f">{name} kinase\n{PROTEIN}\n" for name in decoys))
    assert [row["is_decoy"] for row in rows] == list(decoys.values())
    assert "decoys" in notes[0] and "rev_a and 3 more" in notes[0]


@pytest.mark.parametrize("other", [">b|\nSequence unavailable\n", ">b mol:na length:4  DNA\nCGCG\n"])
def test_what_is_declared_no_protein_is_left_out(read, notes, other):
    assert len(read(f">a kinase\n{PROTEIN}\n{other}")) == 1 and "left out" in notes[0]


def test_the_title_line_of_pir_is_no_sequence(read):
    [row] = read(f">P1;KIN_X\nkinase - Escherichia coli\n{PROTEIN}*\n")
    assert (row["accession"], row["name"], row["organism"]) == ("KIN_X", "kinase", "Escherichia coli")
    assert row["sequence"] == PROTEIN


@pytest.mark.parametrize("unit", ["a", "a_", "1", "[", "a=", "a:", ', "', "|", "{Ab c", " 1..2", "a.1", "AB12345 "])
def test_a_long_odd_header_is_read(header, unit):
    assert header(f"x {unit * (MAX_DESCRIPTION // 5 // len(unit))}")["accession"] == "x"
