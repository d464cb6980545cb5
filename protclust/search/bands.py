"""Chooses the band of diagonals in which a pair is aligned, from the best ungapped score on every diagonal.

A diagonal is a query position minus a target position.
"""

import numpy as np

from protclust.kernel import kernel
from protclust.search.scoring import BLOSUM62, GAP_OPEN, LETTERS, PADDING_SCORE
from protclust.search.simd import WIDE, add, count_equal, larger, load, look_up, prefetch, splat, store

WIDTHS = np.array([64, 128, 192, 256, 384, 512, 768, 1024])
MAX_CELLS = 4_000_000  # narrows the band of very long pairs, which bounds memory
MARGIN = 16
MIN_CHAIN_SCORE = 58

BAND = np.dtype([("diagonal", "i8"), ("width", "i8"), ("first_row", "i8"), ("rows", "i8")])
_BYTE_FLOOR, _SATURATED = -128, 255
_SCORE_ROWS = np.pad(BLOSUM62, ((0, 0), (0, WIDE - LETTERS)))
_STEP = 16  # diagonals that are looked at one by one, before trying to skip a vector of them


def profile_sizes(lengths: np.ndarray) -> np.ndarray:
    return LETTERS * (lengths + WIDE) + WIDE


@kernel
def write_profiles(
    scored: np.ndarray, bias: np.ndarray, starts: np.ndarray, lengths: np.ndarray, origins: np.ndarray, out: np.ndarray
) -> None:
    """`out[origin + letter * (length + WIDE) + i]` scores a letter against a query's residue i. The rest is padding."""
    table, padding = _SCORE_ROWS.copy(), splat(out, PADDING_SCORE)
    for query in range(len(starts)):
        start, length, origin = starts[query], lengths[query], origins[query]
        store(out, origin - WIDE, padding)
        for letter in range(LETTERS):
            scores = load(table, letter * WIDE)
            for i in range(0, length, WIDE):
                store(out, origin + i, add(look_up(scores, load(scored, start + i)), load(bias, start + i)))
            store(out, origin + length, padding)
            origin += length + WIDE


