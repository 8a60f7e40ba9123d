"""Words what one line does: a call, or a `set`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from talespin.kernel.types import CARD, FLAG, NUMBER, UNKNOWN, Type
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.verbs import VERBS
from talespin.language.syntax import nodes
from talespin.text import expressions, filters, functions
from talespin.text.context import Context, is_named
from talespin.text.english import spaced, words
from talespin.text.phrases import Template, best
from talespin.text.terms import YOU, Claim, Term

_FIXED_VERBS = {
    "nothing": "do nothing",
    "break": "stop repeating",
    "continue": "skip the rest of this repetition",
    "proceed": "let it happen as usual",
    "fail": "stop the game with an error",
}


@dataclass(frozen=True)
class Deed:
    """Someone does something. The predicate starts with a plain verb, as an order does."""

    predicate: str
    doer: Term = YOU

    @property
    def text(self) -> str:
        return self.predicate if self.doer.is_you else self.stated

    @property
    def stated(self) -> str:
        """With its subject, even if that is `you`."""
        doer = self.doer
        verbs = re.sub(
            r"(^|, then )([^\W\d]+)", lambda m: m[1] + doer.agreeing(m[2]), self.predicate
        )
        return f"{doer.text} {doer.reflected(verbs)}"


def action_called(context: Context, name: str) -> sym.Action | None:
    action = context.symbols.actions.get(name, context.layer)
    return action if action and (action.layer <= context.layer or name not in VERBS) else None


def as_call(context: Context, node: nodes.Expression | nodes.Call) -> nodes.Call | None:
    """What follows `=`, if it is a call. To the grammar, `rest` and `roll(6)` are values."""
    match node:
        case nodes.Call():
            return node
        case nodes.Name() as verb:
            first = None
        case nodes.Apply(_, verb, [first]):
            pass
        case _:
            return None
    name, action = verb.text, action_called(context, verb.text)
    if name in context.names or context.declared(name) or name in FUNCTIONS:
        return None
    is_call = action.result if action else name in ("random", "proceed")
    return nodes.Call(node.position, verb, first) if is_call else None


def arguments(node: nodes.Call) -> dict[str | None, nodes.Expression]:
    given: dict[str | None, nodes.Expression] = {None: node.first} if node.first else {}
    given.update((each.preposition.text, each.value) for each in node.arguments)
    return given


def result_type(context: Context, node: nodes.Call) -> Type:
    if action := action_called(context, node.verb.text):
        return action.result or UNKNOWN
    return filters.items(context, node.first).element if node.first else UNKNOWN


def deed(context: Context, node: nodes.Call) -> Deed:
    given = arguments(node)
    if action := action_called(context, node.verb.text):
        return _action(context, action, given)
    name = node.verb.text
    if name in _FIXED_VERBS:
        return Deed(_FIXED_VERBS[name])
    if name == "return":
        result = (
            f", with {expressions.term(context, node.first).text} as the result"
            if node.first
            else ""
        )
        return Deed(f"stop here{result}")
    if name == "random" and node.first:
        return Deed(f"pick {filters.items(context, node.first).a} at random")
    if name in ("run", "commit") and node.first:
        card = expressions.term(context, given["of"])
        ability = card.owning(functions.ability_noun(context, node.first))
        doer = expressions.term(context, given["for"]) if "for" in given else YOU
        verb = "use" if name == "run" else "commit to"
        return Deed(spaced(verb, ability, functions.selected(context, given.get("with"))), doer)
    said = [
        spaced(word or "", expressions.term(context, each).text) for word, each in given.items()
    ]
    return Deed(spaced(words(name), *said))


def wordings(context: Context, action: sym.Action) -> list[Template]:
    """Its phrases or, without any, the call itself as far as it must be written."""
    if found := context.phrases.get("action", action.name, of=action):
        return found
    needed = [each for each in action.given if not (each.default or each.is_doer)]
    gaps = [spaced(each.preposition or "", f"{{{each.name}}}") for each in needed]
    return [Template(spaced(words(action.name), *gaps))]


def _action(
    context: Context, action: sym.Action, written: Mapping[str | None, nodes.Expression]
) -> Deed:
    terms = expressions.defaults(context, action.parameters, action.layer)
    templates, given = wordings(context, action), []
    for parameter in action.given:
        node = written.get(parameter.preposition)
        if node is None or parameter.name == "narrated":
            continue
        terms[parameter.name] = expressions.term(context, node, parameter.type)
        if not parameter.is_doer:
            given.append(parameter)
        templates = [*_special(context, action, parameter, node), *templates]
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
            return Deed(spaced(verb, rest, *unsaid), subject)
    terms["who"] = doer if doer.is_you else replace(doer, pronoun="their")
    return Deed(spaced(template.fill(terms), *unsaid), doer)


def _special(
    context: Context, action: sym.Action, parameter: sym.Parameter, node: nodes.Expression
) -> list[Template]:
    """`phrase action move to stack` is for a call that is written so."""
    name = node.name if isinstance(node, nodes.Member) else node
    if not isinstance(name, nodes.Name) or (name is node and name.text in context.names):
        return []
    subject = filter(None, ("action", action.name, parameter.preposition, name.text))
    implied = frozenset([parameter.name] if name is node else [])
    return [replace(each, implied=implied) for each in context.phrases.get(*subject, of=action)]


def assignment(context: Context, node: nodes.Set, result: Term | None = None) -> Deed:
    """`result` stands for the new value, where that comes from a call."""
    target, sign = node.target, node.operator
    name = target.name if isinstance(target, nodes.Member) else target
    assert isinstance(name, nodes.Name)
    owner = expressions.term(context, target.subject) if isinstance(target, nodes.Member) else None
    current = (
        expressions.member(context, owner, name.text)
        if owner
        else expressions.term(context, target)
    )
    value = node.value
    if result is None:
        assert isinstance(value, nodes.Expression)
        result = expressions.term(context, value, current.type)
    is_local = owner is None and name.text in context.names
    symbol = None if is_local else context.declared(name.text, owner.type if owner else None)
    category = {"=": "set", "+=": "increase", "-=": "reduce"}[sign]
    terms = {"value": result} | ({"card" if owner.type == CARD else "who": owner} if owner else {})
    for template in [] if is_local else context.phrases.get(category, name.text):
        if set(template.gaps) == set(terms):
            parts = template.subject(terms)
            return Deed(spaced(*parts[2:]), parts[1]) if parts else Deed(template.fill(terms))
    if symbol and owner and expressions.is_counter(symbol):
        counters = expressions.counters(context, symbol, owner)
        amount = result.amount_of(counters.one, counters.many)
        if sign != "=":
            verb, word = ("put", "on") if sign == "+=" else ("remove", "from")
            return Deed(f"{verb} {amount} {word} {owner.text}")
        if result.text == "0":
            return Deed(f"remove all {counters.many} from {owner.text}")
    return Deed(_change(current, sign, result, value))


def _change(current: Term, sign: str, new: Term, written: object) -> str:
    if current.type == FLAG and current.claim:
        if is_named(written, "true", "false"):
            return f"note that {current.claim.negated(new.text == 'false').yes}"
        test = new.claim or Claim.of(f"{new.text} is true")
        return f"note that {current.claim.yes} if {test.yes}, and otherwise not"
    if sign == "=":
        return f"change {current.text} to {new.text}"
    if current.type == NUMBER:
        by = new.per and f"{new.per[0]} for {new.per[1]}"
        return f"{'increase' if sign == '+=' else 'reduce'} {current.text} by {by or new.text}"
    verb, word = ("add", "to") if sign == "+=" else ("remove", "from")
    return f"{verb} {new.text} {word} {current.text}"
