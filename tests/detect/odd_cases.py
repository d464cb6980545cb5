"""Rare cases, each of which needs one rule. Their outcomes are in pinned.txt, under these prefixes."""

from tests.detect import exceptions
from tests.detect.scenes import ARCHAEA, EXPERIMENT, Scene
from tests.detect.test_judgement import BLANK, EUKARYOTA, SIGNAL
from tests.synthetic import family, protein, relative

PREDICTION = "ECO:0008006|Google:ProtNLM"


class Cases(Scene):
    """Entries to check, beside those of a reference."""

    def __init__(self):
        super().__init__(21)
        self.reference = Scene(22)

    def known(self, prefix, name, ec="", sequences=None, **fields):
        sequences = sequences or self.relatives()
        self.reference.add(f"R{prefix}", name, sequences, ec, mnemonic=prefix[:4], genus=prefix.title(), **fields)
        return sequences

    def curated(self, prefix, name, sequences, ec="", **fields):
        self.add(prefix, name, sequences, ec, mnemonic=prefix[:4], genus=prefix.title(), **fields)
        return sequences

    def new(self, prefix, name, near, ec="", count=1, identity=0.76, **fields):
        self.add(prefix, name, self.kin(near * count, count, identity), ec, genus=prefix.title(), **fields)

    def relatives(self, count=4, length=160):
        return family(self.rng, count, length, 0.82)

    def cousins(self, sequences, identity=0.6, count=4):
        return self.kin([relative(self.rng, sequences[0], identity)] * count, count, 0.82)


def names(cases):
    known, new, cousins = cases.known, cases.new, cases.cousins
    new("VAGUEEC", BLANK, known("VAGUEEC", BLANK, "3.5.1.1"))
    new("GENE", "Flagellar rotor MotB", known("MOTB", "Motility factor"))
    new("ALIAS", "Starch maker", known("ALIAS", "Glycogen synthase", "2.4.1.21", more="AltName: Full=Starch maker;"))
    known("BORROW", "Amylose lyase", "4.2.2.90", more="AltName: Full=Glycogen synthase;")
    new("BORROW", "Glycogen synthase", [cases.reference.entries["RBORROW0"].sequence])

    usual = known("USUAL", "Sorbitol kinase", "2.7.1.90", cases.relatives(6))
    known("SLIP", "Sorbitol kinase", "2.7.1.91", cases.kin(usual))
    new("USUAL", "Sorbitol kinase", known("OTHER", "Mannitol kinase", "2.7.1.91", cousins(usual)))
    new("OVERRULED", "Sorbitol kinase", usual, "2.7.1.91")
    new("NAMEONLY", "Mannitol kinase", usual, "2.7.1.90")

    alpha = known("ALPHA", "Nitrile hydratase subunit alpha", "4.2.1.84")
    known("BETA", "Nitrile hydratase subunit beta", "4.2.1.84", cousins(alpha))
    new("SIBLING", "Nitrile hydratase subunit beta", alpha, "4.2.1.84")
    new("WORDS", "Hydratase of nitrile subunit alpha", alpha, "4.2.1.85")
    new("CLASS", "Hydratase", alpha, "4.2.1.86")
    new("PLAIN", "Capsid portal", known("PORTAL", "Capsid portal vertex"))
    new("LONGER", "Tail sheath anchor", known("SHEATH", "Tail sheath"))
    known("ANCHOR", "Tail sheath anchor")
    new("UNLIKE", "Tail sheath anchor", known("SPIKE", "Baseplate spike"))
    new("TOPIC", "Tail sheath anchor", known("TUBE", "Tail tube"))

    # The bare name is the usual one, so these numbers count copies.
    first = known("ONE", "Chitinase 1", "3.2.1.14")
    known("TWO", "Chitinase 2", "3.2.1.14", cousins(first))
    known("BARE", "Chitinase", "3.2.1.14", cousins(first))
    new("COUNTED", "Chitinase 2", first)

    reworded = known("READ", "Pantothenate synthetase", "6.3.2.1")
    known("NEAR", "Pantoate lyase", "4.1.2.90", cousins(reworded))
    new("READ", "Pantothenate ligase", reworded)
    new("MISREAD", "Pantoate cleaving lyase", reworded)
    new("PREDICTED", "Pantoate lyase", reworded, evidence=PREDICTION)


def numbers(cases):
    known, new = cases.known, cases.new
    new("SPLIT", "Bisphosphoglycerate mutase", known("SPLIT", "Bisphosphoglycerate mutase", "5.4.2.11"), "5.4.2.1")
    new("UNSETTLED", "Phosphoglyceromutase", cases.relatives(), "5.4.2.1")
    new("DELETED", "Aldose reductase", cases.relatives(), "1.1.1.74")
    new(
        "PLASTID",
        "Citrate lyase, chloroplastic",
        known("CYTO", "Citrate lyase", "4.1.3.6"),
        "4.1.3.7",
        lineage=EUKARYOTA,
    )


