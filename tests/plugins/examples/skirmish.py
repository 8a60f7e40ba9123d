"""Adds a ruleset, to play with `talespin play skirmish --plugin skirmish.py`."""

from talespin import hookimpl


@hookimpl
def add_rulesets():
    return {"skirmish": "rules_of_skirmish.tale"}
