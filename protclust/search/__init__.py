"""Redundancy removal and the all-against-all sequence search."""