def trust(cases):
    known, new, curated, cousins = cases.known, cases.new, cases.curated, cases.cousins
    home = known("HOME", "Fucose kinase", "2.7.1.52")
    known("FAR", "Arabinose kinase", "2.7.1.46")
    curated("DOUBT", "Arabinose kinase", cases.kin(home), "2.7.1.46")
    curated("HEDGE", "Probable arabinose kinase", cases.kin(home[1:]), "2.7.1.46")
    curated("GROSS", "Arabinose kinase", cases.kin(home[2:]), "2.7.1.46", evidence=EXPERIMENT)
    curated("UNIQUE", "Talose kinase", cases.kin(home[3:]), "2.7.1.99")
    new("BESIDE", BLANK, known("WRONG", "Arabinose kinase", "2.7.1.46", cases.kin(home[3:], 1, 0.7)))
    curated("SYMBOL", "Protein YchQ", cases.kin(known("SYMBOL", "Protein SirB2")))
    new("ALONE", "Fucose kinase", cases.relatives())
    new("ROUGH", BLANK, known("ROUGH", "Terminase large subunit", sequences=cases.relatives(1)), identity=0.5)
    new("REMOTE", "Chaperone GrpX", known("GRPX", "Chaperone GrpX"), identity=0.35)
    new("SILENT", "Fucose kinase", known("SILENT", "Uncharacterized kinase YzzQ", sequences=cousins(home, 0.5)))
    new("DOMAIN", BLANK, [protein(cases.rng, 300) + home[0]], identity=0.9)

    # Nothing trusted is near these.
    crowd = cases.relatives(8)
    for number, sugar in enumerate(("Maltose", "Lactose", "Ribose", "Xylose", "Glycerol", "Sucrose", "Fucose")):
        cases.add(f"VARIOUS{sugar.upper()}", f"{sugar} import ATPase", crowd[number : number + 1])
    cases.add("OUTCAST", "Histidinol phosphatase", crowd[7:])
    new("HEARSAY", BLANK, [cases.entries["ALONE0"].sequence])
    cases.add("SOLE", "Urate oxidase", sole := cases.relatives(1))
    new("UNCONFIRMED", BLANK, sole)


def shapes(cases):
    known, new, rng = cases.known, cases.new, cases.rng
    whole = known("WHOLE", "Tartrate racemase", "5.1.2.5", cases.relatives(4, 300))
    new("SECTION", "Tartrate racemase, N-terminal section", [whole[0][:140]])
    new("PIECE", BLANK, [whole[1][:140]], identity=0.95)
    cases.curated("NATURAL", "Tartrate racemase", [whole[2][:150]], "5.1.2.5")

    precursors = [SIGNAL + protein(rng, 60) + chain for chain in cases.relatives(3, 60)]
    features = "FT   CHAIN           77..136\n"
    known("CHAIN", "Waprin", sequences=precursors, features=features)
    new("CHAIN", "Waprin", [precursors[0][75:]], identity=0.95)
    new("HALFCHAIN", "Waprin", [precursors[1][75:105]], identity=1)
    peptides = known("PRE", "Kunitoxin", sequences=[SIGNAL + chain for chain in cases.relatives(3, 150)])
    cases.curated("EDMAN", "Kunitoxin", [peptides[0][20:70]], first="")

    other = known("PART", "Cyanate hydratase", "4.2.1.104")
    new("JOINED", "Cyanate hydratase", [other[0] + whole[3]], "4.2.1.104", identity=0.9)
    new("DECLARED", "Bifunctional racemase/hydratase", [whole[3] + other[1]], identity=0.7)
    left, right = known("LEFT", "Indole synthase", "4.1.1.48"), known("RIGHT", "Anthranilate isomerase", "5.3.1.24")
    new("BOTH", "Indole synthase", known("BOTH", "Indole synthase", "4.1.1.48", [left[0] + right[0]]), identity=0.9)


def forms(cases):
    curated, relatives = cases.curated, cases.relatives
    curated("PUMP", "Sodium pump subunit H", relatives(6, 240))
    curated("SMALL", "Sodium pump subunit H", relatives(2, 80))
    curated("ORGANELLE", "Sodium pump subunit H, mitochondrial", relatives(1, 100))
    home = curated("FORM", "Orotate reductase", relatives(6), "1.3.1.14")
    curated("FADED", "Orotate reductase", cases.cousins(home, 0.3, 2), "1.3.1.14", lineage=ARCHAEA)
    curated("HOLO", "Glyoxylate carboligase", relatives(4), "4.1.1.47")
    chain = curated("CHAINED", "Glyoxylate carboligase small subunit", relatives(3, 90), "4.1.1.47")
    curated("UNSAID", "Glyoxylate carboligase", cases.kin(chain, 2), "4.1.1.47")


def odd_cases():
    """Entries for the reference, and entries to check."""
    cases = Cases()
    for part in (names, numbers, trust, shapes, forms, *exceptions.PARTS):
        part(cases)
    return list(cases.reference.entries.values()), list(cases.entries.values())
