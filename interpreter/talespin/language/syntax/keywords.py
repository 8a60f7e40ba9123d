"""The grammar's words, for the messages and the editor that must know them without a parse."""

from __future__ import annotations

import re

# Each word that starts a line: how it is written, and what it is for.
DECLARATIONS = {
    "card": ('card "NAME" is KIND:', "A card: its fields, then its abilities and rules."),
    "amend": ("amend DEFINITION", "Change a card, or anything else that is already defined."),
    "remove": ("remove rule NAME", "Take out an action, phase, rule or check, or a card's line."),
    "keyword": ("keyword NAME, ...", "Declare words that cards can carry and look for."),
    "counter": ("counter NAME", "Declare a number kept on each card, until it changes zone."),
    "ruleset": ("ruleset NAME extends BASE", "Make this file a game, or a variant of one."),
    "option": (
        "option NAME = VALUE",
        "A setting that players can change, or a new default for one.",
    ),
    "action": ("action NAME(PARAMETERS):", "Something that happens. Its name becomes a verb."),
    "value": ("value NAME(PARAMETERS): FORMULA", "Something computed, which rules can `modify`."),
    "phase": ("phase NAME:", "A part of every turn."),
    "rule": ("rule NAME:", "Rules under a name, by which a variant can amend or remove them."),
    "check": ("check NAME:", "A test of the whole card set, run at load."),
    "zone": ("zone NAME [of each seat]: TRAITS", "A place where cards can be."),
    "variable": ("variable NAME [of each seat]: TYPE", "Something stored, which `set` changes."),
    "field": ("field NAME: TYPE", "Something that can be printed on a card."),
    "enum": ("enum NAME: WORD, ...", "A type whose values are these words."),
    "kind": ("kind NAME: TRAITS", "A kind of card, with the fields and abilities it may have."),
    "ability": ("ability NAME: TRAITS", "A heading under which cards say what they do."),
    "window": ("window NAME", "A moment at which seats may respond."),
    "seat": ("seat NAME: automatic", "A seat beyond the players' own."),
    "meter": ('meter NAME "LABEL": AMOUNT [of LIMIT]', "A number that every board shows."),
    "face": ("face KIND: SETTINGS", "How the cards of a kind look, in print and on screen."),
    "back": ("back: SETTINGS", "How the back of every card looks."),
    "shape": ('shape NAME: "SVG PATH"', "An outline for a face's emblem, icons or badges."),
    "board": ("board:", "How the table is drawn: `show`, `panel`, `choice`, `hide` and `amend`."),
    "tip": ('tip NAME [when LABELS] [if CONDITION]: "TEXT"', "Advice beside a question."),
    "only": ("only in RULESET:", "What is below holds in that ruleset and those that extend it."),
    "except": ("except in RULESET:", "What is below holds in every other ruleset."),
    "phrase": ('phrase action NAME: "TEXT"', "How generated rules text words something."),
    "before": ("before ACTION [if CONDITION]:", "Do something just ahead of an action."),
    "after": ("after ACTION [if CONDITION]:", "Do something once an action is done."),
    "instead": (
        "instead of ACTION [if CONDITION]:",
        "Replace an action. `proceed` does it anyway.",
    ),
    "modify": ("modify VALUE [if CONDITION]: FORMULA", "Change a value; `value` is it so far."),
    "forbid": ("forbid LABEL [if CONDITION]", "Take a choice away."),
    "offer": ("offer in ACTION [if CONDITION]:", "Add choices to an action's first `ask`."),
}
STATEMENTS = {
    "let": ("let NAME = VALUE", "Give a name to a value, or to the result of an action."),
    "set": ("set VARIABLE = VALUE", "Change a variable, a counter, or a name made by `let`."),
    "if": ("if CONDITION:", "Do something only if the condition holds."),
    "else": ("else:", "What happens if the `if`, `ask` or `may` above comes to nothing."),
    "for": ("for NAME in LIST:", "Do something for each item, in order."),
    "repeat": ("repeat NUMBER:", "Do something several times."),
    "while": (
        "while CONDITION:  or  while in ZONE:",
        "Do something for as long as the condition holds. On a card, say where rules work.",
    ),
    "may": ("may:", "Let `you` say yes or no, if it could be done in full."),
    "ask": (
        "ask SEAT:  or  ask each NAME in SEATS:",
        "Have a seat, or several at once, pick one of the choices below: `LABEL [x in LIST]: ...`."
        " For several things, say how many: `LABEL up to 3 xs in LIST: ...`.",
    ),
    "once": ("once a turn:", "Do something only the first time in each turn, or other span."),
    "until": (
        "until end of turn:  or  until CARD leaves play:",
        "Put the rules below in force for a time.",
    ),
    "at": ("at end of turn:  or  at the moment CARD leaves play:", "Do something later."),
    "quietly": ("quietly CALL", "Do something without its automatic line in the log."),
}
DESCRIBED = {
    **DECLARATIONS,
    **STATEMENTS,
    "requires": ("requires CONDITION", "What must hold for the card to be played."),
    "each": ("ask each NAME in SEATS:", "All choose unseen, and then their choices run in order."),
    "where": ("LIST where CONDITION", "The items `it` for which the condition holds."),
}
RULES = ("before", "after", "instead", "modify", "forbid", "offer")  # of the declarations
_JOINERS = ("and", "or", "not", "in", "is", "of", "where", "when", "then", "extends", "within")
KEYWORDS = (*sorted(DECLARATIONS), *sorted(STATEMENTS), *_JOINERS, "requires", "end")

_PLAIN_TEXT = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*'
_CURLY_TEXT = r'[“”„][^“”"\n]*'
_TEXT_OR_COMMENT = re.compile(rf'{_PLAIN_TEXT}"|{_CURLY_TEXT}[“”"]|#.*')
# Looking for the end of each open quote in turn takes time in the square of a line's length.
_OPEN_TEXT_OR_COMMENT = re.compile(rf'{_PLAIN_TEXT}"?|{_CURLY_TEXT}[“”"]?|#.*')
_LONG_LINE = 1_000
_ESCAPES = {'"': '"', "\\": "\\", "n": "\n"}


def quoted(text: str) -> str:
    """The text with the escapes that it needs between double quotes."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")


def unquoted(written: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), written)


def masked(line: str) -> str:
    """The line without its comment, and with `_` for each character inside quotes."""
    return (
        (_TEXT_OR_COMMENT if len(line) < _LONG_LINE else _OPEN_TEXT_OR_COMMENT)
        .sub(_blanked, line)
        .rstrip()
    )


def _blanked(found: re.Match[str]) -> str:
    return "" if found[0][0] == "#" else f'"{"_" * (len(found[0]) - 2)}"'[: len(found[0])]
