"""Kernels on the columns of profiles. A column holds each amino acid's share of a group, in parts of `FULL`.

The shares fall short of `FULL` where members have a gap, or a masked repeat.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.search.composition import REACH
from protclust.search.scoring import BACKGROUND, BLOSUM62, PADDING, PADDING_SCORE, RESIDUES, UNGAPPED_LAMBDA, UNKNOWN

FULL, WHOLE_SHARE = 255, 256
AMINO_ACIDS = UNKNOWN
_GOLDEN_STEP = 159  # spreads successive numbers evenly over a share
# BLOSUM62's weight in a column's scores. As in PSI-BLAST, the members weigh the amino acids of a mean column, less one.
PSEUDOCOUNTS = 3.0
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

# Scores come from tables of integers, which spares a logarithm for each.
_STEP = 16  # to a unit of BLOSUM62
_ONE = 256  # odds of 1
_ODDS = np.round(_ONE * np.exp(UNGAPPED_LAMBDA * BLOSUM62[:AMINO_ACIDS, :AMINO_ACIDS])).astype(np.int32)
_OWN_ODDS = np.round(_ONE / BACKGROUND).astype(np.int32)
_SCORE_OF_ODDS = np.round(_STEP * np.log(np.arange(1, 100 * _ONE) / _ONE) / UNGAPPED_LAMBDA).astype(np.int32)
_USUAL = np.round(FULL * BACKGROUND).astype(np.int32)


@kernel
def write_consensus(columns: np.ndarray, letters: np.ndarray, occupancy: np.ndarray, conservation: np.ndarray) -> None:
    """For each column, its commonest amino acid, the members that have it, and the chance that two of them agree."""
    for i in range(len(columns)):
        total = squares = top = np.int32(0)
        for a in range(AMINO_ACIDS):
            share = np.int32(columns[i, a])
            total, squares = np.int32(total + share), np.int32(squares + share * share)
            top = max(top, np.int32(share * 32 + a))
        letters[i] = top & 31 if total else UNKNOWN
        occupancy[i], conservation[i] = total / FULL, squares / (total * total) if total else 0


@kernel
def write_scores(
    columns: np.ndarray,
    occupancy: np.ndarray,
    conservation: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    origins: np.ndarray,
    strides: np.ndarray,
    out: np.ndarray,
) -> None:
    """`out[origin + letter * stride + i]` scores a letter at column i, less what it gains from the local bias."""
    for i in range(len(out)):
        out[i] = PADDING_SCORE
    odds, excess = np.empty(AMINO_ACIDS, np.int32), np.empty(AMINO_ACIDS, np.int32)
    for profile in range(len(starts)):
        start, length, stride = starts[profile], lengths[profile], strides[profile]
        present = conserved = 1e-9
        for i in range(start, start + length):
            present, conserved = present + occupancy[i], conserved + occupancy[i] * conservation[i]
        variety = present / conserved - 1
        for a in range(AMINO_ACIDS):
            excess[a] = 0
        owed = 0
        for i in range(-REACH, length):
            if i + REACH < length:
                _shift(columns[start + i + REACH], occupancy[start + i + REACH], 1, excess)
            if i > REACH:
                _shift(columns[start + i - REACH - 1], occupancy[start + i - REACH - 1], -1, excess)
            if i < 0:
                continue
            column, share, place = columns[start + i], occupancy[start + i], origins[profile] + i
            if share == 0:
                for a in range(PADDING):
                    out[np.uint64(place + a * stride)] = -1
                continue
            for b in range(AMINO_ACIDS):
                odds[b] = 0
            for a in range(AMINO_ACIDS):
                if column[a]:
                    for b in range(AMINO_ACIDS):
                        odds[b] += np.int32(column[a]) * _ODDS[a, b]
            borrowed = PSEUDOCOUNTS / (PSEUDOCOUNTS + variety * share)
            theirs, own = np.float32(borrowed / share / FULL), np.float32((1 - borrowed) / share / FULL)
            for a in range(AMINO_ACIDS):
                odds[a] = np.int32(theirs * np.float32(odds[a]) + own * np.float32(column[a] * _OWN_ODDS[a]))
            for a in range(AMINO_ACIDS):
                odds[a] = _SCORE_OF_ODDS[np.uint32(odds[a])]
                owed -= (excess[a] - column[a] + np.int32(share * _USUAL[a])) * odds[a]
            bias = owed // (2 * REACH * FULL)
            owed -= bias * 2 * REACH * FULL
            for a in range(AMINO_ACIDS):
                out[np.uint64(place + a * stride)] = (odds[a] + bias + _STEP // 2) // _STEP
            out[np.uint64(place + UNKNOWN * stride)] = -1


@kernel
def _shift(column: np.ndarray, share: float, sign: int, excess: np.ndarray) -> None:
    for a in range(AMINO_ACIDS):
        excess[a] += sign * (column[a] - np.int32(share * _USUAL[a]))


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


@kernel
def blend(columns: np.ndarray, spans: np.ndarray, partners: np.ndarray, shares: np.ndarray, seeds: np.ndarray) -> None:
    """Mix each guest into its host's columns, for its share of `WHOLE_SHARE`.

    `seeds` vary the point at which a column rounds. If it were always a half, small values would never fade.
    """
    offset = 0
    for pair in range(len(spans)):
        host, host_length, guest, share = spans[pair, 0], spans[pair, 1], spans[pair, 2], shares[pair]
        for i in range(host_length):
            j = partners[offset + i] - 1
            own, other, taken = columns[host + i], columns[guest + max(j, 0)], share * (j >= 0)
            rounding = (seeds[pair] + i) * _GOLDEN_STEP % WHOLE_SHARE
            for a in range(AMINO_ACIDS):
                own[a] = (own[a] * (WHOLE_SHARE - share) + other[a] * taken + rounding) // WHOLE_SHARE
        offset += host_length
