"""What release 0.1.0 shipped, read from `rulesets/released.toml`, which describes each part."""

import tomllib
from importlib import resources

_DATA = tomllib.loads((resources.files("talespin.rulesets") / "released.toml").read_text("utf-8"))

BUILT_IN: frozenset[str] = frozenset(_DATA["built_in"].split())
HAD_NO_CARDS: list[str] = _DATA["had_no_cards"]
NAMES: dict[str, list[str]] = _DATA["names"]  # by package
LOST_RULES: dict[str, str] = _DATA["lost_rules"]  # by card
DIGESTS: dict[str, str] = _DATA["digests"]  # by plugin
WORDS: dict[str, frozenset[str]] = {
    layer: frozenset(words.split()) for layer, words in _DATA["words"].items()
}
