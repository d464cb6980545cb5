"""Turns the files that users have into rows. One parser per format yields plain `Entry` records."""

from protclust.read.checks import is_nucleotide
from protclust.read.entries import read_entries
from protclust.read.entry import ENTRY_SCHEMA

__all__ = ["ENTRY_SCHEMA", "is_nucleotide", "read_entries"]
