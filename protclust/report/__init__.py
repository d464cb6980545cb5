"""Writes findings out for people who do not have protclust."""

from protclust.report.feedback_texts import Feedback, feedback
from protclust.report.writing import FORMATS, Written, write_report

__all__ = ["FORMATS", "Feedback", "Written", "feedback", "write_report"]
