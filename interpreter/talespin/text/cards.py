"""Words a whole card, one line for each of its abilities and rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from talespin.kernel.types import CARD, SEAT
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.declarations.cards import selectors
from talespin.language.syntax import nodes
from talespin.text import conditions, english, events, rules, statements, zone_rules
from talespin.text.context import Budget, Context, TooLong
from talespin.text.english import spaced, words
from talespin.text.patterns import Referent, is_narration, reads, walk_written
from talespin.text.phrases import Template, best
from talespin.text.terms import Term

Line = typed.Ability | typed.Rule

TOO_INTRICATE = "Too intricate to put into words: see its script, or give it a `text`."

_CHARACTERS_A_CARD = 200_000
_CHARACTERS_A_PART = 5_000  # a statement, a name or a call


def generated(context: Context, card: sym.Card, lines: Sequence[Line]) -> str:
    return "\n".join(text for _, text in by_line(context, card, lines))


def by_line(context: Context, card: sym.Card, lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """Each line of a card, with its text. The budget grows with the script, and is generous."""
    parts = len(lines) + sum(
        isinstance(node, typed.Statement | typed.Name | typed.Call) for node in walk_written(*lines)
    )
    budget = Budget(_CHARACTERS_A_CARD + _CHARACTERS_A_PART * parts)
    if seat := context.phrases.word("you", card.kind):
        context = replace(context, you=Term(seat, SEAT))
    try:
        texts = _lines(replace(context, budget=budget), lines)
        return [(line, labelled(line.syntax.parts, " ".join(x.split()))) for line, x in texts]
    except (TooLong, RecursionError):
        return [(lines[0], TOO_INTRICATE)]


def labelled(parts: Sequence[nodes.RulesetPart], text: str) -> str:
    """With the rulesets that it is for, as in `(In solitaire) Roll 6: ...`."""
    labels = [
        f"{'in' if part.is_only else 'except in'} "
        + english.series([name.text for name in part.rulesets], "or")
        for part in parts
    ]
    return f"({english.capital(', '.join(labels))}) {text}" if labels else text


def _lines(outer: Context, lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    abilities = {
        line: line.symbol for line in lines if isinstance(line, typed.Ability) and line.symbol
    }
    for line in lines:
        if isinstance(line, typed.Ability) and line.condition and not line.symbol:
            claim = conditions.claim(outer.inside(line), line.condition)
            yield line, f"Play only if {claim.yes}."
    # An ability that hands names on must be worded, and read, before the one that follows it.
    followed = {each.follows for each in abilities.values()}
    declared = list(outer.symbols.abilities)
    leaders: dict[typed.Node, int] = {
        line: declared.index(symbol) if line.receives else -1
        for line, symbol in abilities.items()
        if symbol.name in followed
    }
    handed_on: dict[Referent, Term | None] = {}
    for line in sorted(lines, key=lambda line: leaders.get(line, len(declared))):
        if isinstance(line, typed.Rule) and line.in_zones and not line.in_zones.syntax.is_implied:
            yield line, zone_rules.worded(outer, line, lines)
        elif isinstance(line, typed.Rule):
            if line.timing in ("before", "after") and all(map(is_narration, line.body)):
                continue
            yield line, statements.sentences([rules.rule(outer, line)])
        elif symbol := line.symbol:
            context = outer.inside(line)
            followers = [each for each in abilities if abilities[each].follows == symbol.name]
            context.handed_on = dict.fromkeys(reads(*followers).keys() & line.hands_on)
            for local in line.receives:
                _receive(context, local, handed_on.get(local) if local in reads(line) else None)
            clauses = [each for each in abilities if each.symbol is symbol]
            yield line, _ability(context, line, symbol, clauses[: clauses.index(line)])
            handed_on |= context.handed_on


def _receive(context: Context, local: sym.Local, term: Term | None) -> None:
    if term and term.text.startswith(("that ", "those ")):
        context.refer(local, local.type, term.text.partition(" ")[2])
    elif term:
        context.bind(local, term)


def _ability(
    context: Context, node: typed.Ability, symbol: sym.Ability, earlier: Sequence[typed.Ability]
) -> str:
    """`earlier` are the card's clauses of the same ability that come before this one."""
    spans = node.syntax.spans
    numbers = [f"{s.first}-{s.last}" if s.first < s.last else str(s.first) for s in spans]
    when, inner = _when(context, node)
    parts = {"numbers": english.series(numbers, "or"), "when": when}
    given = {gap: Term(text) for gap, text in parts.items() if text}
    template = best(context.phrases.get("ability", symbol) or [Template(words(symbol.name))], given)
    label = template.fill({gap: Term(text) for gap, text in parts.items()}).strip()
    label = spaced(label, *(term.text for gap, term in given.items() if not template.says(gap)))
    # Of the clauses that share a window, only the first that can be used is.
    if symbol.timed and any(
        set(selectors(node.syntax)) & set(selectors(x.syntax)) for x in earlier
    ):
        label = spaced("otherwise,", label[:1].lower() + label[1:]).rstrip(",")
    body = statements.sentences(statements.steps(inner, node.body))
    return f"{english.capital(label)}: {body}" if label else body


def _window(context: Context, window: sym.Window) -> tuple[list[sym.Variable], list[Template]]:
    """The game's variables that a window's wordings have gaps for, and those wordings."""
    templates = context.phrases.get("window", window)
    found = (context.symbols.variables.get(gap) for each in templates for gap in each.gaps)
    variables = [each for each in dict.fromkeys(found) if each and each.spec.per == "game"]
    return variables, templates or [Template(f'in the "{words(window.name)}" window')]


def while_open(context: Context, window: sym.Window) -> str:
    return events.describe(context, *_window(context, window), None, Counter()).claim.yes


def _when(context: Context, node: typed.Ability) -> tuple[str, Context]:
    """When an ability applies, and the context for its body."""
    windows = [context.symbols.windows[each.text] for each in node.syntax.windows]
    if len(windows) != 1:
        when = " or ".join(while_open(context, each) for each in windows)
        test = f"if {conditions.claim(context, node.condition).yes}" if node.condition else ""
        return ", ".join(filter(None, [when, test])), context
    variables, templates = _window(context, windows[0])
    changed = reads(*(x.target for x in walk_written(*node.body) if isinstance(x, typed.Set)))
    cards = [each for each in variables if each.spec.type == CARD and each not in changed]
    later = Counter[Referent](reads(*node.body).keys() & cards)
    event = events.describe(context, variables, templates, node.condition, later)
    for each in variables:
        if each not in cards or each.name not in event.template.gaps:
            del event.context.terms[each]
            event.context.nouns.pop(each, None)
    when, condition = event.claim.yes, event.condition
    return f"{when}, if {condition.yes}" if condition else when, event.context
