"""Random proteins and families of them. Every function takes a seeded `random.Random`."""

from protclust.search.scoring import BACKGROUND, RESIDUES


def protein(rng, length):
    return "".join(rng.choices(RESIDUES, BACKGROUND.tolist(), k=length))


def relative(rng, sequence, identity, indels=0):
    """`sequence` with about `identity` of its residues kept, and some insertions or deletions of 1 to 6 residues."""
    residues = [old if rng.random() < identity else protein(rng, 1) for old in sequence]
    for _ in range(indels):
        place, size = rng.randrange(len(residues)), rng.randint(1, 6)
        residues[place : place + size] = [] if rng.random() < 0.5 else protein(rng, 2 * size)
    return "".join(residues)


def family(rng, members, length=200, identity=0.75):
    """At the default identity to their ancestor, members are clearly related, and none is redundant."""
    ancestor = protein(rng, length)
    return [relative(rng, ancestor, identity, indels=length // 100) for _ in range(members)]


def write_fasta(path, sequences):
    """`sequences` maps each header to its sequence."""
    path.write_text("".join(f">{header}\n{sequence}\n" for header, sequence in sequences.items()))
    return path
