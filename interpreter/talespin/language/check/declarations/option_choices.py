"""Checks a default or a setting against the list of an `option NAME = DEFAULT within LIST`."""

from __future__ import annotations

import re

from talespin.errors import SetupError, did_you_mean
from talespin.kernel.links import RENAMED
from talespin.language.check import symbols as sym

_MOST_LISTED = 12


def chosen(option: sym.Option, given: object) -> object:
    """The choice that a user typed, in any case, or the only one that has all the typed words."""
    choices, typed = option.choices or (), _words(given)
    for fits in (
        lambda each: each == given,
        lambda each: typed and _words(each) == typed,
        lambda each: typed and isinstance(each, str) and set(typed) <= set(_words(each)),
    ):
        found = [each for each in choices if fits(each)]
        if len(found) == 1:
            return found[0]
    raise SetupError(refusal(option, given), ("options", option.name.removeprefix(RENAMED)))


def refusal(option: sym.Option, given: object) -> str:
    names = [str(each) for each in option.choices or ()]
    listed = ", ".join(names[:_MOST_LISTED]) + ", ..." * (len(names) > _MOST_LISTED)
    known = f"; it can be: {listed}" if names else "; there is nothing to choose from"
    name = option.name.removeprefix(RENAMED)
    return f"option `{name}` cannot be `{given}`{known}{did_you_mean(str(given), names)}"


def _words(name: object) -> list[str]:
    return re.findall(r"\w+", name.casefold()) if isinstance(name, str) else []
