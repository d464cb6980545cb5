"""Cases that look like a finding, or like evidence, and are not. Each needs one condition of the SQL to be left alone.

Their outcomes are in pinned.txt. `tests.benchmarks.removed_rules` lists the conditions that still lack a case.
"""

from tests.detect.scenes import EXPERIMENT
from tests.detect.test_judgement import BLANK, SIGNAL
from tests.synthetic import protein, relative

FRAGMENT = "Flags: Fragment;"
SUGARS = ("Maltose", "Lactose", "Ribose", "Xylose", "Glycerol", "Sucrose", "Fucose")


def family_of(rng, ancestor, count):
    return [relative(rng, ancestor, 0.8) for _ in range(count)]


def without_organism(cases, prefix, name, sequences):
    cases.add(prefix, name, sequences)
    for number in range(len(sequences)):
        cases.entries[f"{prefix}{number}"].organism = ""


def names(cases):
    known, new, cousins = cases.known, cases.new, cases.cousins
    # Too few species, or none that is known, make no series.
    first = known("FEWONE", "Cadherin-1", sequences=cases.relatives(2))
    known("FEWTWO", "Cadherin-2", sequences=cousins(first, count=2))
    new("FEWTWO", "Cadherin-2", first)
    for number in (1, 2):
        without_organism(cases, f"NOWHERE{number}X", f"Lectin-{number}", cases.relatives(3))

    # Only a trusted entry with one activity lends its synonyms a number.
    cases.add("RUMOUR", "Inulin lyase", cases.relatives(1), "4.2.2.18", more="AltName: Full=Levan splitter;")
    new("SPLITTER", "Levan splitter", cases.relatives())
    known(
        "TWOFOLD", "Aspartokinase-dehydrogenase", "2.7.2.4", more="         EC=1.1.1.3;\nAltName: Full=Threonine maker;"
    )
    new("MAKER", "Threonine maker", [cases.reference.entries["RTWOFOLD0"].sequence])

    plain = known("BARELY", "Quinate dehydrogenase", "1.1.1.24")
    new("TERSE", "Quinate dehydrogenase", known("EXACT", "Quinate dehydrogenase (quinone)", "1.1.5.8", cousins(plain)))
    new("SLIPPED", "Quinate dehydrogenese", plain)
    new("UNREAD", "Gallate opening cyclase", known("UNREAD", "Cyclase family protein"))

    one = known("COPYONE", "Reaction center protein D1 1", "1.10.3.9")
    known("COPYTWO", "Reaction center protein D1 2", "1.10.3.9", cousins(one, 0.93))
    new("COPYTWO", "Reaction center protein D1 2", one)

    # A symbol added to the same words is no better name.
    new("SAMEWORDS", "Phenol stress protein 12", known("SAMEWORDS", "Phenol stress protein 12 PspX"))
    new("BROADER", "Aminotransferase", known("BROADER", "Aminotransferase AlaX", "2.6.1.2"))

    known("MANY", "Benzoate ligase", "6.2.1.25", cases.relatives(16))
    cases.add("MANY", "Benzoate ligase", cases.relatives(1))
    new("GUESSED", "Mannitol kinase", plain, identity=0.5, evidence="ECO:0008006|Google:ProtNLM")


def trust(cases):
    known, new, rng = cases.known, cases.new, cases.rng
    # The reference's own entry is supported, though its relatives there have another function.
    usual = known("AROUND", "Allose isomerase", "5.3.1.90")
    known("ELSEWHERE", "Gulose epimerase", "5.1.3.90")
    cases.add("AMID", "Gulose epimerase", known("AMID", "Gulose epimerase", "5.1.3.90", cases.kin(usual)), "5.1.3.90")
    cases.add("VAGUETWIN", BLANK, known("VAGUETWIN", BLANK, sequences=cases.kin(usual[1:])))

    # A close curated entry that says nothing keeps automatic names from spreading.
    silent = known("MUTE", BLANK, sequences=cases.relatives(1))
    for number, sequence in enumerate(cases.kin(silent * 3, 3, 0.6)):
        cases.add(f"LOUD{number}X", "Idose reductase", [sequence], genus=f"Genus{'abc'[number]}")
    cases.add("HUSHED", "Altrose kinase", cases.kin(silent, 1, 0.75))
    cases.add("UNHUSHED", "Altrose kinase", cases.relatives(8))

    # An outcast is an enzyme, nearly alone, and aligned along its length.
    for prefix, name, count, role in (
        ("NOENZYME", "Hook cap", 1, "uptake"),
        ("BAND", "Homoserine phosphatase", 4, "efflux"),
    ):
        crowd = cases.relatives(len(SUGARS) + count)
        for sugar, sequence in zip(SUGARS, crowd, strict=False):
            cases.add(f"{prefix}{sugar.upper()}", f"{sugar} {role} carrier", [sequence])
        cases.add(prefix, name, crowd[len(SUGARS) :])
    cases.add("OVERHANG", "Choline sulfatase", [relative(rng, crowd[0], 0.8) + protein(rng, 110)])

    # A name is not broadened by a relative that shares one domain.
    far = known("BROAD", "Vanillin oxidase", "1.1.3.38", cases.relatives(4, 240))
    over = relative(rng, far[0], 0.42)
    known("PATCH", "Cresol oxidase", "1.1.3.90", [relative(rng, over[:100], 0.6) + protein(rng, 200)])
    cases.add("BROAD", "Vanillin oxidase", [over], "1.1.3.38")

    features = "FT   ACT_SITE        51\n"
    sited = [sequence[:45] + "GWHCSAGWYM" + sequence[55:] for sequence in cases.relatives()]
    known("SITED", "Cutinase", "3.1.1.74", sited, features=features)
    dead = (
        relative(rng, sited[0][:35], 0.6)
        + sited[0][35:65].replace("GWHCSAG", "GWHCAAG")
        + relative(rng, sited[0][65:], 0.7)
    )
    cases.add("DEAD", BLANK, [dead])

    # The nearest relatives of another function have no say in the wording.
    best = known("BEST", "Sorbose reductase", "1.1.1.289", cases.relatives(1))
    known("OTHERS", "Tagatose reductase", "1.1.1.290", cases.kin(best * 9, 9, 0.62))
    new("BEST", BLANK, best, identity=0.9)

    # The name is plainly wrong, but none of five functions is likelier than the rest.
    between = protein(rng, 200)
    for sugar in SUGARS[:5]:
        known(f"BETWEEN{sugar.upper()}", f"{sugar} oxidase", sequences=cases.kin([between], 1, 0.44))
    cases.add("BETWEEN", "Gulose epimerase", [between], "5.1.3.90")


