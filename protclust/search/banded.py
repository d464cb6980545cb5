"""Smith-Waterman with affine gaps in a band.

Row r is the target's residue `first_row + r`, and column c lies on `diagonal + c`. A job's cells hold a row for the
gaps that come down, a row of zeros, and then the scores.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.search.scoring import GAP_EXTEND, GAP_OPEN
from protclust.search.simd import (
    LANES,
    WIDE,
    add,
    aligned_empty,
    count_equal,
    larger,
    largest,
    last_everywhere,
    load,
    load_widened,
    moved_up,
    running_largest,
    splat,
    store,
    subtract,
)

# One pair's work and, from `score` on, its result. Positions are 1-based and inclusive.
JOB = np.dtype(
    [
        (field, "i8")
        for field in (
            *("origin", "query_offset", "query_length", "target_offset", "diagonal", "width", "first_row", "rows"),
            *("partners_offset", "corner"),
            *("score", "matches", "columns", "query_start", "query_end", "target_start", "target_end"),
        )
    ]
)
_SIDE_BY_SIDE = 4  # each row waits for the one before, so the processor is given rows of several jobs in turn
_RAMP = np.arange(LANES) * GAP_EXTEND


def align_jobs(jobs: np.ndarray, profiles: np.ndarray, letters: tuple[np.ndarray, ...], partners: np.ndarray) -> None:
    """Fill in the results of the jobs that have a band. `letters` are the queries', the targets', and those as scored.

    Unless it is empty, `partners[partners_offset + i]` gets the target's position opposite the query's residue i, or 0.
    """
    chosen = np.flatnonzero(jobs["width"])
    for score_type in (np.int16, np.int32):
        if len(chosen):
            sizes = np.sort(jobs["width"][chosen] * (jobs["rows"][chosen] + 2))
            cells, limit = aligned_empty(sizes[-_SIDE_BY_SIDE:].sum(), score_type), np.iinfo(score_type).max - WIDE
            _align_chosen(jobs, chosen, profiles, *letters, cells, partners, limit)
            chosen = chosen[jobs["score"][chosen] >= limit]


@kernel
def _align_chosen(
    jobs: np.ndarray,
    chosen: np.ndarray,
    profiles: np.ndarray,
    queries: np.ndarray,
    targets: np.ndarray,
    scored: np.ndarray,
    cells: np.ndarray,
    partners: np.ndarray,
    limit: int,
) -> None:
    """Scores from `limit` on may have saturated, and are not traced."""
    best, ramp = np.empty(_SIDE_BY_SIDE * LANES, cells.dtype), _RAMP.astype(cells.dtype)
    zero = splat(cells, 0)
    for first in range(0, len(chosen), _SIDE_BY_SIDE):
        group, used, rows = chosen[first : first + _SIDE_BY_SIDE], 0, 0
        for k in range(len(group)):
            job = jobs[group[k]]
            for column in range(0, 2 * job["width"], LANES):
                store(cells, used + column, zero)
            store(best, k * LANES, zero)
            job["corner"] = used + 2 * job["width"]
            used, rows = job["corner"] + job["width"] * job["rows"], max(rows, job["rows"])
        _fill(jobs, group, rows, profiles, scored, cells, best, ramp)
        for k in range(len(group)):
            job = jobs[group[k]]
            job["score"] = largest(load(best, k * LANES))
            if 0 < job["score"] < limit:
                _trace(job, profiles, queries, targets, scored, cells, partners)


@kernel
def _fill(
    jobs: np.ndarray,
    group: np.ndarray,
    rows: int,
    profiles: np.ndarray,
    scored: np.ndarray,
    cells: np.ndarray,
    best: np.ndarray,
    ramps: np.ndarray,
) -> None:
    """With a ramp added to the scores, the best gap from the left is a running maximum."""
    zero, extend, open_ = splat(cells, 0), splat(cells, GAP_EXTEND), splat(cells, GAP_OPEN + GAP_EXTEND)
    ramp, whole_ramp = load(ramps, 0), splat(cells, LANES * GAP_EXTEND)
    ramp_and_gap = add(ramp, splat(cells, GAP_OPEN))
    for row in range(rows):
        for k in range(len(group)):
            job = jobs[np.uint64(group[k])]
            if row >= job["rows"]:
                continue
            width, length, j = job["width"], job["query_length"], job["first_row"] + row
            scores, i = (
                job["origin"] + scored[np.uint64(job["target_offset"] + j)] * (length + WIDE),
                j + job["diagonal"],
            )
            gaps, here = job["corner"] - 2 * width, job["corner"] + row * width
            top, from_left = load(best, k * LANES), zero
            for column in range(0, width, LANES):
                if not -LANES < i + column < length:
                    store(cells, here + column, zero)
                    continue
                down = moved_up(load(cells, gaps + column), load(cells, gaps + column + LANES))
                gain = load_widened(profiles, scores + i + column, zero)
                score = larger(add(load(cells, here - width + column), gain), down)
                store(cells, gaps + column, larger(subtract(down, extend), subtract(score, open_)))
                opened = larger(running_largest(add(score, ramp)), from_left)
                store(cells, here + column, larger(score, subtract(opened, ramp_and_gap)))
                top, from_left = larger(top, score), subtract(last_everywhere(opened), whole_ramp)
            store(best, k * LANES, top)


@kernel
def _trace(
    job: np.void,
    profiles: np.ndarray,
    queries: np.ndarray,
    targets: np.ndarray,
    scored: np.ndarray,
    cells: np.ndarray,
    partners: np.ndarray,
) -> None:
    """Walk back from the first cell with the top score. The scores alone show each step."""
    score, width, stride, cell = job["score"], job["width"], job["query_length"] + WIDE, job["corner"]
    origin, query, target = job["origin"], job["query_offset"], job["target_offset"]
    while not count_equal(load(cells, cell), splat(cells, score)):
        cell += LANES
    while cells[cell] != score:
        cell += 1
    row, column = divmod(cell - job["corner"], width)
    j = job["first_row"] + row
    i = j + job["diagonal"] + column
    job["query_end"], job["target_end"] = i + 1, j + 1
    matches = columns = 0
    path = partners[job["partners_offset"] :][: job["query_length"]]
    while score > 0:
        before = cells[np.uint64(cell - width)]
        if before + profiles[np.uint64(origin + scored[np.uint64(target + j)] * stride + i)] == score:
            matches += queries[np.uint64(query + i)] == targets[np.uint64(target + j)]
            if len(path):
                path[np.uint64(i)] = j + 1
            score, cell, i, j, columns = before, cell - width, i - 1, j - 1, columns + 1
            continue
        column, row = i - j - job["diagonal"], j - job["first_row"]
        for gap in range(1, width):
            opened_at = score + GAP_OPEN + gap * GAP_EXTEND
            if gap <= column and cells[np.uint64(cell - gap)] == opened_at:
                cell, i = cell - gap, i - gap
                break
            if gap <= row and column + gap < width and cells[np.uint64(cell - gap * (width - 1))] == opened_at:
                cell, j = cell - gap * (width - 1), j - gap
                break
        score, columns = opened_at, columns + gap
    job["matches"], job["columns"], job["query_start"], job["target_start"] = matches, columns, i + 2, j + 2
