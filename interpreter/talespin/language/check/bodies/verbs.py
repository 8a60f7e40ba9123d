"""Checks the built-in verbs: statements that look like calls but need the compiler's help.

This is where the language gains statements, since a script's own action of the same name wins.
Each function's docstring is the verb's documentation, and it returns the checked arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from talespin.kernel.types import CARD, NONE, SEAT, UNKNOWN
from talespin.language.check import typed
from talespin.language.check.bodies import functions, messages
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

Given = dict[str | None, nodes.Expression]  # by preposition; the first argument is under None
Arguments = Sequence[typed.Expression | typed.Message] | None  # None after a fault
Check = Callable[[Scope, nodes.Call, Given], Arguments]


class Verb(NamedTuple):
    name: typed.Verb
    usage: str
    required: tuple[str | None, ...]  # prepositions
    optional: tuple[str | None, ...]
    check: Check
    doc: str


VERBS: dict[str, Verb] = {}


def _verb(
    name: typed.Verb,
    usage: str = "",
    required: tuple[str | None, ...] = (),
    optional: tuple[str | None, ...] = (),
) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        whole = f"{name} {usage}".strip()
        VERBS[name] = Verb(name, whole, required, optional, check, check.__doc__ or "")
        return check

    return register


@_verb("nothing")
def _nothing(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Do nothing."""
    return []


@_verb("break")
def _break(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Leave the loop."""
    if not scope.loops:
        message = f"`{node.verb.text}` is outside any loop; `return` leaves early"
        scope.error("misplaced", node, message)
    elif scope.in_ask_each:
        message = (
            f"`{node.verb.text}` cannot leave an `ask each` or a `choose`, which run several arms; "
            "use `if` to skip the rest of an arm, or `set` a name here and test it after the `ask`"
        )
        scope.error("misplaced", node, message)
    return []


@_verb("continue")
def _continue(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Go on to the loop's next round."""
    return _break(scope, node, given)


@_verb("return", "[RESULT]", optional=(None,))
def _return(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Leave the ability or action early, with its result if it has one."""
    if None not in given:
        return []
    if scope.context.result is None:
        advice = "only an action declared with `-> Type` has one"
        return [scope.error("misplaced", given[None], f"there is no result to give here: {advice}")]
    return [scope.expect(given[None], scope.context.result, "the result")]


@_verb("proceed")
def _proceed(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """In `instead of` or `amend`, do what would have been done."""
    if scope.context.can_proceed:
        return []
    scope.error("misplaced", node, "`proceed` belongs in an `instead of` or an `amend`")
    return None


@_verb("say", '"TEXT" [to SEAT]', (None,), ("to",))
def _say(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Add a line to the log. Each seat reads only the cards that it knows."""
    if not (message := _message(scope, node, given[None])):
        return None
    return [message, scope.expect(given["to"], SEAT, "who is told")] if "to" in given else [message]


@_verb("fail", '"TEXT" [at CARD]', (None,), ("at",))
def _fail(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Stop with an error. In a `check`, it is reported at the card."""
    if not (message := _message(scope, node, given[None])):
        return None
    if "at" not in given:
        return [message, typed.Default(node, CARD, typed.Constant(node, NONE, 0))]
    return [message, scope.expect(given["at"], CARD, "what is at fault")]


@_verb("warn", '"TEXT" [at CARD]', (None,), ("at",))
def _warn(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """In a `check`, give a warning at the card, and go on. Shipped cards are never warned of."""
    if not scope.context.in_check:
        scope.error("misplaced", node, "`warn` belongs in a `check`; `say` writes to the log")
    return _fail(scope, node, given)


def _message(scope: Scope, call: nodes.Call, text: nodes.Expression) -> typed.Message | None:
    if isinstance(text, nodes.Text):
        return messages.check(scope, text)
    message = f'`{call.verb.text}` takes text in "quotes", with names in {{braces}}'
    scope.error("arguments", text, message)
    return None


@_verb("random", "LIST", (None,))
def _random(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Pick one item by chance, or `none`: `let card = random rival.hand`."""
    return [scope.listed(given[None], "what `random` picks from")]


_OF_A_CARD = "ABILITY of CARD [with NUMBER or WINDOW] [for SEAT]"


@_verb("run", f"{_OF_A_CARD} [as CARD]", (None, "of"), ("with", "for", "as"))
def _run(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Carry out a card's ability, wherever the card is. With `as`, `this` is the other card."""
    ability = functions.ability(scope, given[None])
    card = scope.expect(given["of"], CARD, "what has the ability")
    seat = scope.expect(given["for"], SEAT, "who uses it") if "for" in given else scope.you(node)
    copier = [scope.expect(given["as"], CARD, "what copies the ability")] if "as" in given else []
    if ability is None:
        return None
    selector = functions.selector(scope, ability, given.get("with"), node)
    return [ability, card, seat, selector, *copier]


@_verb("commit", _OF_A_CARD, (None, "of"), ("with", "for"))
def _commit(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    """Settle now which clause a later `run` uses, so that its `if` is not asked again."""
    return _run(scope, node, given)


@_verb("kernel", "PRIMITIVE", (None,))
def _kernel(scope: Scope, node: nodes.Call, given: Given) -> Arguments:
    primitive = given[None]
    if scope.symbols.layers[scope.layer].role != "kernel" or not isinstance(primitive, nodes.Apply):
        scope.report.missing(node.verb, "there is no action `kernel`")
        return None
    name = typed.Word(primitive, UNKNOWN, primitive.function.text)
    return [name, *map(scope.check, primitive.arguments)]