def fragments(cases):
    known, new, rng, add = cases.known, cases.new, cases.rng, cases.add
    whole = known("LONG", "Mandelate racemase", "5.1.2.2", cases.relatives(4, 400))
    add("TOUCH", BLANK, [relative(rng, whole[0][:70], 0.9) + protein(rng, 120)])
    cases.curated("BARELYCUT", "Mandelate racemase", cases.kin([whole[1][:276]], 1, 0.75))
    known("STRAYPIECE", "Mandelonitrile lyase", sequences=cases.relatives(3, 400))
    add("STRAYPIECE", "Mandelonitrile lyase", [protein(rng, 60)])
    add("ALIGNED", "Mandelate racemase", [whole[2][100:135]])
    add("COPIEDCUT", "Mandelate racemase", known("COPIEDCUT", "Mandelate racemase", "5.1.2.2", [whole[3][:150]]))
    add("TWINCUT", "Mandelate racemase", [whole[3][200:]] * 2)
    add("PEPTIDE", "Cecropin", [protein(rng, 30)])
    known("PEPTIDE", "Cecropin", sequences=cases.relatives(3, 60))
    new(
        "HALF",
        BLANK,
        [known("BIG", "Bifunctional ligase/cyclase", sequences=cases.relatives(4, 400))[0][:190]],
        identity=0.9,
    )

    precursors = [SIGNAL + chain for chain in cases.relatives(4, 200)]
    cases.curated("PREPRO", "Lysin precursor", precursors[:2])
    add("SAIDCUT", "Lysin precursor", cases.kin([precursors[2][8:]], 1, 0.75), first="A", more=FRAGMENT)
    add("BOTHCUT", "Lysin precursor", cases.kin([precursors[3][20:110]], 1, 0.9), first="A")
    add("RIPE", "Lysin precursor", [precursors[0][90:]], first="A")


def fusions(cases):
    known, rng, add, kin = cases.known, cases.rng, cases.add, cases.kin

    def part(prefix, name, ec="", **fields):
        return known(prefix, name, ec, cases.relatives(3, 120), **fields)

    def joined(prefix, name, *parts, identity=0.9, **fields):
        add(prefix, name, [relative(rng, "".join(parts), identity)], genus=prefix.title(), **fields)

    lyase, kinase = part("LYA", "Pectin lyase", "4.2.2.10"), part("KIN", "Erythritol kinase", "2.7.1.27")
    joined("NAMELESSPART", "Pectin lyase", lyase[0], part("NAMELESSPART", BLANK)[0])
    joined("TWICE", "Pectin lyase", lyase[1], part("TWICE", "Pectin lyase", "4.2.2.10")[0])
    joined(
        "REPEAT", "Pectin lyase", lyase[2], known("REPEAT", "Pectate lyase", "4.2.2.2", cases.cousins(lyase, 0.45))[0]
    )
    joined("CENTRED", "Erythritol kinase", protein(rng, 25), kinase[0], protein(rng, 25))
    faint = relative(rng, part("FAINT", "Urea amidase", "3.5.1.90")[0], 0.36)
    joined("FAINT", "Erythritol kinase", kinase[1], faint, evidence=EXPERIMENT)

    # The usual form has both parts.
    left, right = part("RARELEFT", "Pyruvate cyclase")[:1], part("RARERIGHT", "Acetoin thiolase")[:1]
    add("USUALLY", "Pyruvate cyclase", family_of(rng, left[0] + right[0], 6))
    # Automatic relatives with both parts are no excuse.
    left, right = part("AUTOLEFT", "Biotin amidase"), part("AUTORIGHT", "Lipoate thiolase")
    add("AUTOMATIC", "Biotin amidase", family_of(rng, left[0] + right[0], 2))

    # The parts are curated entries of the input.
    left = cases.curated("OWNLEFT", "Taurine cyclase", cases.relatives(3, 120))
    right = cases.curated("OWNRIGHT", "Betaine thiolase", cases.relatives(3, 120))
    joined("OWNPARTS", "Taurine cyclase", left[0], right[0])
    add("PIECEPART", "Ectoine amidase", kin([(piece := protein(rng, 120))]), more=FRAGMENT)
    joined("WITHPIECE", "Taurine cyclase", left[1], piece)


