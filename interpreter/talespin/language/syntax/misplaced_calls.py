"""Explains an action that is called inside an expression, as in `first([draw 1])`.

The grammar allows a call only as a statement, or as all that follows `let x =` or `set x =`.
Elsewhere it looks like several other mistakes, so the caller says which words are actions.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from talespin.language.syntax.common_mistakes import Correction
from talespin.language.syntax.keywords import masked

IsAction = Callable[[str], bool]

_PREPOSITION = r"(?:against|among|at|because|by|for|from|into|of|on|to|when|with)\b"
_KEYWORD = r"(?:and|or|not|in|is|where|if|then|else)\b"
_BRACKETS = r"[(\[](?:[^][()]|[(\[](?:[^][()]|[(\[][^][()]*[)\]])*[)\]])*[)\]]"  # up to 3 deep
_VALUE = rf'(?!{_KEYWORD}|{_PREPOSITION})(?:\w+|"_*"|{_BRACKETS})(?:\.\.?\w+|{_BRACKETS})*'
_ARGUMENTS = re.compile(rf"(?P<first>\s+(?!\(){_VALUE})?(?:\s+{_PREPOSITION}\s+{_VALUE})*")
_ANOTHER_WORD = re.compile(rf"\s+(?!{_KEYWORD})\w")

# Each of these matches the text to the left of a call.
_RESULT = re.compile(r"\b(?:let|set)\s[^=:]*=$")
_BEFORE_A_VALUE = re.compile(
    r"(?:[-+*/%<>=(\[]|\.\.|\b(?:not|in|where|if|while|repeat|requires|ask|within))$"
    # These can also join two statements, which is another mistake.
    r"|(?:[=(\[]|\b(?:if|while|where|requires|return)\b)[^:]*(?:,|\b(?:and|or|then|else))$"
)
_FORMULA = re.compile(r"(?:^\s*(?:amend\s+)?value|\bmodify)\s+\w")
_DECLARED = re.compile(r"\s*(?:amend\s+)?(?:requires|forbid|option|field|variable)\b")
_SAY = re.compile(r"\bsay$")
_FIELD = re.compile(r"(?:^|:)\s*\w+\s*=(?!=)")


def corrections(
    line: str, opener: str, in_brackets: bool, is_action: IsAction
) -> Iterator[Correction]:
    """The line with a placeholder for each such call, if it has any. The first is reported.

    `opener` opens the line's block. With `in_brackets`, the line continues the one above.
    """
    visible, corrected, found = masked(line), line, None
    for verb in reversed(list(re.finditer(r"\b(?<![^.]\.)[^\W\d]\w*", visible))):
        start, before = verb.start(), visible[: verb.start()].rstrip()
        arguments = _ARGUMENTS.match(visible, verb.end())
        if not arguments or not arguments[0] or _RESULT.search(before):
            continue
        takes_text = _FIELD.search(before) or (_SAY.search(before) and verb[0] != "random")
        is_words = takes_text and arguments[0].replace(" ", "").isalpha()
        if is_words or _ANOTHER_WORD.match(visible, arguments.end()):
            continue  # more likely text without its quotes, as in `flavour = fly away`
        in_formula = _FORMULA.search(before) or _FORMULA.search(masked(opener))
        previous = re.split(r"\W", before)[-1]
        is_argument = previous and (re.fullmatch(_PREPOSITION, previous) or is_action(previous))
        starts_a_value = (in_formula or in_brackets) and before[-1:] in ("", ":", ",")
        if (is_argument or starts_a_value or _BEFORE_A_VALUE.search(before)) and is_action(verb[0]):
            # Prepositions that follow an argument are taken to be the outer call's.
            end = arguments.end("first") if is_argument and arguments["first"] else arguments.end()
            can_act = not (in_formula or _DECLARED.match(before) or _FIELD.search(before))
            found = start + 1, _message(verb[0], line[start:end], can_act)
            visible, corrected = (
                text[:start] + "_" * (end - start) + text[end:] for text in (visible, corrected)
            )
    if found:
        yield Correction(corrected, *found, is_guess=True)


def _message(verb: str, call: str, can_act: bool) -> str:
    example = f"`let {'card' if verb == 'random' else 'result'} = {call}`"
    if can_act:
        return f"`{verb}` needs a line of its own first: {example}"
    return f"`{verb}` cannot go here; it needs a line of its own in an ability or action: {example}"
