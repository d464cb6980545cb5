"""Local alignment of given pairs of sequences."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from protclust.kernel import in_threads
from protclust.search.banded import JOB, align_jobs
from protclust.search.bands import BAND, MIN_CHAIN_SCORE, choose_bands, profile_sizes, write_profiles
from protclust.search.packing import Packed, Sequences, ends_of
from protclust.search.scoring import bit_scores, length_handicaps
from protclust.search.simd import WIDE
from protclust.steps import Workspace

POSITIONS = ("query_start", "query_end", "target_start", "target_end")
# Positions are 1-based and inclusive; identity is over the alignment's columns. No alignment gives all zeros.
ALIGNMENT = np.dtype([("bitscore", "f4"), ("identity", "f4"), *((name, "i4") for name in POSITIONS)])
ALIGNMENT_SQL = f"STRUCT(bitscore FLOAT, identity FLOAT, {', '.join(f'{name} INTEGER' for name in POSITIONS)})"
HIT = np.dtype([("query", "i4"), ("target", "i4"), *ALIGNMENT.descr])

PAIRS_PER_BATCH = 16384
_PROFILE_BYTES_PER_BATCH = 8_000_000
_NO_PARTNERS = np.empty(0, np.int32)


def align_pairs(sequences: Sequences, queries: np.ndarray, targets: np.ndarray, threads: int = 1) -> np.ndarray:
    """Align `sequences[queries[k]]` with `sequences[targets[k]]` for every k, and `unmask` the result."""
    packed = Packed.corrected(sequences, threads)
    queries, targets = np.asarray(queries, np.int64), np.asarray(targets, np.int64)
    return unmask(packed, queries, targets, align_packed(packed, queries, targets, threads=threads), threads)


def hits_among(packed: Packed, pairs: np.ndarray) -> np.ndarray:
    """The `HIT`s among these pairs."""
    hits = np.empty(len(pairs), HIT)
    hits["query"], hits["target"] = queries, targets = ends_of(pairs)
    hits[list(ALIGNMENT.names or ())] = align_packed(packed, queries, targets, MIN_CHAIN_SCORE)
    return hits[hits["bitscore"] > 0]


def in_batches(pairs: np.ndarray) -> list[np.ndarray]:
    return [pairs[first : first + PAIRS_PER_BATCH] for first in range(0, len(pairs), PAIRS_PER_BATCH)]


def unmask(packed: Packed, queries: np.ndarray, targets: np.ndarray, aligned: np.ndarray, threads: int) -> np.ndarray:
    """Let alignments run on through masked repeats, which must not score, but are part of how alike two proteins are.

    The plain alignment gives the ends and the identity, if it passes through the middle of the scored one.
    """
    involved, ends = np.unique([queries, targets], return_inverse=True)
    packed, ends = packed.take(involved), ends.reshape(2, -1)
    masked = packed.unmasked_lengths() < packed.lengths
    pairs = np.flatnonzero(masked[ends].any(axis=0) & (aligned["bitscore"] > 0))
    plain = replace(packed, scored=packed.residues, bias=np.zeros_like(packed.bias), periodic=np.zeros_like(masked))
    scored, whole = aligned[pairs], align_packed(plain, ends[0, pairs], ends[1, pairs], threads=threads)
    agrees = np.ones(len(pairs), bool)
    for start, end in (POSITIONS[:2], POSITIONS[2:]):
        middle = (scored[start] + scored[end]) // 2
        agrees &= (whole[start] <= middle) & (middle <= whole[end])
    for name in ("identity", *POSITIONS):
        aligned[name][pairs[agrees]] = whole[name][agrees]
    return aligned


def lend_align(workspace: Workspace) -> None:
    """Let SQL steps call `align(a, b)`."""

    def align(queries: pa.ChunkedArray, targets: pa.ChunkedArray) -> pa.StructArray:
        both = pa.chunked_array([*queries.chunks, *targets.chunks], queries.type).combine_chunks()
        distinct = both.fill_null("").dictionary_encode()
        first, second = distinct.indices.to_numpy().reshape(2, -1)
        aligned = align_pairs(distinct.dictionary, first, second, workspace.settings.threads)
        return pa.StructArray.from_arrays([aligned[name] for name in ALIGNMENT.names or ()], ALIGNMENT.names)

    workspace.lend("align", align, ["VARCHAR", "VARCHAR"], ALIGNMENT_SQL)


def align_packed(
    packed: Packed, queries: np.ndarray, targets: np.ndarray, min_chain_score: int = 0, threads: int = 1
) -> np.ndarray:
    """One `ALIGNMENT` for each pair. Pairs whose ungapped pieces score under `min_chain_score` get none."""
    aligned = np.zeros(len(queries), ALIGNMENT)
    if not len(queries):
        return aligned
    order = np.argsort(queries, kind="stable")
    opens_query = np.diff(queries[order], prepend=-1) > 0
    cost = opens_query * profile_sizes(packed.lengths[queries[order]]) / _PROFILE_BYTES_PER_BATCH
    load = np.cumsum(cost + 1 / (PAIRS_PER_BATCH + 1))
    batch_count = threads * -(-int(load[-1] + 1) // threads)
    batches = np.split(order, np.searchsorted(load, np.arange(1, batch_count) * load[-1] / batch_count))

    def align_batch(batch: np.ndarray) -> None:
        q, t = queries[batch], targets[batch]
        found = _align_batch(packed, q, packed, t, min_chain_score)
        # Repeats of one period align even backwards. What they score that way is no sign of kinship.
        suspect = np.flatnonzero(packed.periodic[q] & packed.periodic[t] & (found["bitscore"] > 0))
        if len(suspect):
            q, t = q[suspect], t[suspect]
            distinct, which = np.unique(t, return_inverse=True)
            backwards = _align_batch(packed, q, packed.take(distinct).mirrored(), which, 0)["bitscore"]
            excess = np.maximum(backwards - np.log2(packed.lengths[q] * packed.lengths[t]), 0)
            found["bitscore"][suspect] = np.maximum(found["bitscore"][suspect] - excess, 0)
        aligned[batch] = found

    list(in_threads(align_batch, filter(len, batches), threads))
    return aligned


def aligned_partners(packed: Packed, queries: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each residue of each pair's query, end to end: the target's position opposite it, from 1, or else 0."""
    partners = np.zeros(packed.lengths[queries].sum(), np.int32)
    if len(partners):
        _align_batch(packed, queries, packed, targets, 0, partners)
    return partners


