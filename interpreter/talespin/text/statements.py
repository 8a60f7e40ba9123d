"""Words a block of statements.

A block that stands alone is a sentence for each step. One inside another statement is a single
sentence, with brackets wherever a condition would otherwise seem to reach too far.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, ZONE
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.text import calls, choices, conditions, english, expressions, filters, rules
from talespin.text.calls import Deed
from talespin.text.context import Context
from talespin.text.english import words
from talespin.text.patterns import (
    is_narration,
    is_read_of,
    owner_of,
    reads,
)
from talespin.text.terms import Claim, Group, Term, group_of, noun_for

Line = typed.ActionCall | typed.VerbCall | typed.Set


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


def nested(context: Context, block: typed.Block, closed: bool = False) -> str:
    return inline(steps(context.child(), block), closed)


def effective(block: typed.Block) -> list[typed.Statement]:
    return [statement for statement in block if not is_narration(statement)]


def steps(context: Context, block: typed.Block) -> list[Step]:
    """The names that the block makes go into the context."""
    found: list[Step] = []
    statements = effective(block)
    for index, statement in enumerate(statements, 1):
        found += _statement(context, statement, statements[index:])
    return found


def _statement(context: Context, node: typed.Statement, later: typed.Block) -> list[Step]:
    match node:
        case typed.ActionCall() | typed.VerbCall():
            return [Step.of(calls.deed(context, node))]
        case typed.Let():
            return let(context, node, later)
        case typed.Set(result=typed.Let(value=typed.ActionCall() | typed.VerbCall() as call)):
            return [Step.of(calls.deed(context, call)), Step.of(calls.assignment(context, node))]
        case typed.Set():
            return [Step.of(calls.assignment(context, node))]
        case typed.If():
            return [Step(_branches(context, node))]
        case typed.For():
            return [_loop(context, node)]
        case typed.Repeat(times=times, body=body):
            count = expressions.term(context, times)
            often = f"once for {count.per[1]}" if count.per and count.per[0] == "1" else ""
            often = often or {"1": "once", "2": "twice"}.get(count.text, "")
            often = often or count.amount_of("time", "times")
            return [Step((f"do this {often}: {nested(context, body)}",))]
        case typed.While(condition=condition, body=body):
            is_endless = isinstance(condition, typed.Constant) and condition.data
            until = "" if is_endless else conditions.claim(context, condition).yes
            opening = f"as long as {until}, repeat this" if until else "repeat this"
            return [Step((f"{opening}: {nested(context, body)}",))]
        case typed.May():
            return [choices.may(context, node)]
        case typed.Ask():
            return choices.ask(context, node)
        case typed.Limited():
            return [Step((f"{once(context, node.span)}, {nested(context, node.body)}",))]
        case typed.Lasting(rules=[typed.Rule(timing="delayed") as rule]):
            when = _moment(context, node.moment, "the start of ")
            return [Step((f"at {when}, {nested(context.inside(rule), rule.body)}",))]
        case typed.Lasting():
            opening = f"until {_moment(context, node.moment)}"
            texts = ["; ".join(rules.rule(context, each)) for each in node.rules]
            if not any(re.search("[,;]| (?:while|if|unless) ", text) for text in texts):
                texts = [english.series(texts, "and")]
            return [Step((f"{opening}, {text}",)) for text in texts]
    assert_never(node)


def span(context: Context, action: sym.Action | None) -> str:
    """An action or a phase as a stretch of time or, with neither, the game."""
    if action and action.is_phase:
        return context.phrases.word("phase", action) or f"{words(action.name)} phase"
    return (context.phrases.word("span", action) or words(action.name)) if action else "game"


def once(context: Context, node: typed.Span) -> str:
    return f"once per {span(context, node.symbol)}"


def _moment(context: Context, node: typed.Span | typed.NextTurn, start: str = "") -> str:
    if isinstance(node, typed.Span):
        return f"the end of the {span(context, node.symbol)}"
    turn = expressions.term(context, node.seat).owning("next turn")
    return ("the end of " if node.at_end else start) + turn


def _branches(context: Context, node: typed.If) -> tuple[str, ...]:
    clauses: list[str] = []
    rest: list[typed.Statement] = [node]
    while len(rest) == 1 and isinstance(branch := rest[0], typed.If):
        rest, body = effective(branch.otherwise), steps(context.child(), branch.body)
        forks = any(len(step.clauses) > 1 for step in body)
        test, then = (
            conditions.claim(context, branch.condition).yes,
            inline(body, forks or bool(rest)),
        )
        clauses.append(f"{'otherwise, ' if clauses else ''}if {test}, {then}")
    return (*clauses, f"otherwise, {nested(context, rest)}") if rest else tuple(clauses)


def sole_use(local: sym.Local, block: typed.Block) -> Line | None:
    """The block's one line, if it reads the local once, and plainly."""
    match effective(block):
        case [typed.ActionCall() | typed.VerbCall() as line] if reads(line)[local] == 1:
            given = [each for each in line.arguments if not isinstance(each, typed.Message)]
            return line if any(is_read_of(owner_of(x) or x, local) for x in given) else None
        case [typed.Set() as line] if local not in reads(line.target):
            return line if is_read_of(line.value, local) else None
    return None


def is_move(context: Context, line: Line, local: sym.Local) -> bool:
    if isinstance(line, typed.ActionCall) and line.symbol is context.symbols.actions["move"]:
        return is_read_of(line.arguments[0], local)
    return False


