"""The scoring system: BLOSUM62 (Henikoff and Henikoff 1992), with BLAST's default gap costs and statistics."""

import math

import numpy as np

RESIDUES = "ARNDCQEGHILKMFPSTWYV"
UNKNOWN = 20  # X, the ambiguous letters, and masked residues
PADDING = 21  # lies between sequences; no alignment reaches into it
LETTERS = 22
PADDING_SCORE = -100

GAP_OPEN, GAP_EXTEND = 11, 1  # a gap of k residues costs 11 + k
LAMBDA, K = 0.267, 0.041
UNGAPPED_LAMBDA = 0.3176

_SCORES = """
     4 -1 -2 -2  0 -1 -1  0 -2 -1 -1 -1 -1 -2 -1  1  0 -3 -2  0
    -1  5  0 -2 -3  1  0 -2  0 -3 -2  2 -1 -3 -2 -1 -1 -3 -2 -3
    -2  0  6  1 -3  0  0  0  1 -3 -3  0 -2 -3 -2  1  0 -4 -2 -3
    -2 -2  1  6 -3  0  2 -1 -1 -3 -4 -1 -3 -3 -1  0 -1 -4 -3 -3
     0 -3 -3 -3  9 -3 -4 -3 -3 -1 -1 -3 -1 -2 -3 -1 -1 -2 -2 -1
    -1  1  0  0 -3  5  2 -2  0 -3 -2  1  0 -3 -1  0 -1 -2 -1 -2
    -1  0  0  2 -4  2  5 -2  0 -3 -3  1 -2 -3 -1  0 -1 -3 -2 -2
     0 -2  0 -1 -3 -2 -2  6 -2 -4 -4 -2 -3 -3 -2  0 -2 -2 -3 -3
    -2  0  1 -1 -3  0  0 -2  8 -3 -3 -1 -2 -1 -2 -1 -2 -2  2 -3
    -1 -3 -3 -3 -1 -3 -3 -4 -3  4  2 -3  1  0 -3 -2 -1 -3 -1  3
    -1 -2 -3 -4 -1 -2 -3 -4 -3  2  4 -2  2  0 -3 -2 -1 -2 -1  1
    -1  2  0 -1 -3  1  1 -2 -1 -3 -2  5 -1 -3 -1  0 -1 -3 -2 -2
    -1 -1 -2 -3 -1  0 -2 -3 -2  1  2 -1  5  0 -2 -1 -1 -1 -1  1
    -2 -3 -3 -3 -2 -3 -3 -3 -1  0  0 -3  0  6 -4 -2 -2  1  3 -1
    -1 -2 -2 -1 -3 -1 -1 -2 -2 -3 -3 -1 -2 -4  7 -1 -1 -4 -3 -2
     1 -1  1  0 -1  0  0  0 -1 -2 -2  0 -1 -2 -1  4  1 -3 -2 -2
     0 -1  0 -1 -1 -1 -1 -2 -2 -1 -1 -1 -1 -2 -1  1  5 -2 -2  0
    -3 -3 -4 -4 -2 -2 -3 -2 -2 -3 -2 -3 -1  1 -4 -3 -2 11  2 -3
    -2 -2 -2 -3 -2 -1 -2 -3  2 -1 -1 -2 -1  3 -3 -2 -2  2  7 -1
     0 -3 -3 -3 -1 -2 -2 -3 -3  3  1 -2  1 -1 -2 -2  0 -3 -1  4
"""
BLOSUM62 = np.full((LETTERS, LETTERS), -1, np.int8)
BLOSUM62[:UNKNOWN, :UNKNOWN] = np.array(_SCORES.split(), np.int8).reshape(UNKNOWN, UNKNOWN)
BLOSUM62[PADDING, :] = BLOSUM62[:, PADDING] = PADDING_SCORE

# Residues per thousand (Robinson and Robinson 1991), which LAMBDA and K assume.
BACKGROUND = np.array([78, 51, 45, 54, 19, 43, 63, 74, 22, 51, 90, 57, 22, 39, 52, 71, 58, 13, 32, 64]) / 998

CODES = np.full(256, UNKNOWN, np.uint8)
CODES[list(RESIDUES.encode())] = range(len(RESIDUES))
CODES[[ord("U"), ord("O")]] = RESIDUES.index("C"), RESIDUES.index("K")


def encode(sequence: str) -> np.ndarray:
    """An upper-case sequence as indices into `BLOSUM62`."""
    return CODES[np.frombuffer(sequence.encode(), np.uint8)]


def length_handicaps(lengths: np.ndarray) -> np.ndarray:
    """What a long sequence's best ungapped score gains by chance alone, over one of 400 residues."""
    return np.round(np.log(np.maximum(lengths / 400, 1)) / UNGAPPED_LAMBDA).astype(np.int64)


def bit_scores(raw_scores: np.ndarray) -> np.ndarray:
    return (LAMBDA * raw_scores - math.log(K)) / math.log(2)
