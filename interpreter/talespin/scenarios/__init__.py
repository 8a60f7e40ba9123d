"""Scenario files: a position, some choices, and what must follow. The runner knows no game."""

from talespin.scenarios.reading import Scenario, find_files, read_file
from talespin.scenarios.runner import Result, Runner

__all__ = ["Result", "Runner", "Scenario", "find_files", "read_file"]