def _align_batch(
    packed: Packed,
    queries: np.ndarray,
    others: Packed,
    targets: np.ndarray,
    min_chain_score: int,
    partners: np.ndarray = _NO_PARTNERS,
) -> np.ndarray:
    distinct, which = np.unique(queries, return_inverse=True)
    sizes = profile_sizes(packed.lengths[distinct])
    origins = np.cumsum(sizes) - sizes + WIDE
    profiles = np.empty(sizes.sum(), np.int8)
    write_profiles(packed.scored, packed.bias, packed.starts[distinct], packed.lengths[distinct], origins, profiles)
    return align_profiles(profiles, origins[which], packed, queries, others, targets, min_chain_score, partners)


def align_profiles(
    profiles: np.ndarray,
    origins: np.ndarray,
    packed: Packed,
    queries: np.ndarray,
    others: Packed,
    targets: np.ndarray,
    min_chain_score: int,
    partners: np.ndarray = _NO_PARTNERS,
) -> np.ndarray:
    """Align with any scores for the queries' positions, laid out as by `write_profiles`. Each pair has an origin."""
    m, n = packed.lengths[queries], others.lengths[targets]
    bands = np.zeros(len(queries), BAND)
    rows, scores = np.empty(n.max(), np.int64), np.empty((m + n).max() + 2 * WIDE, np.int8)
    needed = min_chain_score + (min_chain_score > 0) * (length_handicaps(m) + length_handicaps(n))
    choose_bands(profiles, origins, m, others.scored, others.starts[targets], n, needed, rows, scores, bands)

    jobs = np.zeros(len(queries), JOB)
    jobs["origin"], jobs["query_length"] = origins, m
    jobs["query_offset"], jobs["target_offset"] = packed.starts[queries], others.starts[targets]
    jobs["partners_offset"] = np.cumsum(m) - m
    for name in BAND.names or ():
        jobs[name] = bands[name]
    align_jobs(jobs, profiles, (packed.residues, others.residues, others.scored), partners)

    aligned = np.zeros(len(jobs), ALIGNMENT)
    aligned["bitscore"] = np.where(jobs["score"] > 0, bit_scores(jobs["score"]), 0)
    aligned["identity"] = jobs["matches"] / np.maximum(jobs["columns"], 1)
    for name in POSITIONS:
        aligned[name] = jobs[name]
    return aligned
