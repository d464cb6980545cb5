"""Runs the stages in order, from input files to a published database."""

from protclust.pipeline.run import build, update
from protclust.pipeline.summary import Summary

__all__ = ["Summary", "build", "update"]
