"""Warns of rules and delayed effects that wait until the game is over, when nothing runs."""

from __future__ import annotations

from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report

_OVER = "since nothing runs once the game is over"
_DEEPEST = 3  # calls within calls


def warn(game: TypedGame, report: Report) -> None:
    for rule in game.every(typed.Rule):
        action = rule.symbol
        if rule.timing == "after" and isinstance(action, sym.Action) and _never_ends(game, action):
            advice = f"write `before {_target_to_suggest(rule, action)}`"
            if getattr(rule.syntax, "native", None):
                hook = f"before_{_target_to_suggest(rule, action)}".replace(" ", "_")
                advice = f"to hear of the result, name it `on_game_end`; to act first, `{hook}`"
            message = f"this can never apply, {_OVER}; {advice}"
            report.warning("no-effect", rule.position, message)
    for effect in game.every(typed.Lasting):
        match effect:
            case typed.Lasting(_, typed.Span(_, span), [typed.Rule(timing="delayed")]) if (
                span is None or (_never_ends(game, span) and not _is_replaced(game, span))
            ):
                advice = "write `until end of game:`, with `before end_game:` under it"
                report.warning("no-effect", effect.position, f"this never runs, {_OVER}; {advice}")


def _target_to_suggest(rule: typed.Rule, action: sym.Action) -> str:
    return "end_game" if action.key == "take_turns" else str(rule.syntax.target)


def _is_replaced(game: TypedGame, action: sym.Action) -> bool:
    return f"instead of {action.key}" in game.hooks


def _never_ends(game: TypedGame, action: sym.Action) -> bool:
    """Whether the game is always over before the action's body is."""
    checked = game.actions[action]
    return _ends_the_game(game, checked, len(checked.versions), {action})


def _ends_the_game(
    game: TypedGame, action: typed.Action, versions: int, within: set[sym.Action]
) -> bool:
    for statement in action.versions[versions - 1].statements:
        verbs = {getattr(each, "verb", "") for each in trees.walk([statement])}
        match statement:
            case _ if "return" in verbs:
                return False
            case typed.VerbCall(_, "kernel", [typed.Word(_, _, "end_game"), *_]):
                return True
            case typed.VerbCall(_, "proceed") if _ends_the_game(game, action, versions - 1, within):
                return True
            case typed.While(_, typed.Constant(data=True)) if "break" not in verbs:
                return True
            case typed.ActionCall(_, called) if _always_runs(game, statement, within):
                inner = game.actions[called]
                if _ends_the_game(game, inner, len(inner.versions), within | {called}):
                    return True
    return False


def _always_runs(game: TypedGame, call: typed.ActionCall, within: set[sym.Action]) -> bool:
    """Whether a call is sure to run the action's body. `win` is skipped only for `none`."""
    called = call.symbol
    if called in within or len(within) > _DEEPEST or _is_replaced(game, called):
        return False
    if called.key == "win" and isinstance(winner := call.arguments[0], typed.Name):
        return winner.symbol.name in ("who", "you")
    return not game.actions[called].skip