def in_place(
    context: Context, line: Line, local: sym.Local, group: Group, called: Callable[[Group], str]
) -> Deed | None:
    """The line with a description in place of a local, unless that would be unclear."""
    text = called(group.taken if is_move(context, line, local) else group)
    inner = context.child({local: Term(text)})
    deed = calls.assignment(inner, line) if isinstance(line, typed.Set) else calls.deed(inner, line)
    runs_on = (group.filters or group.parts) and not deed.text.endswith(text)
    return deed if deed.text.count(text) == 1 and not runs_on else None


def short_noun(group: Group) -> str:
    return noun_for(group.element) if " " in group.one else group.one


def _loop(context: Context, node: typed.For) -> Step:
    local, inner = node.symbol, context.child()
    group = filters.items(context, node.source)
    if group.element == NUMBER:
        numbered = replace(group, one=f"{group.one} {inner.letter(local).text}")
        return Step((f"for {numbered.each}, {nested(inner, node.body)}",))
    line = sole_use(local, node.body)
    if line and (deed := in_place(context, line, local, group, lambda items: items.each)):
        return Step.of(deed)
    item = inner.refer(local, group.element, short_noun(group)).text
    body = steps(inner, node.body)
    text = inline(body)
    if len(body) == 1 and group.element == SEAT and text.startswith(f"{item} "):
        return Step((group.each + text.removeprefix(item),))
    return Step((f"for {group.each}, {text}",))


def _read_at_once(local: sym.Local, later: Sequence[typed.Node]) -> bool:
    """Whether a local is read just once, before anything can have changed what it stands for."""
    if reads(*later)[local] != 1:
        return False
    match first := later[0]:
        case typed.If(condition=head) | typed.For(source=head) | typed.Repeat(times=head):
            return local in reads(head)
        case typed.Set():
            return local in reads(first) and local not in reads(first.target)
    is_simple = isinstance(first, typed.ActionCall | typed.VerbCall | typed.Expression)
    return is_simple and local in reads(first)


def let(context: Context, node: typed.Let, later: Sequence[typed.Node]) -> list[Step]:
    local = node.symbol
    is_read = local in context.kept or local in reads(*later)
    if isinstance(node.value, typed.ActionCall | typed.VerbCall):
        if _picked_in_place(context, local, node.value, later):
            return []
        deed = calls.deed(context, node.value)
        return [Step.of(_result(context, local, node.value, later, deed) if is_read else deed)]
    if not is_read:
        return []
    value = expressions.term(context, node.value)
    if _read_at_once(local, later) and local not in context.kept:
        context.bind(local, value)
        return []
    if value.type == NUMBER:
        return [Step.of(Deed(f"let {context.letter(local).text} be {value.text}"))]
    if value.type == FLAG or isinstance(node.value, typed.ListOf) or value.text == "none":
        label = Term(f'"{words(local.name)}"', value.type)
        context.bind(local, label.does("be", "true").term if value.type == FLAG else label)
        return [Step.of(Deed(f"let {label.text} be {value.text}"))]
    if value.type.element:
        context.refer(local, value.type, group_of(value).many)
    else:
        context.refer(local, value.type)
    return [Step.of(Deed(f"take note of {value.text}"))]


def _picked_in_place(
    context: Context, local: sym.Local, call: Line, later: Sequence[typed.Node]
) -> bool:
    """Call a random pick `a random card`, if only the next line uses it."""
    if local.type == NUMBER or local in context.kept or reads(*later)[local] != 1:
        return False
    match call, later[0]:
        case typed.VerbCall(
            verb="random", arguments=[items]
        ), typed.ActionCall() | typed.VerbCall() as use:
            assert not isinstance(items, typed.Message)
            group = filters.items(context, items)
            is_plain = sole_use(local, [use]) and not (group.filters or group.parts)
            if is_plain and in_place(context, use, local, group, lambda g: g.a):
                group = group.taken if is_move(context, use, local) else group
                context.bind(local, Term(english.indefinite(f"random {group.noun(False)}")))
                return True
    return False


def _result(
    context: Context, local: sym.Local, call: Line, later: Sequence[typed.Node], deed: Deed
) -> Deed:
    """Give the result of a call a term. The deed says so, if that is a letter."""
    is_proceed = isinstance(call, typed.VerbCall) and call.verb == "proceed"
    kind = UNKNOWN if is_proceed else local.type  # `proceed` mentions nothing to call `that card`
    phrase = (
        context.phrases.get("result", call.symbol) if isinstance(call, typed.ActionCall) else []
    )
    if kind in (CARD, SEAT, ZONE) and not (phrase and phrase[0].text not in context.taken):
        context.refer(local, kind)
    elif kind.element:
        context.refer(local, kind, group_of(Term("", kind)).many)
    else:
        text = phrase[0].text if phrase else "the result is yes" if kind == FLAG else "the result"
        term = Claim.of(text).term if kind == FLAG else Term(text, kind)
        is_distant = local in context.kept or local in reads(*later[1:])
        if term.text in context.taken or (is_distant and not phrase):
            label = context.letter(local).text
            deed = replace(deed, predicate=f"{deed.predicate} (call the result {label})")
            term = context.terms[local] if kind == NUMBER else Term(label, kind)
        context.bind(local, term)
    return deed
