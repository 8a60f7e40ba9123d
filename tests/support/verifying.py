"""Runs the IR verifier on what the tests compile, without repeating it for every game.

Most games share most of their routines, since they share the kernel's script and a ruleset.
"""

from talespin.language import pipeline, trees
from talespin.language.ir import verifier

_unfinished = {}  # by routine, its body after each stage so far
_verified = set()


def verify_if_new(routine, body, stage):
    """Verify every stage, unless the routine has come out with the same nodes before."""
    _unfinished.setdefault(routine, []).append((body, stage))
    if stage != pipeline.STAGES[-1]:
        return
    stages = _unfinished.pop(routine)
    nodes = [(type(node), getattr(node, "primitive", None)) for node in trees.walk(body)]
    outline = hash((routine.title, routine.position.line, len(stages), *nodes))
    if outline not in _verified:
        for each in stages:
            verifier.verify(routine, *each)
        _verified.add(outline)
