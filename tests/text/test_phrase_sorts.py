"""The table of the sorts of phrase, from which the reference is made."""

import talespin
from talespin.text import phrase_checks
from talespin.text.phrase_sorts import SORTS


def test_each_sort_has_a_sound_example(write):
    path = write("examples.tale", "".join(f"{each.example}\n" for each in SORTS.values()))
    symbols = talespin.load(cards=[str(path)]).symbols
    own = [each for each in symbols.phrases if each.layer == len(symbols.layers) - 1]
    assert [each.node.subject[0].text for each in own] == list(SORTS)
    assert phrase_checks.faults(symbols, own) == []
