"""The examples that a shipped ruleset has for people who write cards: lines, and whole recipes.

`examples.toml`, in the ruleset's folder, holds the lines and names the card set that holds the
recipes. Each script of that set is a chapter, and each recipe in it works by itself:

    # The chapter's name
    # A note on the chapter, if it needs one.

    # ---- The recipe's title
    # A note on the recipe, if it needs one.
    # Index: words, by which to find it

    card ...
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from talespin.loading import files

_RECIPE = re.compile(r"^# ---- ", re.M)


class Example(NamedTuple):
    title: str
    scripts: Sequence[str]
    about: str = ""
    keywords: Sequence[str] = ()


class Group(NamedTuple):
    name: str
    about: str
    examples: Sequence[Example]


def lines(ruleset: str) -> list[Group]:
    """For each thing that a card may say, what to write."""
    return [
        Group(each["name"], each.get("about", ""), [Example(*row) for row in each["write"].items()])
        for each in _settings(ruleset).get("groups", ())
    ]


def recipes(ruleset: str) -> list[Group]:
    name = _settings(ruleset).get("cookbook")
    return [*map(_chapter, files.scripts_in(files.shipped("cards")[name]))] if name else []


def _settings(ruleset: str) -> dict[str, Any]:
    path = files.shipped_folder("rulesets") / ruleset / "examples.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def _chapter(path: Path) -> Group:
    opening, *parts = _RECIPE.split(files.read_source(path).text)
    name, *about = _uncommented(opening)
    return Group(name, " ".join(about), [*map(_recipe, parts)])


def _recipe(text: str) -> Example:
    comment, script = text.split("\n\n", 1)
    title, *about, index = _uncommented(comment)
    keywords = index.removeprefix("Index: ").split(", ")
    return Example(title, [f"{script.strip()}\n"], " ".join(about), keywords)


def _uncommented(comment: str) -> list[str]:
    return [line.removeprefix("# ") for line in comment.strip().split("\n")]
