"""For a test that runs on a few cases by default, and on all of them with --long."""

import pytest


def long_cases(*cases):
    """Parameters that run only with --long. A tuple holds the values of several."""
    rows = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [pytest.param(*row, marks=pytest.mark.long) for row in rows]


def sweep(cases, quick):
    """All the cases, of which only the `quick` ones run by default."""
    assert all(case in cases for case in quick)
    return [*quick, *long_cases(*(case for case in cases if case not in quick))]
