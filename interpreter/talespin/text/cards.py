"""Words a whole card, one line for each of its abilities and rules."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel.types import CARD, Type
from talespin.language import nodes
from talespin.language import symbols as sym
from talespin.language.cards import selectors
from talespin.text import claims, english, events, rules, steps, things
from talespin.text.context import Context, mentions
from talespin.text.english import spaced, words
from talespin.text.phrases import Phrasebook, Template, best
from talespin.text.terms import Term


def generated(symbols: sym.Symbols, phrases: Phrasebook, card: sym.Card) -> str:
    abilities = [line.node for line in card.lines if isinstance(line.node, nodes.Ability)]
    follows = {each.name: each.follows for each in symbols.abilities}
    # An ability that hands names on must be worded, and read, before the one that follows it.
    leaders = {follows[each.name.text] for each in abilities}
    ordered = sorted(
        card.lines,
        key=lambda line: (
            not isinstance(line.node, nodes.Requirement),
            not (isinstance(line.node, nodes.Ability) and line.node.name.text in leaders),
        ),
    )
    lines, handed_on = [], dict[str | None, dict[str, Term | None]]()
    for line in ordered:
        context, node = Context(symbols, phrases, line.layer), line.node
        if isinstance(node, nodes.Requirement):
            lines.append(f"Play only if {claims.claim(context, node.condition).yes}.")
        elif isinstance(node, nodes.Rule):
            lines.append(steps.sentences([steps.Step(rules.rule(context, node))]))
        else:
            name = node.name.text
            followers = [each.body for each in abilities if follows[each.name.text] == name]
            context.kept = handed_on[name] = dict.fromkeys(mentions(followers))
            for known, term in handed_on.get(follows[name], {}).items():
                _receive(context, known, term)
            lines.append(_ability(context, node, abilities[: abilities.index(node)]))
    return "\n".join(" ".join(line.split()) for line in lines)


def _receive(context: Context, name: str, term: Term | None) -> None:
    if term and term.text.startswith(("that ", "those ")):
        context.refer(name, term.type, term.text.partition(" ")[2])
    elif term:
        context.names[name] = term


def _ability(context: Context, node: nodes.Ability, earlier: Sequence[nodes.Ability]) -> str:
    name = node.name.text
    numbers = [f"{s.first}-{s.last}" if s.first < s.last else str(s.first) for s in node.spans]
    when, inner = _occasion(context, node)
    parts = {"numbers": english.series(numbers, "or"), "when": when}
    given = {gap: Term(text) for gap, text in parts.items() if text}
    templates = context.phrases.get("ability", name) or [Template(words(name))]
    template = best(templates, given)
    label = template.fill({gap: Term(text) for gap, text in parts.items()}).strip()
    label = spaced(label, *(term.text for gap, term in given.items() if not template.says(gap)))
    # Of the clauses that share a window, only the first that can be used is.
    rivals = [each for each in earlier if each.name.text == name]
    if context.symbols.abilities[name].timed and any(
        set(selectors(node)) & set(selectors(each)) for each in rivals
    ):
        label = spaced("otherwise,", label[:1].lower() + label[1:]).rstrip(",")
    body = steps.sentences(steps.steps(inner, node.body))
    return f"{english.capital(label)}: {body}" if label else body


def window_wordings(context: Context, name: str) -> list[Template]:
    return context.phrases.get("window", name) or [Template(f'in the "{words(name)}" window')]


def _occasion(context: Context, node: nodes.Ability) -> tuple[str, Context]:
    """When an ability applies. A window's phrase may have gaps for the game's variables."""
    if len(node.windows) != 1:
        windows = [
            events.introduce(
                context, _variables(context, each), window_wordings(context, each.text), None, ()
            )
            for each in node.windows
        ]
        when = " or ".join(each.template.claim(each.terms).yes for each in windows)
        test = f"if {claims.claim(context, node.condition).yes}" if node.condition else ""
        return ", ".join(filter(None, [when, test])), context
    window = node.windows[0]
    variables, templates = _variables(context, window), window_wordings(context, window.text)
    changed = mentions(
        [each.target for each in nodes.walk(node.body) if isinstance(each, nodes.Set)]
    )
    cards = [name for name, kind in variables.items() if kind == CARD and name not in changed]
    later = [nodes.Name(node.position, name) for name in cards if name in mentions(node.body)]
    event = events.introduce(context, variables, templates, node.condition, later)
    for name in variables:
        if name not in cards or name not in event.template.gaps:
            del event.context.names[name]
            event.context.nouns.pop(name, None)
    when, condition = event.template.claim(event.terms).yes, event.condition
    return f"{when}, if {condition.yes}" if condition else when, event.context


def _variables(context: Context, window: nodes.Name) -> dict[str, Type]:
    gaps = [gap for each in window_wordings(context, window.text) for gap in each.gaps]
    found = {gap: context.symbols.variables.get(gap) for gap in gaps}
    return {gap: things.type_of(symbol) for gap, symbol in found.items() if symbol}
