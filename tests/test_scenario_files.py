"""Runs every scenario file in the project, as `talespin test` would."""

import pytest

from support import ROOT
from talespin import scenarios

FOLDERS = [ROOT / "tests" / "conformance", ROOT / "tests" / "scenarios"]
FILES = [file for folder in FOLDERS if folder.exists() for file in scenarios.find_files(folder)]


@pytest.fixture(scope="module")
def runner():
    return scenarios.Runner(trust=True)


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(ROOT / "tests")))
def test_scenario_file(runner, file):
    results = list(runner.run_file(file))
    assert results
    failures = [f"{result.name}\n{fault}" for result in results for fault in result.faults]
    assert not failures, "\n".join(failures)
