"""Words a block of statements.

A block that stands alone is a sentence for each step. One inside another statement is a single
sentence, with brackets wherever a condition would otherwise seem to reach too far.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, assert_never

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, ZONE
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.typed import is_read_of
from talespin.text import (
    accumulators,
    calls,
    choices,
    conditions,
    english,
    expressions,
    filters,
    rules,
)
from talespin.text.calls import Instruction
from talespin.text.context import Context, Doubt
from talespin.text.english import words
from talespin.text.patterns import is_narration, owner_of, reads, subject_of
from talespin.text.terms import Claim, Group, Term, group_of

Call = typed.ActionCall | typed.VerbCall
Line = Call | typed.Set
# One statement in words: an instruction, or else clauses that govern the rest of their sentence.
Step = Instruction | tuple[str, ...]


def clauses(steps: Sequence[Step]) -> list[str]:
    return [
        text for step in steps for text in ([step.text] if isinstance(step, Instruction) else step)
    ]


def sentences(steps: Sequence[Step]) -> str:
    if len(steps) == 2 and all(
        isinstance(step, Instruction) and step.doer.is_you for step in steps
    ):
        text = inline(steps)
        if len(text) < 70 and text.count(", then ") == 1:
            return f"{english.capital(text)}."
    return " ".join(f"{english.capital(clause)}." for clause in clauses(steps) or ["do nothing"])


def inline(steps: Sequence[Step], closed: bool = False) -> str:
    """`closed` says that the sentence goes on, with something that is no part of these steps."""
    texts, follows_another = [], False
    for index, step in enumerate(steps, 1):
        if isinstance(step, Instruction):
            texts.append(step.with_subject if follows_another else step.text)
        else:
            text = "; ".join(step)
            texts.append(f"({text})" if closed or index < len(steps) else text)
        follows_another = isinstance(step, Instruction) and not step.doer.is_you
    return ", then ".join(texts).replace(", then if ", " and then, if ") or "do nothing"


def nested(context: Context, block: typed.Block) -> str:
    return inline(steps(context.child(), block))


def without_narration(block: typed.Block) -> list[typed.Statement]:
    return [statement for statement in block if not is_narration(statement)]


def steps(context: Context, block: typed.Block) -> list[Step]:
    """Word each statement, and add the locals that the block makes to the context."""
    found: list[Step] = []
    statements = without_narration(block)
    worded = 0
    for index, statement in enumerate(statements, 1):
        if index <= worded:
            continue
        if shown := _named_and_shown(context, statement, statements[index:]):
            found, worded = [*found, shown], index + 1
        else:
            found += _statement(context, statement, statements[index:])
    return found


def _named_and_shown(context: Context, node: typed.Statement, later: typed.Block) -> Step | None:
    """A `let` of some cards and the `look` or `reveal` after it, as one instruction."""
    match node, later:
        case typed.Let(_, local, value), [typed.ActionCall(_, action, [cards, *_]) as show, *_] if (
            action.key in ("look", "reveal")
            and is_read_of(cards, local)
            and reads(show)[local] == 1
            and isinstance(value, typed.Expression)
        ):
            term = expressions.term(context, value)
            instruction = calls.instruction(context.child({local: term}), show)
            context.refer(local, local.type, group_of(term).many if local.type.element else "")
            return instruction
    return None


def _statement(context: Context, node: typed.Statement, later: typed.Block) -> list[Step]:
    match node:
        case typed.ActionCall() | typed.VerbCall():
            return [calls.instruction(context, node)]
        case typed.Let():
            return let(context, node, later)
        case typed.Set(result=typed.Let(value=typed.ActionCall() | typed.VerbCall() as call)):
            return [calls.instruction(context, call), calls.assignment(context, node)]
        case typed.Set():
            return [] if node in context.unsaid else [calls.assignment(context, node)]
        case typed.If():
            return [_branches(context, node)]
        case typed.For():
            return [_loop(context, node)]
        case typed.Repeat(times=times, body=body):
            count = expressions.term(context, times)
            often = f"once for {count.per[1]}" if count.per and count.per[0] == "1" else ""
            often = often or {"1": "once", "2": "twice"}.get(count.text, "")
            often = often or count.amount_of("time", "times")
            return [(f"do this {often}: {nested(context, body)}",)]
        case typed.While(condition=condition, body=body):
            is_endless = isinstance(condition, typed.Constant) and condition.data
            until = "" if is_endless else conditions.claim(context, condition).yes
            opening = f"as long as {until}, repeat this" if until else "repeat this"
            return [(f"{opening}: {nested(context, body)}",)]
        case typed.May():
            return [choices.may(context, node)]
        case typed.Ask():
            return choices.ask(context, node)
        case typed.Limited():
            return [(f"{once(context, node.span)}, {nested(context, node.body)}",)]
        case typed.Lasting(rules=[typed.Rule(timing="delayed") as rule]):
            when = _moment(context, node.moment, "the start of ")
            word = "when" if rule.awaits_departure else "at"
            return [(f"{word} {when}, {nested(context.inside(rule), rule.body)}",)]
        case typed.Lasting():
            opening = f"until {_moment(context, node.moment)}"
            texts = ["; ".join(rules.rule(context, each)) for each in node.rules]
            if not any(re.search("[,;]| (?:while|if|unless) ", text) for text in texts):
                texts = [english.series(texts, "and")]
            return [(f"{opening}, {text}",) for text in texts]
    assert_never(node)


def span(context: Context, action: sym.Action | None) -> str:
    """An action or a phase as a stretch of time or, with neither, the game."""
    if action and action.is_phase:
        return context.phrases.word("phase", action) or f"{words(action.name)} phase"
    return (context.phrases.word("span", action) or words(action.name)) if action else "game"


def once(context: Context, node: typed.Span) -> str:
    return f"once per {span(context, node.symbol)}"


def _moment(
    context: Context, node: typed.Span | typed.NextTurn | typed.Departure, start: str = ""
) -> str:
    if isinstance(node, typed.Departure):
        return f"{expressions.term(context, node.card).text} leaves play"
    if isinstance(node, typed.Span):
        return f"the end of the {span(context, node.symbol)}"
    turn = expressions.term(context, node.seat).owning("next turn")
    return ("the end of " if node.at_end else start) + turn


def _branches(context: Context, node: typed.If) -> tuple[str, ...]:
    found: list[str] = []
    rest: list[typed.Statement] = [node]
    while len(rest) == 1 and isinstance(branch := rest[0], typed.If):
        rest, body = without_narration(branch.otherwise), steps(context.child(), branch.body)
        test = conditions.claim(context, branch.condition).yes
        if rest and not body and not found:
            opposite = conditions.claim(context, branch.condition).no
            return (f"if {opposite}, {nested(context, rest)}",)
        then = inline(body, closed=bool(rest) or len(clauses(body)) > len(body))
        found.append(f"{'otherwise, ' if found else ''}if {test}, {then}")
    return (*found, f"otherwise, {nested(context, rest)}") if rest else tuple(found)


def sole_use(local: sym.Local, block: typed.Block) -> Line | None:
    """The block's one line, if it reads the local once, and plainly."""
    match without_narration(block):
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


