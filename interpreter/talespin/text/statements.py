"""Words a block of statements.

A block that stands alone is a sentence for each step. One inside another statement is a single
sentence, with brackets wherever a condition would otherwise seem to reach too far.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, ZONE
from talespin.language.syntax import nodes
from talespin.text import calls, choices, conditions, english, expressions, filters, rules
from talespin.text.calls import Deed
from talespin.text.context import Context, is_named, is_narration, mentions
from talespin.text.english import words
from talespin.text.terms import Claim, Group, Term, group_of, noun_for


@dataclass(frozen=True)
class Step:
    """A plain deed, or else clauses that govern whatever follows them in their sentence."""

    clauses: tuple[str, ...]
    deed: Deed | None = None

    @classmethod
    def of(cls, deed: Deed) -> Step:
        return cls((deed.text,), deed)


def sentences(steps: Sequence[Step]) -> str:
    if len(steps) == 2 and all(s.deed and s.deed.doer.is_you for s in steps):
        text = inline(steps)
        if len(text) < 70 and text.count(", then ") == 1:
            return f"{english.capital(text)}."
    clauses = [clause for step in steps for clause in step.clauses] or ["do nothing"]
    return " ".join(f"{english.capital(clause)}." for clause in clauses)


def inline(steps: Sequence[Step], closed: bool = False) -> str:
    """`closed` says that the sentence goes on, with something that is no part of these steps."""
    texts, previous = [], None
    for index, step in enumerate(steps, 1):
        text, deed = "; ".join(step.clauses), step.deed
        if deed is None and (closed or index < len(steps)):
            text = f"({text})"
        elif deed and previous and deed.doer.is_you and not previous.doer.is_you:
            text = deed.stated
        texts.append(text)
        previous = deed
    return ", then ".join(texts).replace(", then if ", " and then, if ") or "do nothing"


def nested(context: Context, block: nodes.Block, closed: bool = False) -> str:
    return inline(steps(context.child(), block), closed)


def effective(block: nodes.Block) -> list[nodes.Statement]:
    return [statement for statement in block if not is_narration(statement)]


def steps(context: Context, block: nodes.Block) -> list[Step]:
    """The names that the block makes go into the context."""
    found: list[Step] = []
    statements = effective(block)
    for index, statement in enumerate(statements, 1):
        if isinstance(statement, nodes.Let):
            found += let(context, statement, statements[index:])
        else:
            found += _statement(context, statement)
    return found


def _statement(context: Context, node: nodes.Statement) -> list[Step]:
    match node:
        case nodes.Call():
            return [Step.of(calls.deed(context, node))]
        case nodes.Set():
            call = calls.as_call(context, node.value)
            result = Term("the result", calls.result_type(context, call)) if call else None
            first = [calls.deed(context, call)] if call else []
            return [Step.of(each) for each in (*first, calls.assignment(context, node, result))]
        case nodes.If():
            return [Step(_branches(context, node))]
        case nodes.For():
            return [_loop(context, node)]
        case nodes.Repeat(_, times, body):
            count = expressions.term(context, times)
            often = f"once for {count.per[1]}" if count.per and count.per[0] == "1" else ""
            often = often or {"1": "once", "2": "twice"}.get(count.text, "")
            often = often or count.amount_of("time", "times")
            return [Step((f"do this {often}: {nested(context, body)}",))]
        case nodes.While(_, condition, body):
            until = "" if is_named(condition, "true") else conditions.claim(context, condition).yes
            opening = f"as long as {until}, repeat this" if until else "repeat this"
            return [Step((f"{opening}: {nested(context, body)}",))]
        case nodes.May():
            return [choices.may(context, node)]
        case nodes.Ask():
            return choices.ask(context, node)
        case nodes.Limited(_, span, body):
            return [Step((f"{once(context, span)}, {nested(context, body)}",))]
        case nodes.Lasting(_, until, lasting):
            opening = f"until {moment(context, until)}"
            texts = ["; ".join(rules.rule(context.child(), each)) for each in lasting]
            if not any(re.search("[,;]| (?:while|if|unless) ", text) for text in texts):
                texts = [english.series(texts, "and")]
            return [Step((f"{opening}, {text}",)) for text in texts]
    assert isinstance(node, nodes.Delayed)
    return [
        Step((f"at {moment(context, node.moment, 'the start of ')}, {nested(context, node.body)}",))
    ]


def span(context: Context, target: nodes.Target) -> str:
    name = target.name.text
    if target.qualifier:
        return context.phrases.word("phase", name) or f"{words(name)} phase"
    return context.phrases.word("span", name) or words(name)


def once(context: Context, target: nodes.Target) -> str:
    return f"once per {span(context, target)}"


def moment(context: Context, node: nodes.Moment, start: str = "") -> str:
    if node.span:
        return f"the end of the {span(context, node.span)}"
    seat = expressions.term(context, node.seat) if node.seat else context.names["you"]
    return ("the end of " if node.at_end else start) + seat.owning("next turn")


def _branches(context: Context, node: nodes.If) -> tuple[str, ...]:
    clauses: list[str] = []
    rest: list[nodes.Statement] = [node]
    while len(rest) == 1 and isinstance(branch := rest[0], nodes.If):
        rest, body = effective(branch.otherwise), steps(context.child(), branch.body)
        forks = any(len(step.clauses) > 1 for step in body)
        test, then = (
            conditions.claim(context, branch.condition).yes,
            inline(body, forks or bool(rest)),
        )
        clauses.append(f"{'otherwise, ' if clauses else ''}if {test}, {then}")
    return (*clauses, f"otherwise, {nested(context, rest)}") if rest else tuple(clauses)


def sole_use(name: str, block: nodes.Block) -> nodes.Call | nodes.Set | None:
    """The block's one line, if it reads the name once, and plainly."""
    match effective(block):
        case [nodes.Call() as line]:
            given = list(calls.arguments(line).values())
            given += [each.subject for each in given if isinstance(each, nodes.Member)]
            return (
                line
                if mentions(line)[name] == 1 and any(is_named(x, name) for x in given)
                else None
            )
        case [nodes.Set(_, target, "=", value) as change] if name not in mentions(target):
            return change if is_named(value, name) else None
    return None


