"""Words a rule: `before`, `instead of`, `after`, `modify`, `forbid` or `offer`."""

from __future__ import annotations

import re

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, Type
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.text import calls, choices, conditions, english, events, expressions, statements
from talespin.text.context import Context, conjuncts, is_named, mentions
from talespin.text.english import spaced, words
from talespin.text.phrases import Template, best
from talespin.text.terms import Claim, Term

CHOICE = {"who": SEAT, "card": CARD, "seat": SEAT, "number": NUMBER}


def rule(context: Context, node: nodes.Rule) -> tuple[str, ...]:
    """The rule, as clauses that can each stand as a sentence."""
    if node.timing == "modify":
        return _modifier(context, node)
    if node.timing == "forbid":
        return (_prohibition(context, node),)
    return _offer(context, node) if node.timing == "offer in" else _trigger(context, node)


def event_parameters(action: sym.Action) -> dict[str, Type]:
    found = {"cause": CARD, **{each.name: each.type for each in action.parameters}}
    return found | ({"result": action.result} if action.result else {})


def _clauses(context: Context, action: sym.Action) -> list[Template]:
    """An action as something that happens: its `phrase event`, or else its order, stated."""
    if found := context.phrases.get("event", action.name, of=action):
        return found
    stated = []
    for order in calls.wordings(context, action):
        verbs = re.sub(
            r"^([^\W\d]+)",
            lambda verb: english.third_person(verb[1]),
            order.text.partition(", then ")[0],
        )
        stated.append(order if order.text.startswith("{") else Template(f"{{who}} {verbs}"))
    return stated


def _event(context: Context, node: nodes.Rule, later: object) -> tuple[events.Event, bool]:
    """The event, and whether it is a stretch of time rather than a clause."""
    name, qualifier = node.target.name.text, node.target.qualifier
    symbols, condition = context.symbols, node.condition
    is_window = is_named(qualifier, "window")
    table = symbols.phases if is_named(qualifier, "phase") else symbols.actions
    action = table.get("window" if is_window else name, context.layer)
    assert action
    is_span = bool(qualifier or context.phrases.get("span", name, of=action))
    if is_window:
        templates = [Template(f'the "{words(name)}" window')]
    elif is_span:
        templates = [Template(f"{{who's}} {statements.span(context, node.target)}")]
    else:
        templates = _clauses(context, action)
    parameters = event_parameters(action)
    if node.timing != "after":
        parameters.pop("result", None)
    is_over = node.timing == "after"
    event = events.introduce(context, parameters, templates, condition, later, is_over=is_over)
    is_unsaid = "result" in parameters and "result" not in event.terms
    if is_unsaid and (phrase := context.phrases.get("result", name, of=action)):
        kind, text = parameters["result"], phrase[0].text
        result = Term(text, kind, plural=kind.element is not None)
        event.context.names["result"] = Claim.of(text).term if kind == FLAG else result
    if (
        is_span
        and event.terms.get("who", Term("")).text == "a player"
        and "who" not in event.context.nouns
    ):
        event.terms["who"] = Term("each player", SEAT)
    return event, is_span


def _governed(context: Context, node: nodes.Rule, opening: str, body: str) -> str:
    limit = f"{statements.once(context, node.once)}, " if node.once else ""
    return f"{limit}{opening}, {body}"


def _window_edge(context: Context, node: nodes.Rule) -> str:
    """Where a rule is about a window that has a plain phrase, when it applies."""
    phrases = context.phrases.get("window", node.target.name.text)
    if not is_named(node.target.qualifier, "window") or not phrases or phrases[0].gaps:
        return ""
    edge = "before anyone responds" if node.timing == "before" else "once everyone has passed"
    return f"{phrases[0].text} ({edge})"


def _trigger(context: Context, node: nodes.Rule) -> tuple[str, ...]:
    event, is_span = _event(context, node, node.body)
    condition, template = event.condition, event.template
    body = statements.steps(event.context.child(), node.body)
    if node.timing != "instead of":
        if occasion := _window_edge(context, node):
            opening = occasion
        elif is_span:
            edge = "start" if node.timing == "before" else "end"
            opening = f"at the {edge} of {template.fill(event.terms)}"
        else:
            opening = f"{node.timing} {template.claim(event.terms).yes}"
        opening += f", if {condition.yes}" if condition else ""
        if len(body) == 1 and not (condition and body[0].clauses[0].startswith("if ")):
            first, *rest = body[0].clauses
            return _governed(context, node, opening, first), *rest
        return (_governed(context, node, opening, statements.inline(body)),)
    if is_span:
        opening = f"if {template.fill(event.terms)} would begin"
    elif parts := template.subject(event.terms):
        opening = spaced(
            "if", parts[0] + parts[1].text, "would", parts[2], parts[1].reflected(parts[3])
        )
    else:
        opening = f"if it would happen that {template.fill(event.terms)}"
    if condition:
        opening += f" while {f'({condition.yes})' if condition.joint == 'or' else condition.yes}"
    text = statements.inline(body)
    if text == "do nothing":
        text = "that does not happen"
    else:
        text = f"{text} instead" if len(body) == 1 and body[0].deed else f"instead {text}"
    return (_governed(context, node, opening, text),)


