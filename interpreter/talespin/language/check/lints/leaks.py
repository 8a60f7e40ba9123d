"""Warns where a secret decides what a seat is offered, or is read by a value that all seats see.

A secret is the face of a card in a hidden zone, in another seat's `seen by owner` zone, or face
down. A variable that is not public is one too, if it is ever given an unseen card, or a roll, pick
or choice that the log does not tell. To a `shown` value, even a seat's own hand is a secret.

What it leaves out:
- An effect that depends on an unseen card is taken to mean what it tells the table.
- What was shown is remembered only within one ability, rule or action and the actions that it
  calls. A secret revealed earlier must be copied into a public variable; a flag is not enough.
- A seat is taken to know its own face-down cards, unless they only ever come from a hidden zone.
- A roll or a pick that is held only in a name, as after `let n = roll 6`, is not a secret.
- The shipped scripts are taken to have no leak of their own, unless `talespin check` names them.
- A value that calls itself, and is used a great deal, is taken to read every card given to it.
- A plugin's Python is not read.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import get_args

from talespin.errors import Position
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.check.taint import leak_scope, statements
from talespin.language.check.taint.domain import EVERYONE, Secret, Taint, only_secrets
from talespin.language.check.taint.expressions import OutOfSteps
from talespin.language.check.taint.results import Analysis, Leak, Use
from talespin.language.syntax import nodes

_TEST_INSIDE = "offer the choice anyway, and test it with `if` inside the choice's block"
_LOOK_FIRST = "`look at` the cards first, in an ability whose `ask` has `, optionally`"
# For each use: what the secret decides, and how to write it safely.
_WORDING: dict[Use, tuple[str, str]] = {
    "arm": ("which choices are offered", _TEST_INSIDE),
    "offer": (
        "what this `offer` adds",
        "offer a plain choice, and put the test or the search inside its block",
    ),
    "ask": (
        "whether this card or `may` is offered",
        "add `, optionally` or an `else:` to the `ask`, so that it is not tested in advance",
    ),
    "needs": (
        "whether a card or `may` that makes this call is offered",
        "test it with `skip when` in place of `needs`, or make the call inside an `if`",
    ),
    "requirement": (
        "whether this card is offered",
        "let the card be played anyway, and test it with `if` inside the ability",
    ),
    "prompt": ("the prompt", "leave it out, or show it first with `look at` or `say`"),
    "condition": (
        "whether the question under this test is asked",
        "ask anyway and test it afterwards, or show it first with `reveal`, `look at` or `say`",
    ),
}
_FOR_RULES = {
    "forbid": "test `card.faceup` first, or allow the choice and stop its action with `instead of`",
    "modify": "have it read only what every seat sees, such as a counter or a face-up card",
}
_FOR_UNSEEN_CARDS = (
    "keep it to choices of the card's own seat, or have the card show itself first, with a "
    "`before` rule that puts this one under `until`"
)


def warn(game: TypedGame, report: Report, scripts: Sequence[nodes.Script]) -> None:
    """The game must have no errors, and no leak without these scripts.

    A line gets one warning, for the first of its uses in `Use`.
    """
    flow = Flow(game)
    analysis, leaks = Analysis(flow), list[Leak]()
    try:
        if (lines := leak_scope.separable_lines(flow, scripts)) is not None:
            statements.run_lines(analysis, lines)
            if not analysis.leaks and not any(analysis.stored.values()):
                return
            analysis = Analysis(flow)  # only the whole game shows which variables hold secrets
        statements.run(analysis)
        leaks += _shown_values(analysis)
    except (OutOfSteps, RecursionError):
        message = "the search for secrets that are given away reached its limit here, and stopped"
        report.warning("limit", analysis.reached_line, message)
    secret, warned = _secret_variables(analysis), set[tuple[object, int]]()
    for leak in sorted(leaks + analysis.leaks, key=lambda each: get_args(Use).index(each.use)):
        at = leak.secret.blamed.position
        is_secret = isinstance(leak.secret.holder, sym.Zone) or leak.secret.source in secret
        if is_secret and at[:2] not in warned:
            warned.add(at[:2])
            if leak.value:
                report.warning("shown-value", at, _shown_message(leak.value, leak.secret, at))
            else:
                report.warning("offer-leak", at, _offer_message(leak.use, leak.secret, at))


def _shown_values(analysis: Analysis) -> Iterator[Leak]:
    game, expressions = analysis.game, analysis.expressions
    for value, versions in game.values.items():
        if value.shown or value.key == "title":
            analysis.reached_line = versions[-1].position
            arguments = [Taint(expressions.term(each)) for each in versions[0].parameters]
            for secret in expressions.value(value, arguments).secrets:
                if EVERYONE in secret.seen_by or (secret.seen_by and game.symbols.players == 1):
                    continue
                if value.shown and secret.rule and secret.read is secret.rule:
                    continue  # each seat is shown it with the rules of the cards that it knows
                # An amendment is not to blame for what the version before it reads.
                layer = game.symbols.layer_at(secret.blamed.position)
                written = [x for x in versions if game.symbols.layer_at(x.position) <= layer]
                blamed = expressions.blaming((written or versions)[-1], only_secrets((secret,)))
                yield Leak("shown", blamed.reads[0], value)


def _secret_variables(analysis: Analysis) -> set[tuple[object, bool]]:
    """Those that are given an unseen card, an untold roll or choice, or another such variable."""
    found: set[tuple[object, bool]] = set()
    while more := {
        key
        for key, secrets in analysis.stored.items()
        if key not in found
        and any(not isinstance(x.holder, sym.Variable) or x.source in found for x in secrets)
    }:
        found |= more
    return found


def _named(secret: Secret, at: Position) -> str:
    assert secret.holder
    name, spec, read = secret.holder.name, secret.holder.spec, secret.read.position
    if not secret.is_face:
        what = f"the {'hidden' if spec.visibility == 'hidden' else 'owner-only'} variable `{name}`"
    elif isinstance(secret.holder, sym.Zone) and spec.visibility == "public":
        what = f"a face-down card in `{name}`"
    else:
        what = f"an unseen card in `{name}`"
    if read[:2] == at[:2]:
        return what
    return f"{what} ({f'line {read.line}' if read.source is at.source else read})"


def _offer_message(use: Use, secret: Secret, at: Position) -> str:
    decided, advice = _WORDING[use]
    if secret.rule:
        decided, advice = "which choices are offered", _FOR_RULES[secret.rule.timing]
        if secret.read is secret.rule:
            advice = _FOR_UNSEEN_CARDS
    elif use == "arm" and secret.is_face:
        advice += f", or {_LOOK_FIRST}"
    return f"{decided} depends on {_named(secret, at)}, which gives that secret away; {advice}"


def _shown_message(value: sym.Value, secret: Secret, at: Position) -> str:
    what = f"every seat sees `{value.name}`, and it reads {_named(secret, at)}"
    result = "which gives that secret away"
    advice = "copy the secret into a public variable when it is revealed, and read that"
    if secret.is_face:
        result = "which a view leaves blank, so a seat that has not seen it is shown a wrong result"
        advice = "read only face-up cards, as with `where it.faceup`"
        if isinstance(secret.blamed, typed.ActionCall):
            advice = "put the card face down in a zone of its own, or `amend` that value"
    can_unmark = value.shown and isinstance(secret.blamed, typed.Formula)
    return f"{what}, {result}; {'take out `shown`, or ' * can_unmark}{advice}"
