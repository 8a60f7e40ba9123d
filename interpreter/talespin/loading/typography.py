"""Undoes what word processors, web pages and chats do to YAML. Every line keeps its number.

A Markdown code fence around the file is dropped. Curly quotes around a whole value become straight
ones, and no-break spaces become spaces. To keep the quotes, put straight ones around them. To keep
a no-break space, use YAML's escape for it.
"""

from __future__ import annotations

import re

_FENCE = re.compile(r"\A(\s*)```[a-z]*[ \t]*(\n.*\n)[ \t]*```\s*\Z", re.DOTALL | re.IGNORECASE)
FIXED_SPACES = re.compile("[\u00a0\u2007\u202f]")
_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)

_DOUBLE, _SINGLE = "\u201c\u201d\u201e", "\u2018\u2019\u201a"
CURLY_QUOTES = _DOUBLE + _SINGLE

# Each matches at the start of a value, where alone a quote or a bracket means anything to YAML.
_MAY_OPEN = re.compile(rf"[{CURLY_QUOTES}](?<!\w.)")
_THEN = r"(?=[ \t]*(?:$|[,\]}:#]))"
_CLOSING = {
    quote: re.compile(rf"[{family}{straight}]{_THEN}|$", re.MULTILINE)
    for family, straight in ((_DOUBLE, '"'), (_SINGLE, "'"))
    for quote in family
}
_QUOTED = r""""[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'"""
_OTHER = rf"\s+|\#.*|{_QUOTED}|[-?:](?=\s)|&\S+|[\[\]{{}},]"
_IN_BLOCK, _IN_BRACKETS = (
    re.compile(rf"{_OTHER}|.+?(?=:\s|\s\#|{end})", re.MULTILINE) for end in ("$", r"$|[,\[\]{}]")
)


def plain(text: str) -> str:
    """The text without a code fence, no-break spaces, or curly quotes around its values."""
    text = FIXED_SPACES.sub(" ", _FENCE.sub(r"\1\2", text))
    return _straightened(text) if _MAY_OPEN.search(text) else text


def _straightened(text: str) -> str:
    pieces, copied, at, depth = [], 0, 0, 0
    searched: dict[re.Pattern[str], int] = {}  # how far each kind of quote is known not to close
    while at < len(text):
        closing = _CLOSING.get(text[at])
        if closing and at >= searched.get(closing, 0) and (end := closing.search(text, at + 1)):
            if end[0]:
                pieces += [text[copied:at], "'", text[at + 1 : end.start()].replace("'", "''"), "'"]
                copied = at = end.end()
                continue
            searched[closing] = end.start()
        token = (_IN_BRACKETS if depth else _IN_BLOCK).match(text, at)
        assert token
        at, piece = token.end(), token[0]
        depth = max(0, depth + (piece in ("[", "{")) - (piece in ("]", "}")))
    return "".join([*pieces, text[copied:]])


def first_tabbed_line(text: str) -> int | None:
    found = re.search(r"^ *\t[ \t]*[^\s#]", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None


def with_tabs_as(text: str, width: int) -> str:
    return _INDENTATION.sub(lambda indent: indent[0].expandtabs(width), text)