def is_move(line: nodes.Statement, name: str) -> bool:
    return isinstance(line, nodes.Call) and line.verb.text == "move" and is_named(line.first, name)


def in_place(
    context: Context,
    line: nodes.Call | nodes.Set,
    name: str,
    group: Group,
    called: Callable[[Group], str],
) -> Deed | None:
    """The line with a description in place of a name, unless that would be unclear."""
    text = called(group.taken if is_move(line, name) else group)
    inner = context.child(**{name: Term(text, group.element)})
    deed = (
        calls.deed(inner, line) if isinstance(line, nodes.Call) else calls.assignment(inner, line)
    )
    runs_on = (group.filters or group.parts) and not deed.text.endswith(text)
    return deed if deed.text.count(text) == 1 and not runs_on else None


def short_noun(group: Group) -> str:
    return noun_for(group.element) if " " in group.one else group.one


def _loop(context: Context, node: nodes.For) -> Step:
    name, inner = node.variable.text, context.child()
    group = filters.items(context, node.source, name)
    if group.element == NUMBER:
        numbered = replace(group, one=f"{group.one} {inner.letter(name).text}")
        return Step((f"for {numbered.each}, {nested(inner, node.body)}",))
    line = sole_use(name, node.body)
    if line and (deed := in_place(context, line, name, group, lambda items: items.each)):
        return Step.of(deed)
    item = inner.refer(name, group.element, short_noun(group)).text
    body = steps(inner, node.body)
    text = inline(body)
    if len(body) == 1 and group.element == SEAT and text.startswith(f"{item} "):
        return Step((group.each + text.removeprefix(item),))
    return Step((f"for {group.each}, {text}",))


def _read_at_once(name: str, later: Sequence[object]) -> bool:
    """Whether a name is read just once, before anything can have changed what it stands for."""
    if mentions(later)[name] != 1:
        return False
    match later[0]:
        case nodes.If(_, condition) | nodes.For(_, _, condition) | nodes.Repeat(_, condition):
            return name in mentions(condition)
        case nodes.Set(_, _, _, value):
            return name in mentions(value)
        case first if isinstance(first, nodes.Call | nodes.Expression):
            return name in mentions(later[0])
    return False


def let(context: Context, node: nodes.Let, later: Sequence[object]) -> list[Step]:
    name = node.name.text
    is_read = name in context.kept or name in mentions(later)
    if call := calls.as_call(context, node.value):
        return _result(context, name, call, later, is_read)
    assert isinstance(node.value, nodes.Expression)
    if not is_read:
        return []
    value = expressions.term(context, node.value)
    if _read_at_once(name, later) and name not in context.kept:
        context.bind(name, value)
        return []
    if value.type == NUMBER:
        return [Step.of(Deed(f"let {context.letter(name).text} be {value.text}"))]
    if value.type == FLAG or isinstance(node.value, nodes.ListOf) or value.text == "none":
        label = Term(f'"{words(name)}"', value.type)
        context.bind(name, label.does("be", "true").term if value.type == FLAG else label)
        return [Step.of(Deed(f"let {label.text} be {value.text}"))]
    if value.type.element:
        context.refer(name, value.type, group_of(value).many)
    else:
        context.refer(name, value.type)
    return [Step.of(Deed(f"take note of {value.text}"))]


def _result(
    context: Context, name: str, call: nodes.Call, later: Sequence[object], is_read: bool
) -> list[Step]:
    verb, kind = call.verb.text, calls.result_type(context, call)
    action = calls.action_called(context, verb)
    if action is None and call.first and kind != NUMBER and mentions(later)[name] == 1:
        following = [each for each in later[:1] if isinstance(each, nodes.Statement)]
        group = filters.items(context, call.first)
        use = (
            None
            if name in context.kept or group.filters or group.parts
            else sole_use(name, following)
        )
        if (
            use
            and isinstance(use, nodes.Call)
            and in_place(context, use, name, group, lambda g: g.a)
        ):
            group = group.taken if is_move(use, name) else group
            text = english.indefinite(f"random {group.noun(False)}")
            context.bind(name, Term(text, kind))
            return []
    deed = calls.deed(context, call)
    phrase = action and context.phrases.get("result", verb, of=action)
    taken = {term.text for term in context.names.values()}
    if not is_read:
        return [Step.of(deed)]
    if kind in (CARD, SEAT, ZONE) and not (phrase and phrase[0].text not in taken):
        context.refer(name, kind)
    elif kind.element:
        context.refer(name, kind, group_of(Term("", kind)).many)
    else:
        text = phrase[0].text if phrase else "the result is yes" if kind == FLAG else "the result"
        term = Claim.of(text).term if kind == FLAG else Term(text, kind)
        is_distant = name in context.kept or name in mentions(later[1:])
        if term.text in taken or (is_distant and not phrase):
            label = context.letter(name).text
            deed = replace(deed, predicate=f"{deed.predicate} (call the result {label})")
            term = context.names[name] if kind == NUMBER else Term(label, kind)
        context.bind(name, term)
    return [Step.of(deed)]