@kernel
def choose_bands(
    profiles: np.ndarray,
    origins: np.ndarray,
    query_lengths: np.ndarray,
    scored: np.ndarray,
    target_starts: np.ndarray,
    target_lengths: np.ndarray,
    min_chain_scores: np.ndarray,
    rows: np.ndarray,
    scores: np.ndarray,
    bands: np.ndarray,
) -> None:
    """A pair whose best diagonals fall short of its `min_chain_scores` keeps a width of 0."""
    for pair in range(len(origins)):
        m, n = query_lengths[pair], target_lengths[pair]
        target, coming = scored[target_starts[pair] :], min(pair + 1, len(origins) - 1)
        for j in range(0, target_lengths[coming], WIDE):
            prefetch(scored, target_starts[coming] + j)
        for j in range(n):
            rows[j] = origins[pair] + target[j] * (m + WIDE) + j
        _score_diagonals(profiles, rows, m, n, scores)
        if m * n == 0:
            continue
        diagonals = scores[: m + n - 1]
        first, last = _peaks(diagonals)
        low, high, chain_score = _chain(diagonals, first, m * n)
        if chain_score < min_chain_scores[pair]:
            continue
        if last > high and diagonals[last] - _BYTE_FLOOR == _SATURATED:
            # Saturated diagonals on both sides of the best are a duplicated domain; on one side, a long insertion.
            low, high, _ = _chain(diagonals, _best_saturated(profiles, rows[:n], m, scores, first), m * n)
            if low <= first or last <= high:
                low, high = _chain(diagonals, first, m * n)[0], _chain(diagonals, last, m * n)[1]
        choice = 0
        while WIDTHS[choice] <= min(high - low + 2 * MARGIN, m + n) and choice + 1 < len(WIDTHS):
            if WIDTHS[choice + 1] * min(m, n) > MAX_CELLS:
                break
            choice += 1
        width = WIDTHS[choice]
        centre = (low + high) // 2
        if high - low >= width:
            peak = _best_saturated(profiles, rows[:n], m, scores, first)
            centre = min(max(centre, peak - width // 4), peak + width // 4)
        band = bands[pair]
        band["diagonal"] = diagonal = centre - width // 2 - (n - 1)
        band["width"] = width
        band["first_row"] = max(0, 1 - diagonal - width)
        band["rows"] = min(n, m - diagonal) - band["first_row"]


@kernel
def _score_diagonals(profiles: np.ndarray, rows: np.ndarray, m: int, n: int, scores: np.ndarray) -> None:
    """Two vectors of diagonals at once, so that neither waits for its sums. The right one starts and ends earlier."""
    floor = splat(profiles, _BYTE_FLOOR)
    for left in range(1 - n, m, 2 * WIDE):
        right = left + WIDE
        on_left = on_right = best_left = best_right = floor
        left_start, right_end = max(0, 1 - left - WIDE), max(0, min(n, m - right))
        for j in range(max(0, 1 - right - WIDE), min(left_start, right_end)):
            on_right = add(on_right, load(profiles, rows[np.uint64(j)] + right))
            best_right = larger(best_right, on_right)
        for j in range(left_start, right_end):
            row = rows[np.uint64(j)]
            on_left, on_right = add(on_left, load(profiles, row + left)), add(on_right, load(profiles, row + right))
            best_left, best_right = larger(best_left, on_left), larger(best_right, on_right)
        for j in range(max(left_start, right_end), min(n, m - left)):
            on_left = add(on_left, load(profiles, rows[np.uint64(j)] + left))
            best_left = larger(best_left, on_left)
        store(scores, left + n - 1, best_left)
        store(scores, right + n - 1, best_right)


@kernel
def _peaks(scores: np.ndarray) -> tuple[int, int]:
    """The first and the last diagonal with the top score."""
    top = np.int8(_BYTE_FLOOR)
    for i in range(len(scores)):
        top = max(top, scores[i])
    first, last = 0, len(scores) - 1
    while first + WIDE < len(scores) and _none_above(scores, first, top - 1):
        first += WIDE
    while last >= WIDE and _none_above(scores, last - WIDE + 1, top - 1):
        last -= WIDE
    while scores[first] != top:
        first += 1
    while scores[last] != top:
        last -= 1
    return first, last


@kernel
def _none_above(scores: np.ndarray, first: int, limit: int) -> bool:
    """Of `WIDE` scores."""
    ceiling = splat(scores, min(max(limit, _BYTE_FLOOR), _BYTE_FLOOR + _SATURATED))
    return limit >= _BYTE_FLOOR and count_equal(larger(load(scores, first), ceiling), ceiling) == WIDE


@kernel
def _chain(scores: np.ndarray, peak: int, cells: int) -> tuple[int, int, int]:
    """From the best diagonal outwards, take in those that would pay for the gap to reach them.

    Returns the first and last of them, and a rough score of their chain.
    """
    noise = int(np.log(cells + 1) * 3.0) - 8  # about what the best few diagonals score by chance
    chain_score = int(scores[peak]) - _BYTE_FLOOR
    low = high = peak
    for step in (-1, 1):
        reached, diagonal = peak, peak + step
        while 0 <= diagonal < len(scores) and abs(diagonal - reached) < _SATURATED:
            block, cost = min(diagonal, diagonal + step * (WIDE - 1)), GAP_OPEN + abs(diagonal - reached)
            if 0 <= block <= len(scores) - WIDE and _none_above(scores, block, max(noise - 1, cost) + _BYTE_FLOOR):
                diagonal += step * WIDE
                continue
            for _ in range(min(_STEP, diagonal + 1 if step < 0 else len(scores) - diagonal)):
                score = scores[np.uint64(diagonal)] - _BYTE_FLOOR
                if score >= noise and score > GAP_OPEN + abs(diagonal - reached):
                    chain_score += score - GAP_OPEN - abs(diagonal - reached)
                    reached = diagonal
                diagonal += step
        low, high = min(low, reached), max(high, reached)
    return low, high, chain_score


@kernel
def _best_saturated(profiles: np.ndarray, rows: np.ndarray, m: int, scores: np.ndarray, peak: int) -> int:
    """Long repeats saturate many diagonals' bytes. Find the best one with wider numbers."""
    n, top = len(rows), 0
    for index in range(m + n - 1):
        if scores[index] - _BYTE_FLOOR == _SATURATED:
            diagonal, running = index - (n - 1), 0
            for row in rows[max(0, -diagonal) : min(n, m - diagonal)]:
                running = max(running + profiles[row + diagonal], 0)
                if running > top:
                    top, peak = running, index
    return peak
