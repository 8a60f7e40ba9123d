"""Words a whole card, one line for each of its abilities and rules."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel.types import CARD, Type
from talespin.language.check import symbols as sym
from talespin.language.check.cards import selectors
from talespin.language.syntax import nodes
from talespin.text import conditions, english, events, expressions, rules, statements
from talespin.text.context import Context, Effort, TooLong, mentions
from talespin.text.english import spaced, words
from talespin.text.phrases import Phrasebook, Template, best
from talespin.text.terms import Term

_CHARACTERS_A_CARD = 200_000
_CHARACTERS_A_PART = 5_000  # a statement, or a name that is read


def generated(symbols: sym.Symbols, phrases: Phrasebook, card: sym.Card) -> str:
    """The work allowed grows in line with the script, and is far more than any real card needs."""
    written = [line.node for line in card.lines]
    statements = nodes.statements_in(
        [each for node in written for each in getattr(node, "body", ())]
    )
    parts = len(written) + sum(1 for _ in statements) + mentions(written).total()
    effort = Effort(_CHARACTERS_A_CARD + _CHARACTERS_A_PART * parts)
    try:
        return _worded(symbols, phrases, card, effort)
    except (TooLong, RecursionError):
        return "Too intricate to put into words: see its script, or give it a `text`."


def _worded(symbols: sym.Symbols, phrases: Phrasebook, card: sym.Card, effort: Effort) -> str:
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
        context, node = Context(symbols, phrases, line.layer, effort), line.node
        if isinstance(node, nodes.Requirement):
            lines.append(f"Play only if {conditions.claim(context, node.condition).yes}.")
        elif isinstance(node, nodes.Rule):
            lines.append(statements.sentences([statements.Step(rules.rule(context, node))]))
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
    body = statements.sentences(statements.steps(inner, node.body))
    return f"{english.capital(label)}: {body}" if label else body


def _window_wordings(context: Context, name: str) -> list[Template]:
    return context.phrases.get("window", name) or [Template(f'in the "{words(name)}" window')]


def while_open(context: Context, window: str) -> str:
    wordings = _window_wordings(context, window)
    event = events.introduce(context, _variables(context, window), wordings, None, ())
    return event.template.claim(event.terms).yes


def _occasion(context: Context, node: nodes.Ability) -> tuple[str, Context]:
    """When an ability applies. A window's phrase may have gaps for the game's variables."""
    if len(node.windows) != 1:
        when = " or ".join(while_open(context, each.text) for each in node.windows)
        test = f"if {conditions.claim(context, node.condition).yes}" if node.condition else ""
        return ", ".join(filter(None, [when, test])), context
    window = node.windows[0].text
    variables, templates = _variables(context, window), _window_wordings(context, window)
    changed = mentions(
        [each.target for each in nodes.statements_in(node.body) if isinstance(each, nodes.Set)]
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


def _variables(context: Context, window: str) -> dict[str, Type]:
    gaps = [gap for each in _window_wordings(context, window) for gap in each.gaps]
    found = {gap: context.symbols.variables.get(gap) for gap in gaps}
    return {gap: expressions.type_of(symbol) for gap, symbol in found.items() if symbol}