def _offer(context: Context, node: nodes.Rule) -> tuple[str, ...]:
    # The seat that chooses is always named again, after the event.
    event, is_span = _event(context, node, [node.arms, nodes.Name(node.position, "who")])
    seat, condition = event.context.names["who"], event.condition
    if is_span:
        opening = f"during {event.template.fill(event.terms)}"
    else:
        opening = f"when {event.template.claim(event.terms).yes}"
    opening += f", if {condition.yes}" if condition else ""
    options = ", or ".join(choices.alternatives(event.context, seat, node.arms))
    offer = f"{seat.text} may {'' if is_span else 'instead '}{options}"
    return (_governed(context, node, opening, offer),)


def _choice_wordings(context: Context, label: str) -> list[Template]:
    plain = f'choose "{words(label)}"'
    gaps = ["", " for {card}", " for {seat}", " for {number}"]
    return context.phrases.get("choice", label) or [Template(plain + gap) for gap in gaps]


def choice(context: Context, label: str, item: Term) -> str:
    """Making a choice, as an order."""
    given = [name for name, kind in CHOICE.items() if kind == item.type and name != "who"]
    template = best(_choice_wordings(context, label), given)
    terms = {"card": Term("a card"), "seat": Term("a player"), "number": Term("a number")}
    text = template.fill(terms | dict.fromkeys(given, item))
    return text if not item.text or any(map(template.says, given)) else f"{text} for {item.text}"


def _prohibition(context: Context, node: nodes.Rule) -> str:
    wordings = _choice_wordings(context, node.target.name.text)
    templates = [Template(f"{{who}} cannot {each.text}") for each in wordings]
    event = events.introduce(context, CHOICE, templates, node.condition, (), in_general=True)
    condition = event.condition
    return spaced(
        event.template.claim(event.terms).yes, f"while {condition.yes}" if condition else ""
    )


def _modifier(context: Context, node: nodes.Rule) -> tuple[str, ...]:
    value = context.symbols.values.get(node.target.name.text, context.layer)
    assert value
    assert node.formula
    kind, formula = value.result or UNKNOWN, node.formula
    parameters = expressions.parameters_of(value)
    change = _change(formula.result) if kind == NUMBER else None
    templates = []
    if change:
        sort = "increase" if change[0] == "+" else "reduce"
        templates = context.phrases.get(sort, value.name, of=value)
        templates = templates or context.phrases.get("modify", value.name, of=value)
    later = [formula.lets, change[1] if change else formula.result]
    usual = Claim.of("that is usually so").term if kind == FLAG else Term("its usual value", kind)
    wordings, in_general = (
        templates or expressions.wordings(context, value),
        kind == FLAG or bool(templates),
    )
    event = events.introduce(
        context.child(value=usual), parameters, wordings, node.condition, later, in_general
    )
    inner, template = event.context, event.template
    condition = event.condition
    lets = [
        step
        for index, let in enumerate(formula.lets, 1)
        for step in statements.let(inner, let, [*formula.lets[index:], formula.result])
    ]
    if change:
        sign, amount = change[0], expressions.term(inner, change[1])
        size, each = amount.per or (amount.text, "")
        if templates and (amount.counts or each) and not size.startswith("-"):
            sizes = {"change": Term(sign + size), "value": Term(size, NUMBER, counts=True)}
            text = template.claim(event.terms | sizes).yes
        else:
            plain = expressions.worded(inner, value, _every(event, value), event.narrowed)
            text = f"{plain.text} is {'increased' if sign == '+' else 'reduced'} by {size}"
        text = spaced(text, each and f"for {each}")
    elif kind == FLAG:
        text = _flag_change(inner, template.claim(event.terms), formula.result)
    else:
        text = (
            f"{template.fill(event.terms)} is {expressions.term(inner, formula.result, kind).text}"
        )
    text = f"while {condition.yes}, {text}" if condition else text
    return (f"{text} ({statements.inline(lets)})" if lets else text,)


def _every(event: events.Event, value: sym.Value) -> dict[str, Term]:
    """A term for each of a value's parameters, though the event's phrase may lack some."""
    return {each.name: event.context.names[each.name] for each in value.parameters} | event.terms


def _change(node: nodes.Expression) -> tuple[str, nodes.Expression] | None:
    """The sign and the amount, where a formula only adds to `value` or takes from it."""
    if not (isinstance(node, nodes.Binary) and node.operator in "+-"):
        return None
    if is_named(node.left, "value") and "value" not in mentions(node.right):
        return node.operator, node.right
    return None


def _flag_change(context: Context, claim: Claim, result: nodes.Expression) -> str:
    if is_named(result, "true", "false"):
        return claim.negated(is_named(result, "false")).yes
    for joint in ("and", "or"):
        first, *rest = conjuncts(result, joint)
        if rest and is_named(first, "value"):
            test = conditions.joined([conditions.claim(context, each) for each in rest], joint)
            return (
                f"{claim.no} unless {test.yes}" if joint == "and" else f"{claim.yes} if {test.yes}"
            )
    return f"{claim.yes} if and only if {conditions.claim(context, result).yes}"
