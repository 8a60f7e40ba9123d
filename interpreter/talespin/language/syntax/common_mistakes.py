"""The slips that authors often make, each with its correction and what to say about it.

A pattern only proposes. `recovery` believes a slip when the corrected line parses, so patterns
can be loose. They are tried on one line, with its comment gone and the inside of its text blanked.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from talespin.errors import did_you_mean
from talespin.language.syntax.keywords import DECLARATIONS, KEYWORDS, masked

_MOST_MATCHES = 12

Wording = str | Callable[[re.Match[str]], str]


class Correction(NamedTuple):
    line: str
    column: int
    message: str
    is_guess: bool  # the line now parses, but may not say what was meant


class _Slip(NamedTuple):
    """In `new` and `message`, `{0}` is what matched and `{1}` its first group."""

    pattern: str
    new: Wording
    message: Wording
    is_guess: bool = False
    under: str = ""  # how the line that opens its block must start


def _keyword(match: re.Match[str]) -> str:
    """The keyword that a word is near to, else the word."""
    word = match[0]
    swapped = (each for each in KEYWORDS if sorted(each) == sorted(word))
    alike = (each for each in KEYWORDS if abs(len(each) - len(word)) < 2)
    near = did_you_mean(word, alike).partition("`")[2].removesuffix("`?")
    return next(swapped, near or word)


def _misspelt(match: re.Match[str]) -> str:
    return f"`{match[0]}` means nothing here; did you mean `{_keyword(match)}`?"


_START = r"(?:^|(?<=[\s:]))"
_WORD = r"[^\W\d]\w*"
_LINK = r"(?:and|or|then|for|by|of|to|from|with|at)\b"
_CARD = r"(?i:(amend )?card)\b"
_ASK = r".*\b(ask|offer)\b[^:]*:?$"
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_ONE_A_LINE = "write one thing to do on each line, indented under the `:`"
_SIGNS = {"&&": "and", "&": "and", "||": "or", "|": "or", "=>": ">=", "=<": "<=", "<>": "!="}
_SIGNS |= {"≥": ">=", "≤": "<=", "≠": "!=", "===": "==", "=/=": "!=", "\u00d7": "*"}
_SIGNS |= {"\u2212": "-", "\u2013": "-", "\uff1a": ":", "\uff0c": ","}
_COMPARISONS = {"more than": ">", "greater than": ">", "less than": "<", "fewer than": "<"}
_COMPARISONS |= {"at least": ">=", "at most": "<=", "equal to": "==", "equals": "=="}

_SLIPS = [
    # Capitals and other languages' habits
    _Slip(
        rf"\b(?=[a-z]*[A-Z])(?i:{'|'.join(KEYWORDS)})\b",
        lambda m: m[0].lower(),
        lambda m: f"write `{m[0].lower()}` in small letters",
    ),
    _Slip(r"\b(?:elif|elseif|elsif)\b", "else if", "write `else if`, not `{0}`"),
    _Slip(r"\botherwise\b", "else", "write `else`, not `otherwise`"),
    _Slip(r"\bunless (.+?)(?=:|$)", "if not ({1})", "write `if not ...`; there is no `unless`"),
    _Slip(
        "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))),
        lambda m: f" {_SIGNS[m[0]]} ",
        lambda m: f"write `{_SIGNS[m[0]]}`, not `{m[0]}`",
    ),
    _Slip(r"!(?=[\w(])", "not ", "write `not`, not `!`"),
    _Slip(r"(?://|--(?= )|/\*).*", "", "a comment starts with `#`"),
    _Slip(r"\s*\{$", ":", "a block opens with `:` and is indented; it has no braces"),
    _Slip(r"^\s*\}$", "", "a block ends where its indentation does; leave out the `}}`"),
    _Slip(r"^\s*end$", "", "a block ends where its indentation does; leave out `end`"),
    _Slip(r";(?= *\w+ ?=)", ",", "fields are separated by `,`, not `;`"),
    _Slip(r"([\w.]+)\+\+$", "set {1} += 1", "write `set {1} += 1`"),
    _Slip(r";$", ":", "a block opens with `:`, not `;`"),
    _Slip(r"[.;,!]$", "", "leave out the `{0}` at the end of the line"),
    _Slip(r"(?<=\s)[-*•] (?=\w)", "", "a line needs no bullet; leave out the `{0}`"),
    _Slip(r'^\s+(?=(amend )?card ")', "", "a card starts at the left edge, with no indentation"),
    # Quotes
    _Slip(r"['\u2018]([^'\u2019\"]*)['\u2019]", '"{1}"', 'text goes in double quotes: "{1}"'),
    _Slip(r"\b(\w+)['\u2019]s (\w+)", "{1}.{2}", "write `{1}.{2}`"),
    _Slip(r"\b[Yy]our (?!next\b)(\w+)", "you.{1}", "write `you.{1}`"),
    _Slip(
        r'(?<=card )"?([^":\s][^":]*?)"?(?= is \w+:?$|:$)',
        '"{1}"',
        'a card\'s name goes between two quotes: `card "{1}"`',
    ),
    _Slip(r'(?<== )([^\W\d][^"=,:]* [^"=,:]*)(?=,|$)', '"{1}"', 'text goes in quotes: "{1}"', True),
    _Slip(r'(?<=\bsay )([^"]+)$', '"{1}"', 'text goes in quotes: "{1}"', True),
    # What is easily put in the wrong place
    _Slip(
        r"\b(?:after|before|at) (?:the )?(?:(end)|start) of (?:the |your |each )?(\w+)(?=:| if\b)",
        lambda m: f"{'after' if m[1] else 'before'} {m[2]}",
        lambda m: (
            f"a rule names the action alone: write `{'after' if m[1] else 'before'} {m[2]}`, "
            "and add `if who == you` for your own"
        ),
        under=f"{_CARD}|$|rule |until ",
    ),
    _Slip(
        r"(?<=\s)(counter|keyword) \w[\w, ]*$",
        "forbid _",
        "a `{1}` is declared outside the card, with no indentation",
        True,
        under=_CARD,
    ),
    _Slip(
        rf"(?<=\s)({_WORD} in .*?):",
        "pick {0}",
        "a choice starts with a word of your own, as in `pick {1}:`",
        under=_ASK,
    ),
    _Slip(
        rf"(?<=\w )random ({_WORD}(?:\.\w+)*)",
        "first({1})",
        "`random` needs a line of its own first: `let card = random {1}`",
        True,
    ),
    _Slip(
        rf"(\buntil [^:]*: )({_WORD}) ([-+*] .*)",
        "{1}modify {2}: value {3}",
        "`until` takes rules: write `modify {2} if who == you: value {3}`",
        True,
    ),
    # A card's first line
    _Slip(r'^(?=".*" is )', "card ", "the word `card` is missing before the name"),
    _Slip(rf"^({'|'.join(DECLARATIONS)}):", "{1}", "leave out the `:` after `{1}`"),
    _Slip(r'(?<=[\w"\]]), (\w+)[\w. ]*: .*', "", "`{1}` needs a line of its own, under the card"),
    _Slip(r"(?<=\bis )(an?|the) (\w+)", "{2}", "leave out `{1}`: write `is {2}`"),
    _Slip(r'(?<=")[\s:=,(-]*([A-Z]\w*)\)?:?$', " is {1}:", "write `is {1}:` after the name"),
    _Slip(rf"{_START}(may|else) (?=\w)", "{1}: ", "a `:` is missing after `{1}`"),
    # Numbers
    _Slip(
        r"\b(\d+)\s*(?:[-\u2013\u2014\u2026]|\.{3}|to\b|through\b)\s*(\d+)",
        "{1}..{2}",
        "write a run of numbers with two dots: `{1}..{2}`",
    ),
    _Slip(r"\b(\d+)(?: or | and | ?/ ?| )(\d+)", "{1}, {2}", "separate the numbers: `{1}, {2}`"),
    _Slip(r"\b(\d+)\+(?=:)", "{1}", "write the first number and the last, as in `{1}..6`"),
    _Slip(r"\b(\d+)\.\d+", "{1}", "numbers are whole; `{0}` is not"),
    _Slip(r"(?<=\bvalue )([-+])=", "{1}", "a `modify` gives the new value: write `value {1} ...`"),
    _Slip(r"\bvalue = ", "", "leave out `value =`; a `modify` just gives the new value"),
    _Slip(r"(?<=: )\+ ?(\d+)$", "value + {1}", "say what to add it to: `value + {1}`"),
    _Slip(r"(?<=[\s=])\+(\d+)", "{1}", "leave out the `+`: write `{1}`"),
    _Slip(r"\b(\w+) (\d+) times\b", "{1} {2}", "leave out `times`: write `{1} {2}:`"),
    _Slip(
        rf"\b({_WORD}) ({'|'.join(_NUMBERS)}) cards?\b",
        lambda m: f"{m[1]} {_NUMBERS[m[2]]}",
        lambda m: f"say how many with a number alone: `{m[1]} {_NUMBERS[m[2]]}`",
    ),
    _Slip(
        rf"\b({_WORD}) (\d+) (?!{_LINK})({_WORD})(?=$| {_WORD} \S)",
        "{1} {2}",
        "leave out `{3}`: `{1} {2}` is enough",
    ),
    # Comparing and setting
    _Slip(r"(?<![-+=!<>])=(?!=)", "==", "`=` gives a value; to compare, write `==`"),
    _Slip(r"==", "=", "`==` compares; to give a value, write `=`"),
    _Slip(
        rf"\b(?:is )?({'|'.join(_COMPARISONS)})\b",
        lambda m: _COMPARISONS[m[1]],
        lambda m: f"write `{_COMPARISONS[m[1]]}`, not `{m[0]}`",
    ),
    _Slip(r"\bis not(?= [\d\"])", "!=", "`is` tests a card's kind; to compare, write `!=`"),
    _Slip(r"\bis(?= [\d\"])", "==", "`is` tests a card's kind; to compare, write `==`"),
    _Slip(r"\bis ((?:not )?in)\b", "{1}", "leave out `is`: write `{1}`"),
    _Slip(
        r"(?<=[<>=] )([\w.()]+) (?=[<>])",
        "{1} and {1} ",
        "compare two things at a time, and join the tests with `and`",
    ),
    _Slip(
        rf'\b({_WORD}): ?(?=[-\d"\[])',
        "{1} = ",
        "a field takes `=`, not `:`; write `{1} = ...`",
    ),
    _Slip(rf"{_START}set ([\w.]+) to\b", "set {1} =", "write `=`, not `to`: `set {1} = ...`"),
    _Slip(
        rf"{_START}({_WORD}(?:\.\w+)*) ?([-+]?=)(?!=)",
        "let {1} =",
        "start with `let` to make a name or `set` to change one; a card's fields line up with "
        "its abilities, not under one",
        True,
    ),
    _Slip(rf"{_START}({_WORD}(?:\.\w+)+) ?([-+]?=)(?!=)", "set {0}", "write `set {1} {2} ...`"),
    _Slip(r"\((\w+) (\w+)\)", "({1}: {2})", "a parameter is written `{1}: {2}`"),
    # The heads of rules and statements
    _Slip(r"\bfor (each|every|all) (?=\w+ in\b)", "for ", "leave out `{1}`: write `for x in ...`"),
    _Slip(
        r"\bfor (?:each|every) (\w+)(?=:)",
        "for {1} in []",
        "say what to go through: `for {1} in ...:`",
        True,
    ),
    _Slip(
        r"(?<=\s)(?=\S)(?:(?:each|every|all) (\w+?)s? .*|.* (?:each|every|all) (\w+?)s?)$",
        "nothing",
        lambda m: f"to do it for each, write `for {m[1] or m[2]} in ...:` and indent this below",
        True,
        under=f"(?!{_CARD})",
    ),
    _Slip(r"\belse (?!if\b)", "else if ", "an `else` with a condition is `else if`"),
    _Slip(
        r"(?<=\s)(\w[^:]*) if ([^:]+)$", "if {2}: {1}", "the condition goes first: `if {2}: {1}`"
    ),
    _Slip(
        r"([\w.]+) (has|contains) (?:an? )?(\w+)",
        "true",
        "write `any({1}, ...)`, or `... in {1}`; there is no `{2}` between two things",
        True,
    ),
    _Slip(
        r"\buntil (?=.*: \w)",
        "at ",
        "`until` takes rules, such as `modify`; to do something later, write `at`",
        True,
    ),
    _Slip(r"\bstart of (?:\w+ )?turn", "your next turn", "write `start of your next turn`"),
    _Slip(r"(?<=\w )(during|in|on|at)\b", "when", "write `when`, not `{1}`", under=_CARD),
    _Slip(r"(?<=\s)(on|when|if) (?=\w+ \d)", "", "leave out `{1}`", under=_CARD),
    _Slip(r"(?<=\w)\(([\d., ]+)\)(?=:)", " {1}", "the numbers need no brackets", under=_CARD),
    _Slip(
        rf"{_START}({_WORD})\((.*),.*\)$",
        "{1} {2}",
        "an action takes no brackets, and a word such as `to` or `for` in place of each `,`",
        True,
    ),
    _Slip(rf"({_WORD}): (\d+)$", "{1} {2}", "leave out the `:`: write `{1} {2}`"),
    _Slip(r"\binstead (?!of\b)", "instead of ", "write `instead of`"),
    _Slip(r"\boffer (?!in\b)", "offer in ", "write `offer in`, then the action that asks"),
    _Slip(r"\bonce (each|every)\b", "once a", "write `once a`, not `once {1}`"),
    _Slip(r"(?<=\w) (?=once (?:a|per) )", ", ", "a `,` is missing before `once`"),
    _Slip(r"\b(until|at) the (end|start)\b", "{1} {2}", "leave out `the`: write `{1} {2} of`"),
    _Slip(r"\buntil (?:the )?next turn", "until your next turn", "write `until your next turn`"),
    _Slip(
        rf"{_START}(when|whenever|on) (?=\w)",
        "after ",
        "a rule starts with `before`, `after` or `instead of`, not `{1}`",
        True,
    ),
    _Slip(r"\bwhen\b", "if", "a condition starts with `if`, not `when`"),
    _Slip(rf"{_START}[Yy]ou may:? ", "may: ", "write `may:`, then what may be done"),
    _Slip(r"(?<=\S) then:?(?= |$)", ":", "write `:`, not `then`"),
    _Slip(r"(?:,? (?:and then|and|then)|[,;]) [^\W\d]\w*(?: [^=:]*)?$", "", _ONE_A_LINE),
    _Slip(rf"(?:^|(?<=\s\s)|(?<=\t)){_WORD}", _keyword, _misspelt),
    _Slip(r"(?<=\d) (?=[^\W\d])", ": ", "a `:` is missing here", under=_CARD),
    # A line in the wrong kind of block
    _Slip(
        r"(?<=\s)(?:before|after|instead of|modify|offer in) \w+.*:",
        "until end of turn: {0}",
        "a rule lines up with the card's abilities; to start one from here, put it under "
        "`until end of turn:`",
        True,
    ),
    _Slip(
        rf"(?<=\s){_WORD} {_WORD} in .*:",
        "ask you: {0}",
        "a choice goes under `ask you:`; to go through them all, write `for ... in ...:`",
        True,
    ),
    # Something is missing
    _Slip(r"(?<!:)$", ":", "a `:` is missing at the end of this line"),
    _Slip(
        r"(\b(?:forbid|requires) .*):$", "{1}", "leave out the `:`; nothing comes under this line"
    ),
    _Slip(rf'(?<=[\w"\]]) +(?={_WORD} ?=(?!=))', ", ", "a `,` is missing between these fields"),
    _Slip(r"(?<=\w) +(?=[\w, ]*\])", ", ", "a `,` is missing between these items"),
    _Slip(
        r'(?<=\s)(\w+) (-?\w+|".*"|\[.*\])$',
        "{1} = {2}",
        "write `{1} = {2}` if this is a field; something to do goes after an ability and `:`",
        True,
        under=_CARD,
    ),
    _Slip(
        r"(?<=\s)\w.*",
        "_: {0}",
        "something to do goes after an ability's name and `:`, not straight under the card",
        True,
        under=_CARD,
    ),
    _Slip(
        r"(?<=\s)\w.*",
        "_: {0}",
        "each choice starts with a label and `:`, as in `go: {0}`",
        True,
        under=_ASK,
    ),
    _Slip(r'(?<=\w) +(?=-?\d+(?:,|$)|["\[])', " = ", "a `=` is missing here"),
    _Slip(
        rf"{_START}({_WORD}) ({_WORD}?)s? (\d+)(?: cards?)?$",
        "{2} {3}",
        "start with the verb, as in `{2} {3}`; for another seat, add `by` or `for` and the seat",
        True,
        under=f"(?!{_CARD})",
    ),
    _Slip(r'(?<=[\w")\]]) +(?=[^\W\d])', ": ", "a `:` is missing here", True),
    _Slip(r"(?<=\w) +(?=\w+(?:,|$))", " = ", "a `=` is missing here", True),
    _Slip(r"\b[^\W\d]{2,}\b", _keyword, _misspelt),
]


def corrections(line: str, under: str) -> Iterator[Correction]:
    """Each way in which one slip could have spoilt the line, the likeliest first."""
    visible = masked(line)
    for slip in (each for each in _SLIPS if re.match(each.under, masked(under).strip())):
        for match in list(re.finditer(slip.pattern, visible))[:_MOST_MATCHES]:
            new = _filled(slip.new, match, line)
            corrected = line[: match.start()] + new + line[match.end() : len(visible)]
            if masked(corrected) != visible:
                indent = len(match[0]) - len(match[0].lstrip()) if match[0].strip() else 0
                message = _filled(slip.message, match, line)
                yield Correction(corrected, match.start() + indent + 1, message, slip.is_guess)


def _filled(wording: Wording, match: re.Match[str], line: str) -> str:
    if callable(wording):
        return wording(match)
    return wording.format(*(line[slice(*match.span(n))] for n in range(match.re.groups + 1)))
