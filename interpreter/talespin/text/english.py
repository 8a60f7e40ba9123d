"""The little English grammar that rules text needs."""

from __future__ import annotations

import re
from collections.abc import Sequence

_THIRD_PERSON = {"be": "is", "have": "has", "were": "was"}
_PLAIN = {third: plain for plain, third in _THIRD_PERSON.items()}
MODALS = ("can", "cannot", "could", "may", "must", "will", "would")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def words(name: str) -> str:
    return name.replace("_", " ").strip() or name


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else with_s(noun)}"


def indefinite(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    vowel = re.match(r"(?!uni|use|one|eu)[aeiouáàâäéèêíóôöú]|8|1[18]\b|hour", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def with_s(word: str) -> str:
    """A regular plural, which is also a regular verb's third person."""
    if re.search(r"(?:[sxz]|[cs]h|^[gd]o)$", word):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search(r"[^aeiou]y$", word) else f"{word}s"


def third_person(verb: str) -> str:
    return verb if verb in MODALS else _THIRD_PERSON.get(verb) or with_s(verb)


def plain_form(verb: str) -> str | None:
    """The verb behind a third person, or None if this is not one."""
    if verb in _PLAIN or verb in MODALS:
        return _PLAIN.get(verb, verb)
    if re.search(r"(?:ss|x|zz|[cs]h|^[gd]o)es$", verb):
        return verb[:-2]
    if re.search(r"\w\wies$", verb):
        return f"{verb[:-3]}y"
    return verb[:-1] if re.fullmatch(r"[^\W\d]+[^s]s", verb) else None


def series(items: Sequence[str], conjunction: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))
