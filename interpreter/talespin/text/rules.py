"""Words a rule: `before`, `instead of`, `after`, `modify`, `forbid` or `offer`."""

from __future__ import annotations

import re
from collections import Counter

from talespin.kernel.types import FLAG, NUMBER, SEAT
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies.rules import CHOICE
from talespin.language.check.typed import is_read_of, operands
from talespin.text import calls, choices, conditions, english, events, expressions, statements
from talespin.text.context import Context
from talespin.text.english import spaced, words
from talespin.text.patterns import Referent, arguments_of, reads
from talespin.text.phrases import Template, best
from talespin.text.terms import Claim, Term


def rule(context: Context, node: typed.Rule) -> tuple[str, ...]:
    """The rule, as clauses that can each stand as a sentence."""
    context = context.inside(node)
    if isinstance(node.symbol, sym.Value):
        return _modifier(context, node, node.symbol)
    if isinstance(node.symbol, str):
        return (_prohibition(context, node, node.symbol),)
    return _offer(context, node) if node.timing == "offer in" else _trigger(context, node)


def _clauses(context: Context, action: sym.Action) -> list[Template]:
    """An action as an event: its `phrase event`, or else its instruction with a subject."""
    if found := context.phrases.get("event", action):
        return found
    stated = []
    for order in calls.templates_for(context, action):
        verbs = re.sub(
            r"^([^\W\d]+)",
            lambda verb: english.third_person(verb[1]),
            order.text.partition(", then ")[0],
        )
        stated.append(order if order.text.startswith("{") else Template(f"{{who}} {verbs}"))
    return stated


def _event(
    context: Context, node: typed.Rule, later: Counter[Referent]
) -> tuple[events.Event, bool]:
    """The event, and whether it is a stretch of time rather than a clause."""
    action, is_over = node.symbol, node.timing == "after"
    assert isinstance(action, sym.Action)
    is_span = bool(node.window or action.is_phase or context.phrases.get("span", action))
    if node.window:
        templates = [Template(f'the "{words(node.window)}" window')]
    elif is_span:
        templates = [Template(f"{{who's}} {statements.span(context, action)}")]
    else:
        templates = _clauses(context, action)
    inputs = {each.name: each for each in node.event}
    if node.timing == "offer in":
        inputs["who"] = node.event[0]  # the seat that is asked, and not the action's
    event = events.describe(
        context, inputs.values(), templates, node.condition, later, is_over=is_over
    )
    phrase = context.phrases.word("result", action)
    if phrase and is_over and action.result and "result" not in event.terms:
        event.context.bind(node.event[-1], Term.of(phrase, action.result))
    is_anyone = event.terms.get("who", Term("")).text == "a player"
    if is_span and is_anyone and inputs["who"] not in event.context.nouns:
        event.terms["who"] = Term("each player", SEAT)
    return event, is_span


def _with_opening(context: Context, node: typed.Rule, opening: str, body: str) -> str:
    limit = f"{statements.once(context, node.once)}, " if node.once else ""
    return f"{limit}{opening}, {body}"


def _window_edge(context: Context, node: typed.Rule) -> str:
    """When a rule about a window applies, if the window's phrase has no gaps."""
    phrases = node.window and context.phrases.get("window", context.symbols.windows[node.window])
    if not phrases or phrases[0].gaps:
        return ""
    edge = "before anyone responds" if node.timing == "before" else "once everyone has passed"
    return f"{phrases[0].text} ({edge})"


def _trigger(context: Context, node: typed.Rule) -> tuple[str, ...]:
    event, is_span = _event(context, node, reads(*node.body))
    condition = event.condition
    body = statements.steps(event.context.child(), node.body)
    if node.timing != "instead of":
        if when := _window_edge(context, node):
            opening = when
        elif is_span:
            edge = "start" if node.timing == "before" else "end"
            opening = f"at the {edge} of {event.text}"
        else:
            opening = f"{node.timing} {event.claim.yes}"
        opening += f", if {condition.yes}" if condition else ""
        first, *rest = statements.clauses(body) or [""]
        if len(body) == 1 and not (condition and first.startswith("if ")):
            return _with_opening(context, node, opening, first), *rest
        return (_with_opening(context, node, opening, statements.inline(body)),)
    if is_span:
        opening = f"if {event.text} would begin"
    elif parts := event.template.subject(event.terms):
        start, subject, verb, ending = parts
        opening = spaced("if", start + subject.text, "would", verb, subject.with_pronouns(ending))
    else:
        opening = _seat_would(context, event.text) or f"if it would happen that {event.text}"
    if condition:
        opening += f" while {f'({condition.yes})' if condition.joint == 'or' else condition.yes}"
    text = statements.inline(body)
    if text == "do nothing":
        text = "that does not happen"
    else:
        is_simple = len(body) == 1 and isinstance(body[0], calls.Instruction)
        text = f"{text} instead" if is_simple else f"instead {text}"
    return (_with_opening(context, node, opening, text),)


def _offer(context: Context, node: typed.Rule) -> tuple[str, ...]:
    # The seat that chooses is always named again, after the event.
    event, is_span = _event(context, node, reads(*node.arms) + Counter(node.event[:1]))
    seat, condition = event.context.terms[node.event[0]], event.condition
    opening = f"during {event.text}" if is_span else f"when {event.claim.yes}"
    opening += f", if {condition.yes}" if condition else ""
    options = ", or ".join(choices.alternatives(event.context, seat, node.arms))
    adds = is_span or (node.in_zones and getattr(node.symbol, "key", "") == "respond")
    offer = f"{seat.text} may {'' if adds else 'instead '}{options}"
    return (_with_opening(context, node, opening, offer),)


