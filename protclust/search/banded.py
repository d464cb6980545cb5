"""Smith-Waterman with affine gaps in a band.

Row r is the target's residue `first_row + r`, and column c lies on `diagonal + c`. A job's cells hold a row for the
gaps that come down, a row of zeros, and then the scores. Of each `WIDE` columns, the even ones come first.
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
    last_lane,
    load,
    load_dealt,
    next_lanes,
    previous_lanes,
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
_SIDE_BY_SIDE = 8  # each row waits for the one before, so the processor is given rows of several jobs in turn
_CELLS = 1 << 19  # for the jobs side by side, unless one needs more
_RAMP = np.arange(0, WIDE, 2) * GAP_EXTEND


def align_jobs(jobs: np.ndarray, profiles: np.ndarray, letters: tuple[np.ndarray, ...], partners: np.ndarray) -> None:
    """Fill in the results of the jobs that have a band. `letters` are the queries', the targets', and those as scored.

    Unless it is empty, `partners[partners_offset + i]` gets the target's position opposite the query's residue i, or 0.
    """
    chosen = np.flatnonzero(jobs["width"])
    for score_type in (np.int16, np.int32):
        if len(chosen):
            size = max((jobs["width"][chosen] * (jobs["rows"][chosen] + 2)).max(), _CELLS)
            cells, limit = aligned_empty(size, score_type), np.iinfo(score_type).max - WIDE * GAP_EXTEND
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
    zero, end = splat(cells, 0), 0
    while end < len(chosen):
        first, used, rows = end, 0, 0
        for k in range(min(_SIDE_BY_SIDE, len(chosen) - first)):
            job = jobs[chosen[end]]
            job["corner"] = used + 2 * job["width"]
            if job["corner"] + job["width"] * job["rows"] > len(cells):
                break
            for cell in range(used, job["corner"], LANES):
                store(cells, cell, zero)
            store(best, k * LANES, zero)
            end, used, rows = end + 1, job["corner"] + job["width"] * job["rows"], max(rows, job["rows"])
        group = chosen[first:end]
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
    """With a ramp added to the scores, the best gap from the left is a running maximum. Beyond the query, all is 0."""
    zero, extend, open_ = splat(cells, 0), splat(cells, GAP_EXTEND), splat(cells, GAP_OPEN + GAP_EXTEND)
    even_ramp, whole_ramp = load(ramps, 0), splat(cells, WIDE * GAP_EXTEND)
    odd_ramp, gap_open = add(even_ramp, extend), splat(cells, GAP_OPEN)
    even_cost, odd_cost = add(even_ramp, gap_open), add(odd_ramp, gap_open)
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
            top, from_left, end = load(best, k * LANES), zero, here + width
            while here < end:
                even = odd = zero
                if -WIDE < i < length:
                    even_down, odd_down = (
                        load(cells, gaps + LANES),
                        next_lanes(load(cells, gaps), load(cells, gaps + WIDE)),
                    )
                    even, odd = load_dealt(profiles, scores + i, zero)
                    even = larger(add(load(cells, here - width), even), even_down)
                    odd = larger(add(load(cells, here - width + LANES), odd), odd_down)
                    store(cells, gaps, larger(subtract(even_down, extend), subtract(even, open_)))
                    store(cells, gaps + LANES, larger(subtract(odd_down, extend), subtract(odd, open_)))
                    top = larger(top, larger(even, odd))
                    opened = larger(running_largest(larger(add(even, even_ramp), add(odd, odd_ramp))), from_left)
                    even = larger(even, subtract(previous_lanes(from_left, opened), even_cost))
                    odd = larger(odd, subtract(opened, odd_cost))
                    from_left = subtract(last_lane(opened, opened), whole_ramp)
                store(cells, here, even)
                store(cells, here + LANES, odd)
                gaps, here, i = gaps + WIDE, here + WIDE, i + WIDE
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
    score, width, stride = job["score"], job["width"], job["query_length"] + WIDE
    cell = corner = job["corner"]
    origin, query, target = job["origin"], job["query_offset"], job["target_offset"]
    while not count_equal(load(cells, cell), splat(cells, score)):
        cell += LANES
    row, column = divmod((cell - corner) // WIDE * WIDE, width)
    while cells[_cell(corner, width, row, column)] != score:
        column += 1
    cell = _cell(corner, width, row, column)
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
            if gap <= column and cells[_cell(corner, width, row, column - gap)] == opened_at:
                i -= gap
                break
            inside = gap <= row and column + gap < width
            if inside and cells[_cell(corner, width, row - gap, column + gap)] == opened_at:
                j -= gap
                break
        score, columns = opened_at, columns + gap
        cell = _cell(corner, width, j - job["first_row"], i - j - job["diagonal"])
    job["matches"], job["columns"], job["query_start"], job["target_start"] = matches, columns, i + 2, j + 2


@kernel
def _cell(corner: int, width: int, row: int, column: int) -> int:
    return corner + row * width + (column & -WIDE) + (column & 1) * LANES + (column % WIDE >> 1)