def places_a_card(context: Context, loop: typed.For) -> bool:
    """Whether the loop moves each item into a zone whose order matters."""
    line = sole_use(loop.symbol, loop.body)
    if not (isinstance(line, typed.ActionCall) and is_move(context, line, loop.symbol)):
        return False
    zone = subject_of(line.arguments[1])
    return isinstance(zone, sym.Zone) and zone.spec.ordered and zone.spec.visibility == "hidden"


def in_place(
    context: Context,
    line: Line,
    local: sym.Local,
    group: Group,
    article: Literal["a", "each"] = "a",
) -> Instruction | None:
    """The line with a description in place of a local, unless that would be unclear."""
    if line in context.unsaid:
        return None
    shown = group.as_source if is_move(context, line, local) else group
    text = shown.each if article == "each" else shown.a
    inner = context.child({local: Term(text, plural=group.takes_several)})
    instruction = (
        calls.assignment(inner, line)
        if isinstance(line, typed.Set)
        else calls.instruction(inner, line)
    )
    runs_on = (group.filters or group.parts) and not instruction.text.endswith(text)
    return instruction if instruction.text.count(text) == 1 and not runs_on else None


def _loop(context: Context, node: typed.For) -> Step:
    local, inner = node.symbol, context.child()
    group = filters.items(context, node.source)
    line = group.element != NUMBER and sole_use(local, node.body)
    if line and (instruction := in_place(context, line, local, group, "each")):
        return instruction
    group = inner.name_item(local, group)
    item = inner.terms[local].text
    body = steps(inner, node.body)
    text = inline(body)
    if len(body) == 1 and group.element == SEAT and text.startswith(f"{item} "):
        return (group.each + text.removeprefix(item),)
    return (f"for {group.each}, {text}",)


