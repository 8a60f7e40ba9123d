"""Undoes what word processors, web pages and chats do to YAML. Every line keeps its number."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

_FENCE = re.compile(r"\A(\s*)```[a-z]*[ \t]*(\n.*\n)[ \t]*```\s*\Z", re.DOTALL | re.IGNORECASE)
FIXED_SPACES = re.compile("[\u00a0\u2007\u202f]")
_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)

_DOUBLE, _SINGLE = "\u201c\u201d\u201e", "\u2018\u2019\u201a"
CURLY_QUOTES = _DOUBLE + _SINGLE

# Each matches at the start of a value, where alone a quote or a bracket means anything to YAML.
_THEN = r"(?=[ \t]*(?:$|[,\]}:#]))"
_CURLED = (
    rf"[{_DOUBLE}](?P<double>.*?)[{_DOUBLE}\"]{_THEN}|[{_SINGLE}](?P<single>.*?)[{_SINGLE}']{_THEN}"
)
_OTHER = r"""\s+|\#.*|"(?:[^"\\]|\\[\s\S])*"|'[^']*(?:''[^']*)*'|[-?:](?=\s)|&\S+|[\[\]{},]"""
_IN_BLOCK, _IN_BRACKETS = (
    re.compile(rf"{_CURLED}|{_OTHER}|.(?:(?!:\s|\s\#){plain})*", re.MULTILINE)
    for plain in (".", r"[^\n,\[\]{}]")
)


def plain(text: str) -> str:
    """Without a code fence around it, no-break spaces, or curly quotes around its values."""
    text = FIXED_SPACES.sub(" ", _FENCE.sub(r"\1\2", text))
    return _straightened(text) if any(quote in text for quote in CURLY_QUOTES) else text


def _straightened(text: str) -> str:
    pieces, at, depth = [], 0, 0
    while token := (_IN_BRACKETS if depth else _IN_BLOCK).match(text, at):
        at, piece = token.end(), token[0]
        depth = max(0, depth + (piece in ("[", "{")) - (piece in ("]", "}")))
        if token.lastgroup:
            piece = "'" + token[token.lastgroup].replace("'", "''") + "'"
        pieces.append(piece)
    return "".join(pieces)


def folded(name: str) -> str:
    """A name without the differences that typing makes: case, spacing and curly apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


def meant(typed: str, names: Collection[str]) -> str | None:
    """The one name that was typed, if there is one."""
    fits = [typed] if typed in names else [name for name in names if folded(name) == folded(typed)]
    return fits[0] if len(fits) == 1 else None


def first_tabbed_line(text: str) -> int | None:
    found = re.search(r"^ *\t[ \t]*[^\s#]", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None


def with_tabs_as(text: str, width: int) -> str:
    return _INDENTATION.sub(lambda indent: indent[0].expandtabs(width), text)
