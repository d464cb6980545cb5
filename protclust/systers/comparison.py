"""What the alignment of two profiles says of their groups."""

import numpy as np

from protclust.kernel import kernel
from protclust.search.scoring import RESIDUES
from protclust.systers.columns import AMINO_ACIDS, FULL

# These are conserved for the fold's sake, in turns and disulphides, and stay when the function changes.
STRUCTURAL = tuple(map(RESIDUES.index, "GPC"))

COMPARISON = np.dtype(
    [
        ("bitscore", "f8"),  # of the host's profile against the guest's consensus
        ("identity", "f8"),  # between their members, in the aligned columns
        ("gaps", "f8"),  # for each aligned column
        ("lower_coverage", "f8"),  # the aligned share of a side's columns, weighed by conservation
        ("higher_coverage", "f8"),
        ("kept", "f8"),  # of the host's best conserved columns that align, the share in which the guest has the same
        ("signature", "f8"),  # the share of their length in which both conserve one residue that is not structural
    ]
)


@kernel
def compare_columns(
    columns: np.ndarray,
    occupancy: np.ndarray,
    conservation: np.ndarray,
    spans: np.ndarray,
    partners: np.ndarray,
    out: np.ndarray,
) -> None:
    """A `COMPARISON`, but for its score, for each row of `spans`: the start and length of a host, then of its guest."""
    offset = 0
    for pair in range(len(spans)):
        host, host_length, guest, guest_length = spans[pair, 0], spans[pair, 1], spans[pair, 2], spans[pair, 3]
        # Totals start at 1, which keeps the shares of a few columns modest.
        aligned = host_size = guest_size = host_total = guest_total = to_keep = 1.0
        identical = gaps = host_covered = guest_covered = kept = signature = 0.0
        last_i = last_j = -1
        for j in range(guest, guest + guest_length):
            guest_size, guest_total = guest_size + occupancy[j], guest_total + occupancy[j] * conservation[j]
        for i in range(host, host + host_length):
            host_size, host_total = host_size + occupancy[i], host_total + occupancy[i] * conservation[i]
            j = guest + partners[offset + i - host] - 1
            if j < guest:
                continue
            gaps += last_i >= 0 and i - last_i + j - last_j > 2
            last_i, last_j = i, j
            present, conserved = occupancy[i] * occupancy[j], conservation[i] * conservation[j]
            if present == 0:
                continue
            product = np.int32(0)
            for a in range(AMINO_ACIDS):
                product = np.int32(product + np.int32(columns[i, a]) * np.int32(columns[j, a]))
            identity = product / (FULL * FULL * present)
            likeness = min(identity / np.sqrt(conserved), 1)  # 1 for columns with the same shares
            aligned, identical = aligned + 1, identical + identity
            host_covered += occupancy[i] * conservation[i]
            guest_covered += occupancy[j] * conservation[j]
            importance = occupancy[i] * conservation[i] ** 3
            to_keep, kept = to_keep + importance, kept + importance * likeness
            for a in STRUCTURAL:
                product -= np.int32(columns[i, a]) * np.int32(columns[j, a])
            signature += (product / (FULL * FULL)) ** 2
        found = out[pair]
        found["identity"], found["gaps"] = identical / aligned, gaps / aligned
        coverages = host_covered / host_total, guest_covered / guest_total
        found["lower_coverage"], found["higher_coverage"] = min(coverages), max(coverages)
        found["kept"], found["signature"] = kept / to_keep, signature * (1 / host_size + 1 / guest_size) / 2
        offset += host_length
