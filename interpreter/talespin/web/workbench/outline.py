"""Where each card is in a script, even a faulty one, and the edit that gives a card a picture."""

from __future__ import annotations

import re
from typing import Any

from talespin.errors import SetupError, Source
from talespin.language.syntax import keywords, nodes, parser
from talespin.web.compiling import COMPILING, SCRIPT_NAME

_STRING = r'"((?:[^"\\]|\\.)*)"'
_HEAD = re.compile(rf"(?:amend\s+)?card\s+{_STRING}")


def without_looks(script: str) -> str:
    """The script less the lines that give only a picture or flavour, which no rating rests on."""
    return re.sub(rf"(?m)\n +(?:image|flavour) *= *{_STRING} *$", "", script).strip()


def outline(script: str) -> list[dict[str, Any]]:
    """Each card's `name`, the first and last lines of its `parts`, and their `source`."""
    lines = script.split("\n")
    parts: dict[str, list[list[int]]] = {}
    part = None
    for number, line in enumerate(lines, 1):
        if head := _HEAD.match(line):
            part = [number, number]
            parts.setdefault(keywords.unquoted(head[1]), []).append(part)
        elif re.match(r"[^\s#]", line):
            part = None
        elif part and re.match(r"\s+[^\s#]", line):
            part[1] = number
    return [
        {
            "name": name,
            "parts": found,
            "source": without_looks("\n".join(x for a, b in found for x in lines[a - 1 : b])),
        }
        for name, found in parts.items()
    ]


def with_picture(script: str, card: str, path: str) -> str:
    """The script with the card's `image` set to this path."""
    with COMPILING:
        declarations = parser.parse_leniently(Source(SCRIPT_NAME, script))[0].declarations
    found = (nodes.without_amend(x) for x in declarations)
    parts = [each for each in found if isinstance(each, nodes.Card) and each.name.text == card]
    if not parts:
        raise SetupError(f"there is no card `{card}` in the script; if it has errors, fix those")
    assignments = [each for part in parts for each in part.assignments]
    old = [each for each in assignments if each.name.text == "image"]
    lines, value = script.split("\n"), f'"{keywords.quoted(path)}"'
    if old and isinstance(old[-1].value, nodes.Text):
        at, new, replaced = old[-1].value.position, value, _STRING
    elif assignments and not old:
        at, replaced = assignments[0].name.position, ""
        margin = lines[at.line - 1][: at.column - 1]
        new = f"image = {value}" + (f"\n{margin}" if margin.isspace() else ", ")
    else:
        return f'{script.rstrip()}\n\namend card "{keywords.quoted(card)}": image = {value}\n'
    before, after = lines[at.line - 1][: at.column - 1], lines[at.line - 1][at.column - 1 :]
    lines[at.line - 1] = before + re.sub(replaced, lambda _: new, after, count=1)
    return "\n".join(lines)
