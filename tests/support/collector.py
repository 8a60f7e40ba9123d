"""Runs Python's cycle collector between tests, and seldom.

A compiled game is large, and by default the collector searches it many times. A pause within a
test could also count against a script's time limit.
"""

import gc
import sys

NEW_OBJECTS = 1_200_000  # between two collections, which is about twenty games

_live_blocks = 0  # after the last full collection


def begin():
    gc.freeze()
    gc.set_threshold(2 * NEW_OBJECTS, 10, 10)


def collect_if_due():
    """Older objects are searched too once the heap has doubled."""
    global _live_blocks
    if gc.get_count()[0] > NEW_OBJECTS:
        gc.collect(0)
        _live_blocks = _live_blocks or sys.getallocatedblocks()
        if sys.getallocatedblocks() > 2 * _live_blocks:
            gc.collect()
            _live_blocks = sys.getallocatedblocks()
