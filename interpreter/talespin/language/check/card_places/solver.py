"""Reads the bodies of a game, again and again, until a question about a card is answered."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from talespin.language.check.card_places.sets import (
    PlaceSets,
)
from talespin.language.check.card_places.statements import BodyReader

_BATCH = 20  # bodies that are read between two tests of whether enough is known


class CardPlaces(PlaceSets):
    """The analysis for one sort of card. It goes only as far as `ever` needs."""

    def ever(self, test: Callable[[], object]) -> bool:
        """Read on until the test holds, or else to the end. The sets only grow."""
        while not test():
            if not self._waiting:
                return False
            for root in [*itertools.islice(self._waiting, _BATCH)]:
                del self._waiting[root]
                self._root = root
                BodyReader(self, root).read()
            self._root = None
        return True
