"""Short names for the scripts that ship with talespin."""

from __future__ import annotations

import os

from talespin.loading import files

_PACKAGES = ("kernel", "rulesets", "cards", "plugins")


def shortened(text: str) -> str:
    """With the path of each shipped script starting from its package, as in `rulesets/duel`."""
    for package in _PACKAGES:
        text = text.replace(f"{files.shipped_folder(package)}{os.sep}", f"{package}{os.sep}")
    return text
