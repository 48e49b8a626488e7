"""Loads, compares and draws the result files of gamesweep."""

from gamesweep._diff import Difference, diff
from gamesweep._report import report
from gamesweep._results import MissingTableError, ResultError, Results, load

__all__ = ["Difference", "MissingTableError", "ResultError", "Results", "diff", "load", "report"]