def numbers(cases):
    known, new, add = cases.known, cases.new, cases.add
    near = known("NUMBERED", "Glucarate dehydratase", "4.2.1.40")
    new("NUMBERLESS", "Glucarate dehydratase", near)
    far = known("DISTANT", "Altronate dehydratase", "4.2.1.7", cases.relatives(6, 500))
    cases.curated("DISTANT", "Altronate dehydratase", cases.kin(far, 1, 0.31), "4.2.1.8")
    new("MISPLACED", "Glucarate dehydratase", known("MISPLACED", "Galactarate lyase", "4.2.1.42"), "1.1.1.74")
    new(
        "DOUBTED",
        "Glucarate dehydratase",
        known("RIVAL", "Idarate lyase", "4.2.1.43", cases.cousins(near, 0.7)),
        "4.2.1.44",
    )

    members = cases.relatives(9)
    add("TIDY", "Xanthine permease", members[:4])
    add("LONESYNONYM", "Xanthine permease", members[4:5], more="AltName: Full=Protein X;")
    add("SHAREDSYNONYM", "Xanthine permease", members[5:7], more="AltName: Full=Stress protein 5;")
    add("TELLINGSYNONYM", "Xanthine permease", members[7:8], more="AltName: Full=Stress-induced uracil permease;")
    add("FEWSYNONYM", "Adenine permease", cases.relatives(1), more="AltName: Full=Stress protein 7;")
    add("FEWFELLOW", "Adenine permease", cases.kin([cases.entries["FEWSYNONYM0"].sequence]))


def groups(cases):
    add, curated, relatives = cases.add, cases.curated, cases.relatives
    add("SOLEA", "Pterin carbinolase subunit A", relatives(1))
    add("SOLEB", "Pterin carbinolase subunit B", relatives(1))
    add("VAGUEA", "Uncharacterized protein subunit A", relatives(2))
    add("VAGUEB", "Uncharacterized protein subunit B", relatives(2))
    curated("TRIOA", "Formate ligase subunit A", first := relatives(5))
    add("TRIOB", "Formate ligase subunit B", relatives(5), genus="Trioa", mnemonic="TRIB")
    add("TRIOC", "Formate ligase subunit C", relatives(1), genus="Trioa")
    without_organism(cases, "HOMELESS", "Formate ligase subunit A", cases.kin(first))
    curated("USURPER", "Formate ligase subunit B", cases.kin(curated("OWNER", "Malonate thiolase", relatives(6))))

    # The larger form is the error, so the smaller needs no explanation.
    host = curated("HOSTS", "Citramalate thiolase", relatives(8), "2.3.1.90")
    add("INTRUDERS", "Oxalate cyclase", cases.kin(host, 3), "4.1.1.90")
    add("RIGHTFUL", "Oxalate cyclase", relatives(2), "4.1.1.90")

    # A lone form that has a trusted namesake is not accused, and a rival beside it is no such ally.
    add("HOMEFORM", "Tartronate kinase", relatives(13))
    cases.new("ALLIED", "Tartronate kinase", cases.known("ALLIED", "Tartronate kinase"))
    add("OTHERHOME", "Glycerone kinase", relatives(7))
    add("UNALLIED", "Glycerone kinase", lone := relatives(1))
    add("BYSTANDER", "Glycerone phosphorylase", cases.kin(lone, 1, 0.6))

    # One of this form's entries has a verdict, and the others are listed apart.
    curated("FARHOME", "Proton pump subunit K", relatives(8, 240))
    odd, other = relatives(2, 100)
    curated("FARFORM", "Proton pump subunit K", [odd, *family_of(cases.rng, relative(cases.rng, other, 0.6), 2)])
    curated("NEIGHBOUR", "Lantibiotic cyclase", family_of(cases.rng, odd, 4))

    # Vague names that lie in two groups, or mostly in one, are no false cluster.
    for name, sizes in (("Hypothetical 9 kDa lipoprotein precursor", (1, 1)), ("Unnamed orf product", (4, 1, 1))):
        for number, size in enumerate(sizes):
            add(f"{name[:4].upper()}{number}X", name, relatives(size, 90))


PARTS = (names, trust, fragments, fusions, numbers, groups)