def _read_at_once(local: sym.Local, later: Sequence[typed.Node]) -> bool:
    """Whether a local is read just once, before anything can have changed what it stands for."""
    if reads(*later)[local] != 1:
        return False
    match first := later[0]:
        case typed.If(condition=head) | typed.For(source=head) | typed.Repeat(times=head):
            return local in reads(head)
        case typed.Set():
            return local in reads(first) and local not in reads(first.target)
    return isinstance(first, Call | typed.Expression) and local in reads(first)


def let(context: Context, node: typed.Let, later: Sequence[typed.Node]) -> list[Step]:
    local = node.symbol
    is_read = local in context.handed_on or local in reads(*later)
    if isinstance(node.value, Call):
        if _picked_in_place(context, node, later):
            return []
        if is_read:
            return [_result(context, local, node.value, later)]
        return [calls.instruction(context, node.value)]
    if not is_read:
        return []
    if (opening := accumulators.start(context, node, later)) is not None:
        return [*map(Instruction, opening)]
    value, changes = expressions.term(context, node.value), accumulators.changes(local, later)
    if _read_at_once(local, later) and local not in context.handed_on:
        context.bind(local, value)
        return []
    if value.type == NUMBER:
        letter = context.letter(local).text
        if any(each.syntax.operator == "=" for each in changes):
            _doubt(context, node, f"change {letter} to")
        return [Instruction(f"let {letter} be {value.text}")]
    checked = Claim("that was so", "that was not so").term
    if value.type == FLAG and not (changes or checked.text in context.taken):
        context.bind(local, checked)
        return [Instruction(f"check {value.text}")]
    is_blank = value.text in ("none", "nothing")
    if value.type == FLAG or is_blank or (changes and isinstance(node.value, typed.ListOf)):
        label = Term(f'"{words(local.name)}"', value.type)
        context.bind(local, label.does("be", "true").term if value.type == FLAG else label)
        _doubt(context, node, label.text)
        if is_blank:
            return [Instruction(f"keep a note called {label.text}, blank at first")]
        return [Instruction(f"keep a note called {label.text}, which starts as {value.text}")]
    context.refer(local, value.type, group_of(value).many if value.type.element else "")
    return [Instruction(f"take note of {value.text}")]


def _doubt(context: Context, node: typed.Let, wording: str) -> None:
    reason = f"the reader would have to keep track of `{node.symbol.name}` as the script does"
    context.doubts.append(Doubt(wording, reason, node.position))


def _picked_in_place(context: Context, node: typed.Let, later: Sequence[typed.Node]) -> bool:
    """Call a random pick `a random card`, if only the next line uses it."""
    local, use = node.symbol, later[0] if later else None
    if local.type == NUMBER or local in context.handed_on or reads(*later)[local] != 1:
        return False
    match node.value:
        case typed.VerbCall(verb="random", arguments=[items]) if isinstance(use, Call):
            assert not isinstance(items, typed.Message)
            group = filters.items(context, items)
            is_plain = sole_use(local, [use]) and not (group.filters or group.parts)
            if is_plain and in_place(context, use, local, group):
                group = group.as_source if is_move(context, use, local) else group
                context.bind(local, Term(english.indefinite(f"random {group.noun(False)}")))
                return True
    return False


def _result(
    context: Context, local: sym.Local, call: Call, later: Sequence[typed.Node]
) -> Instruction:
    """A call whose result is read. It gives that a term, and says so if the term is a letter."""
    instruction, kind, phrase = calls.instruction(context, call), local.type, None
    if isinstance(call, typed.ActionCall):
        phrase = context.phrases.word("result", call.symbol)
    elif call.verb == "proceed":
        kind = UNKNOWN  # it mentions nothing that could be called `that card`
    if kind.element or (kind in (CARD, SEAT, ZONE) and (not phrase or phrase in context.taken)):
        context.refer(local, kind, Group.of(kind.element).many if kind.element else "")
        return instruction
    term = Term.of(phrase or ("the result is yes" if kind == FLAG else "the result"), kind)
    is_distant = local in context.handed_on or local in reads(*later[1:])
    if term.text in context.taken or (is_distant and not phrase):
        term = replace(context.letter(local), counts=kind == NUMBER)
        instruction = replace(
            instruction, predicate=f"{instruction.predicate} (call the result {term.text})"
        )
    context.bind(local, term)
    return instruction
