"""Words a call of an action or of a built-in verb, and a `set`, as an instruction."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import assert_never

from talespin.kernel.types import CARD, FLAG, NUMBER
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.declarations.cards import TOKEN, kernel_field
from talespin.text import accumulators, built_ins, expressions, filters
from talespin.text.context import Context
from talespin.text.english import spaced, words
from talespin.text.patterns import arguments_of, is_constant, owner_of, subject_of
from talespin.text.phrases import Template, best
from talespin.text.terms import YOU, Claim, Group, Term


@dataclass(frozen=True)
class Instruction:
    """What to do and who does it. The predicate starts with a plain verb: `draw 2 cards`."""

    predicate: str
    doer: Term = YOU

    @property
    def text(self) -> str:
        return self.predicate if self.doer.is_you else self.with_subject

    @property
    def with_subject(self) -> str:
        """With its subject, even if that is `you`."""
        doer = self.doer
        verbs = re.sub(
            r"(^|, then )([^\W\d]+)", lambda m: m[1] + doer.agreeing(m[2]), self.predicate
        )
        return f"{doer.text} {doer.with_pronouns(verbs)}"


def instruction(context: Context, node: typed.ActionCall | typed.VerbCall) -> Instruction:
    if isinstance(node, typed.ActionCall):
        return _action(context, node)
    given = [each for each in node.arguments if not isinstance(each, typed.Message)]
    match node.verb:
        case "nothing" | "say" | "warn" | "kernel":
            return Instruction("do nothing")
        case "break":
            return Instruction("stop repeating")
        case "continue":
            return Instruction("skip the rest of this repetition")
        case "proceed":
            return Instruction("let it happen as usual")
        case "fail":
            return Instruction("stop the game with an error")
        case "return":
            result = given and f", with {expressions.term(context, given[0]).text} as the result"
            return Instruction(f"stop here{result or ''}")
        case "random":
            return Instruction(f"pick {filters.items(context, given[0]).a} at random")
        case "run" | "commit":
            ability, card, doer = (expressions.term(context, each) for each in given[:3])
            text = f"{'use' if node.verb == 'run' else 'commit to'} {card.owning(ability.text)}"
            if not isinstance(given[3], typed.Default):
                text += f" for {built_ins.selector(context, given[3]).text}"
            for copier in given[4:]:
                text += f", as if {expressions.term(context, copier).text} had it"
            return Instruction(text, doer)
    assert_never(node.verb)


def templates_for(context: Context, action: sym.Action) -> list[Template]:
    """The action's phrases or, with none, its name and its required arguments."""
    if found := context.phrases.get("action", action):
        return found
    needed = [each for each in action.given if not (each.default or each.is_doer)]
    gaps = [spaced(each.preposition or "", f"{{{each.name}}}") for each in needed]
    return [Template(spaced(words(action.name), *gaps))]


def _action(context: Context, call: typed.ActionCall) -> Instruction:
    action = call.symbol
    terms, written = expressions.arguments(context, [each.name for each in action.given], call)
    templates, given = templates_for(context, action), []
    for parameter, node in zip(action.given, call.arguments, strict=True):
        if parameter.name in written and parameter.name != "narrated":
            given += [] if parameter.is_doer else [parameter]
            templates = [*_templates_for_argument(context, action, parameter, node), *templates]
    if _creates_token(context, call):
        templates = [Template("create {original} in {destination}")]
        terms["original"] = Term(Group(f"{terms['original'].text} token", "", CARD).a)
    template = best(templates, [each.name for each in given])
    unsaid = [
        spaced(each.preposition or "", terms[each.name].text)
        for each in given
        if not template.says(each.name)
    ]
    doer = terms.get("who", YOU)
    if parts := template.subject(terms):
        opening, subject, verb, rest = parts
        if not opening and (doer.is_you or "who" in template.gaps):
            return Instruction(spaced(verb, rest, *unsaid), subject)
    terms["who"] = doer if doer.is_you else replace(doer, pronoun="their")
    return Instruction(spaced(template.fill(terms), *unsaid), doer)


def _creates_token(context: Context, call: typed.ActionCall) -> bool:
    symbols = context.symbols
    original = call.arguments[0] if call.symbol is symbols.actions["create"] else None
    names = arguments_of(original, FUNCTIONS["named"])
    return any(kernel_field(symbols, symbols.cards[each.syntax.value], TOKEN) for each in names)


def _templates_for_argument(
    context: Context, action: sym.Action, parameter: sym.Parameter, node: typed.Expression
) -> list[Template]:
    """The phrases for a call with this very argument, such as `phrase action move to stack`."""
    if (subject := subject_of(node)) is None or subject in context.terms:
        return []
    templates = context.phrases.get("action", action, parameter.preposition, subject)
    implied = frozenset([] if owner_of(node) else [parameter.name])
    return [replace(each, implied=implied) for each in templates]


def assignment(context: Context, node: typed.Set) -> Instruction:
    sign, value, symbol = node.syntax.operator, node.value, subject_of(node.target)
    if sign != "=" and isinstance(value, typed.Call):
        value = value.arguments[-1]  # what is added or taken away
    if node.result:
        context = context.child({node.result.symbol: Term("the result")})
    current, result = (expressions.term(context, each) for each in (node.target, value))
    if noted := accumulators.update(context, node, result):
        return Instruction(noted)
    terms = expressions.owner_gap(context, node.target) | {"value": result}
    sort = {"=": "set", "+=": "increase", "-=": "reduce"}[sign]
    for template in [] if symbol in context.terms else context.phrases.get(sort, symbol):
        if set(template.gaps) == set(terms):
            parts = template.subject(terms)
            return (
                Instruction(spaced(*parts[2:]), parts[1])
                if parts
                else Instruction(template.fill(terms))
            )
    if expressions.is_counter(symbol):
        owner = terms["card"]
        counters = expressions.counters(context, symbol, owner)
        amount = result.amount_of(counters.one, counters.many)
        if sign != "=":
            verb, word = ("put", "on") if sign == "+=" else ("remove", "from")
            return Instruction(f"{verb} {amount} {word} {owner.text}")
        if result.text == "0":
            return Instruction(f"remove all {counters.many} from {owner.text}")
    return Instruction(_change(current, sign, result, value))


def _change(current: Term, sign: str, new: Term, written: typed.Expression) -> str:
    if current.type == FLAG and current.claim:
        if is_constant(written, FLAG):
            return f"note that {current.claim.negated(new.text == 'false').yes}"
        test = new.claim or Claim.of(f"{new.text} is true")
        if test.yes == current.claim.no:
            return f"reverse whether {current.claim.yes}"
        return f"note that {current.claim.yes} if {test.yes}, and otherwise not"
    if sign == "=":
        return f"change {current.text} to {new.text}"
    if current.type == NUMBER:
        by = new.per and f"{new.per[0]} for {new.per[1]}"
        return f"{'increase' if sign == '+=' else 'reduce'} {current.text} by {by or new.text}"
    verb, word = ("add", "to") if sign == "+=" else ("remove", "from")
    return f"{verb} {new.text} {word} {current.text}"
