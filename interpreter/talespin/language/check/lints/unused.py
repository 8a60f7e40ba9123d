"""Warns of what can never take effect, which shows only once the whole game has been read."""

from __future__ import annotations

from collections import Counter

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.declarations import cards
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax import nodes


def warn(game: TypedGame, report: Report) -> None:
    """Most warnings need a game with no errors, since an error may hide a use."""
    used = {verb: abilities_used(game, verb) for verb in ("run", "commit")}
    for card in game.symbols.cards.values():
        _abilities(game.symbols, card, used, report)
    # Python can call any action and read any option, unseen from here.
    if not (report.errors or any(rule.node.native for rule in game.symbols.rules)):
        _windows(game, report)
        _actions(game, report)
        _definitions(game.symbols, report)
    _early_reads(game, report)
    for layer in game.symbols.layers:
        match [each for script in layer.scripts for each in script.declarations]:
            case [nodes.Header(position, _, nodes.Text(_, base), [])]:
                message = f"this ruleset changes nothing, so it plays exactly as `{base}` does"
                report.warning("no-effect", position, message)


def abilities_used(game: TypedGame, verb: str) -> set[str]:
    """The abilities that some `run`, or some `commit`, names."""
    return {
        call.arguments[0].syntax.text for call in game.every(typed.VerbCall) if call.verb == verb
    }


def _abilities(
    symbols: sym.Symbols, card: sym.Card, used: dict[str, set[str]], report: Report
) -> None:
    own = [line.node for line in card.lines if isinstance(line.node, nodes.Ability)]
    names = {ability.name.text for ability in own}
    unconditional: Counter[tuple[str, int | str]] = Counter()
    for node in own:
        name, message = node.name.text, ""
        followers = [
            each for each in card.kind.abilities if symbols.abilities[each].follows == name
        ]
        slots = [(name, selector) for selector in cards.selectors(node)]
        if followers and names.isdisjoint(followers) and not card.refused:
            first = min(followers, key=symbols.abilities.names().index)
            message = f"this `{name}` is never used, because the card has no `{first}`"
        elif name not in used["run"] and not report.errors:
            message = f"nothing in this game runs a card's `{name}`"
        elif name in used["commit"] and all(unconditional[slot] for slot in slots):
            message = (
                f"a card uses only one `{name}`, and the one above comes first whenever it can be "
                "done; join them, or let the player choose with `ask`"
            )
        if message:
            report.warning("no-effect", node.position, message)
        unconditional.update(() if node.condition else slots)


def _windows(game: TypedGame, report: Report) -> None:
    opened = [x.arguments[0] for x in game.every(typed.ActionCall) if x.symbol.key == "window"]
    names = {each.data for each in opened if isinstance(each, typed.Constant)}
    if not all(isinstance(each, typed.Constant) for each in opened):
        return
    awaited = [rule.syntax.target.name for rule in game.every(typed.Rule) if rule.window]
    awaited += [x for each in game.every(typed.Ability) if each.symbol for x in each.syntax.windows]
    for name in (each for each in awaited if each.text not in names):
        message = f"nothing opens the window `{name.text}`, so this never applies"
        report.warning("no-effect", name.position, f"{message}; open it with `window {name.text}`")


def _actions_done(game: TypedGame) -> set[sym.Action]:
    """The actions that something calls, leaving out calls from actions that are unused.

    The kernel starts `set_up` and `take_turns` itself, and `turn` runs the phases.
    """
    symbols, calls = game.symbols, [*game.every(typed.ActionCall)]
    done = {call.symbol for call in calls}
    started = {*symbols.phases, symbols.actions["set_up"], symbols.actions["take_turns"]}
    unused = game.actions.keys() - done - started
    while unused:
        inside = set(trees.walk(game.actions[each] for each in unused))
        calls = [call for call in calls if call not in inside]
        before, done = done, {call.symbol for call in calls}
        unused = (before - done - started) & game.actions.keys()
    return done | started


def _actions(game: TypedGame, report: Report) -> None:
    symbols, done = game.symbols, _actions_done(game)
    named = [(rule.symbol, rule.syntax.target) for rule in game.every(typed.Rule) if rule.symbol]
    for action, target in (*named, *((x.symbol, x.syntax) for x in game.every(typed.Span))):
        if isinstance(action, sym.Action) and action not in done:
            # A ruleset may provide for an action of its own that only some card sets use.
            layer = symbols.layer_at(target.position)
            # So may the kernel's features, which are in the first layer.
            is_own = symbols.layers[layer].role == "ruleset" and action.layer == layer == 1
            if layer > 0 and not is_own:
                message = (
                    f"no card or rule in this game does `{action.name}`, so this never applies"
                )
                report.warning("no-effect", target.name.position, message)
    for call in () if symbols.actions["create"] in done else game.every(typed.Call):
        if (
            call.symbol is builtins.MEMBERS[CARD]["owner"]
            and symbols.role_at(call.position) != "ruleset"
        ):
            message = "only a card made by `create` has an `owner`, so this is always `none`"
            at = call.syntax.name.position
            report.warning("misleading", at, f"{message}; did you mean `controller`?")


def _early_reads(game: TypedGame, report: Report) -> None:
    """Warn of a rule after `act` that reads the `x` of a `set x = act`, which is not yet set."""
    for store in game.every(typed.Set):
        match store.result and store.result.value, store.target:
            case typed.ActionCall(_, action), typed.Call(_, _, sym.Variable() as variable):
                rules = game.hooks.get(f"after {action.key}", []) * (variable.spec.per != "card")
                message = (
                    f"`{variable.name}` is set only once `{action.name}` and its rules are done"
                )
                for node in trees.walk(rules, lambda each: not isinstance(each, typed.Lasting)):
                    if isinstance(node, typed.Call) and node.symbol is variable:
                        at = getattr(node.syntax, "name", node.syntax).position
                        advice = "write `result` for what it gave"
                        report.warning("misleading", at, f"{message}; {advice}")


def _definitions(symbols: sym.Symbols, report: Report) -> None:
    """Warn of unused definitions, which are often misspelt attempts to change an earlier one."""
    used = {id(meaning) for meaning in symbols.meanings.values()}
    for category, table in (
        ("option", symbols.options),
        ("value", symbols.values),
        ("action", symbols.actions),
    ):
        for symbol in table:
            if symbol.layer < 2 or id(symbol) in used or getattr(symbol, "shown", False):
                continue
            # `talespin rate` reads these.
            if symbol.name.removeprefix("built_in_").startswith("rating_"):
                continue
            is_in_cards = symbols.layers[symbol.layer].role == "cards"
            hint = ""
            if table[symbol.name] is symbol and (category == "option" or not is_in_cards):
                earlier = (each.name for each in table if each.layer < symbol.layer)
                hint = report.warning_hint(symbol.name, earlier)
            is_pythons = hasattr(symbol.position.source, "plugin")  # an observer may read it
            if category == "option" and (hint or not is_pythons):
                message = f"this makes a new option `{symbol.name}`, which nothing reads{hint}"
                report.warning("no-effect", symbol.position, message)
            elif hint:
                hint = hint.replace("`", f"`amend {category} ", 1)
                message = f"this makes a new {category} `{symbol.name}`, which nothing uses{hint}"
                report.warning("no-effect", symbol.position, message)
