"""Spoils a file a word or a line at a time, so that much of it still makes sense."""

import re
from itertools import pairwise

from talespin.language.check import builtins
from talespin.language.check.bodies import verbs
from talespin.language.syntax import keywords

TOKEN = re.compile(r'"[^"\n]*"|\w+|[=!<>+-]=|\.\.|\S')
PHRASE = re.compile(r"\w+(?:\.\w+)+|\w+\([^()\n]*\)|\[[^][\n]*\]|\{[^{}\n]*\}|\b\d+\b")
AWKWARD = [
    "0",
    "-1",
    "1" + "0" * 15,
    "9" * 40,
    "\u0663",
    "\u00b2",
    '""',
    '"{',
    "\t",
    "\x1b",
    "__x__",
]
STRAYS = {
    ".tale": [
        *'()[]:,"=.\\#',
        *("none", "[]", "[none]", "this", "it", "you", "true", "p3", "box", "1..0", '"{it}"'),
        *("Card", "Text", "Zone", "[Seat]", "Window", "Phase", "list", "unknown", "cause", "who"),
    ],
    ".yaml": [*"[]{}:,\"'#-?|>&*!%~", "[]", "{}", "[[]]", "*goal", "*start", "<<", "!!set", "---"],
    ".csv": [*',;"\n#=', "'", "-", "1e9", "1.5", "name", "kind", "script", "true", "\r"],
}
BUILT_IN = [
    *(*builtins.FUNCTIONS, *verbs.VERBS, *builtins.NAMES, *keywords.KEYWORDS),
    *(member for members in builtins.MEMBERS.values() for member in members),
]


def spoilt(text, chance, edits, suffix=".tale"):
    lines = [line for line in text.split("\n") if line.strip() and not line.strip().startswith("#")]
    text = "\n".join(lines)
    tokens, phrases = TOKEN.findall(text), PHRASE.findall(text)
    strays = STRAYS[suffix] + AWKWARD
    for _ in range(edits):
        n, how = chance.randrange(len(lines)), chance.random()
        found = list(PHRASE.finditer(lines[n])) if how > 0.75 else []
        found = found or list(TOKEN.finditer(lines[n]))
        if how < 0.2 or not found:
            lines[n : n + 1] = _rearranged(lines[n], chance.choice(lines), chance) or [""]
            continue
        old = chance.choice(found)
        if how < 0.25:
            new = ""
        elif how < 0.42:
            new = chance.choice(strays)
        elif how < 0.5:
            new = chance.choice(BUILT_IN)
        elif how < 0.65:
            before = TOKEN.findall(lines[n][: old.start()])[-1:]  # a word that fits the same place
            new = chance.choice([b for a, b in pairwise(tokens) if [a] == before] or tokens)
        elif how < 0.75:
            new = chance.choice(
                [x for x in tokens if x[0].isalpha() == old[0][0].isalpha()] or tokens
            )
        else:
            new = _wrapped(old[0], chance.choice([*phrases, *strays]), chance)
        lines[n] = lines[n][: old.start()] + new + lines[n][old.end() :]
    return "\n".join(lines)


def _rearranged(line, other, chance):
    margin = line[: len(line) - len(line.lstrip())]
    moved = margin + other.strip()
    return chance.choice(
        [
            [],
            [line, other],
            [line, moved],
            [moved],
            [" " + line],
            [line[2:]],
            ["amend " + line.strip()],
        ]
    )


def _wrapped(old, other, chance):
    function, sign = chance.choice([*builtins.FUNCTIONS]), chance.choice(["+", "-", "==", "in"])
    forms = [f"{function}({old})", f"{function}({old}, {other})", f"({old} {sign} {other})"]
    return chance.choice([other, other, f"[{old}]", f"{old}.{chance.choice(BUILT_IN)}", *forms])