def _choice_templates(context: Context, label: str) -> list[Template]:
    plain = f'choose "{words(label)}"'
    gaps = ["", " for {card}", " for {seat}", " for {number}"]
    return context.phrases.get("choice", label) or [Template(plain + gap) for gap in gaps]


def choice(context: Context, label: str, item: Term) -> str:
    """Making a choice, as an instruction."""
    given = [name for name, kind in CHOICE.items() if kind == item.type and name != "who"]
    template = best(_choice_templates(context, label), given)
    terms = {"card": Term("a card"), "seat": Term("a player"), "number": Term("a number")}
    text = template.fill(terms | dict.fromkeys(given, item))
    return text if not item.text or any(map(template.says, given)) else f"{text} for {item.text}"


def _prohibition(context: Context, node: typed.Rule, label: str) -> str:
    wordings = _choice_templates(context, label)
    templates = [Template(f"{{who}} cannot {each.text}") for each in wordings]
    event = events.describe(
        context, node.event, templates, node.condition, Counter(), in_general=True
    )
    return spaced(event.claim.yes, f"while {event.condition.yes}" if event.condition else "")


def _modifier(context: Context, node: typed.Rule, value: sym.Value) -> tuple[str, ...]:
    assert node.formula
    assert node.formula.result
    (usual, *parameters), result = node.event, node.formula.result
    kind, change, templates = usual.type, _change(result, usual), []
    if change:
        sort = "increase" if change[0] == "+" else "reduce"
        templates = context.phrases.get(sort, value) or context.phrases.get("modify", value)
    elif isinstance(result, typed.ListOf) and not result.items:
        templates = context.phrases.get("empty", value)
    context.bind(usual, Term.of("that is usually so" if kind == FLAG else "its usual value", kind))
    wordings, later = templates or expressions.templates_for(context, value), reads(node.formula)
    in_general = kind == FLAG or bool(templates)
    event = events.describe(context, parameters, wordings, node.condition, later, in_general)
    inner, condition = event.context, event.condition
    lets = [
        step
        for index, let in enumerate(node.formula.lets, 1)
        for step in statements.let(inner, let, [*node.formula.lets[index:], result])
    ]
    if change:
        sign, amount = change[0], expressions.term(inner, change[1])
        size, each = amount.per or (amount.text, "")
        if kind.element:
            if templates:
                text = event.template.claim(event.terms | {"change": amount, "value": amount}).yes
            else:
                verb = "also include" if sign == "+" else "do not include"
                text = f"{event.text} {verb} {amount.text}"
        elif templates and (amount.counts or each) and not size.startswith("-"):
            sizes = {"change": Term(sign + size), "value": Term(size, NUMBER, counts=True)}
            text = event.template.claim(event.terms | sizes).yes
        else:
            terms = {each.name: inner.terms[each] for each in parameters} | event.terms
            plain = expressions.symbol_term(inner, value, terms, event.narrowed)
            text = f"{plain.text} is {'increased' if sign == '+' else 'reduced'} by {size}"
        text = spaced(text, each and f"for {each}")
    elif templates:
        text = event.claim.yes
    elif kind == FLAG:
        text = _flag_change(inner, event.claim, result, usual)
    elif limit := _limit(result, usual):
        text = f"{event.text} is {limit[0]} {expressions.term(inner, limit[1]).text}"
    else:
        text = f"{event.text} is {expressions.term(inner, result).text}"
    text = f"while {condition.yes}, {text}" if condition else text
    return (f"{text} ({statements.inline(lets)})" if lets else text,)


def _change(node: typed.Expression, usual: sym.Local) -> tuple[str, typed.Expression] | None:
    """The sign and the amount, where a formula only adds to `value` or takes from it."""
    for sign, on_lists in (("+", builtins.JOIN), ("-", builtins.WITHOUT)):
        sides = arguments_of(
            node, builtins.ON_NUMBERS[sign], *[on_lists] * bool(usual.type.element)
        )
        if sides and is_read_of(sides[0], usual) and usual not in reads(sides[1]):
            return sign, sides[1]
    return None


def _limit(node: typed.Expression, usual: sym.Local) -> tuple[str, typed.Expression] | None:
    """`at most` or `at least` and the bound, where a formula only caps `value` or raises it."""
    for name, wording in (("min", "at most"), ("max", "at least")):
        sides = arguments_of(node, builtins.FUNCTIONS[name])
        bounds = [each for each in sides if not is_read_of(each, usual)]
        if len(sides) == 2 and len(bounds) == 1 and usual not in reads(*bounds):
            return wording, bounds[0]
    return None


def _flag_change(context: Context, claim: Claim, result: typed.Expression, usual: sym.Local) -> str:
    if isinstance(result, typed.Constant):
        return claim.yes if result.data else claim.no
    for joint, opening in ((builtins.AND, f"{claim.no} unless"), (builtins.OR, f"{claim.yes} if")):
        first, *rest = operands(result, joint)
        if rest and is_read_of(first, usual):
            test = conditions.joined([conditions.claim(context, each) for each in rest], joint.name)
            return f"{opening} {test.yes}"
    return f"{claim.yes} if and only if {conditions.claim(context, result).yes}"


def _seat_would(context: Context, clause: str) -> str | None:
    """`if the dealer would draw`, for a clause that starts with what a seat is called."""
    for name in context.symbols.seats:
        seat = expressions.seat(context, name).text
        verb, _, rest = clause.removeprefix(f"{seat} ").partition(" ")
        if clause.startswith(f"{seat} ") and (plain := english.plain_form(verb)):
            return spaced("if", seat, "would", plain, rest)
    return None
