"""Works out which secrets an expression depends on, through values and their modifiers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from talespin.kernel.types import CARD, SEAT, ZONE
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis import zone_rules
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import direct
from talespin.language.check.symbols import Local
from talespin.language.check.taint.domain import (
    EVERYONE,
    Fact,
    Facts,
    Names,
    Secret,
    Taint,
    Term,
    holds_cards,
    joined,
    only_secrets,
    same,
    shown,
)
from talespin.language.ir.nodes import Effect

# The budget for a game. Values that call one another could otherwise take exponential time.
_STEPS, _STEPS_PER_CALL = 40_000, 30
_STEPS_PER_RECURSIVE_VALUE = 2_000  # after which its arguments are no longer followed through it
_OF_CARD = builtins.MEMBERS[CARD]
_READ_ABILITIES = (FUNCTIONS["can"], FUNCTIONS["meets_requirements"])
_FILTERS = (builtins.WHERE, FUNCTIONS["any"])
_MAPS = (builtins.MEMBER_OF_EACH, FUNCTIONS["each"])
_KEEP_ITEMS = (builtins.JOIN, FUNCTIONS["reversed"], FUNCTIONS["distinct"])
_SEAT_OF = (_OF_CARD["controller"], builtins.MEMBERS[ZONE]["owner"])


class OutOfSteps(Exception):
    """The game is too large to analyse to the end."""


class Expressions:
    """Works out the `Taint` of expressions."""

    def __init__(self, flow: Flow) -> None:
        self.game = flow.game
        self.steps_left = _STEPS + _STEPS_PER_CALL * len(self.game.every(typed.Call))
        self.face_down = flow.face_down
        self.captured: Names = {}  # the locals that lasting effects keep
        self.results: dict[tuple[sym.Value, tuple[Taint, ...]], Taint] = {}
        self.parts: list[tuple[Any, ...]] = [("everyone",)]  # of each term
        self._terms: dict[tuple[Any, ...], Term] = {}
        self._inside: set[sym.Value] = set()
        self._recursive: set[sym.Value] = set()
        self._spent: Counter[sym.Value] = Counter()

    def term(self, *parts: object) -> Term:
        found = self._terms.setdefault(parts, len(self.parts))
        if found == len(self.parts):
            self.parts.append(parts)
        return found

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def local(self, local: Local, names: Names) -> Taint:
        return names.get(local) or self.captured.get(local) or Taint(self.term(local))

    def of(self, node: typed.Expression | None, names: Names) -> Taint:
        match node:
            case typed.Call():
                found = self._call(node, names)
            case typed.Name():
                return self.local(node.symbol, names)
            case typed.Default():
                return self.of(node.value, names)
            case typed.Conditional():
                test = self.of(node.condition, names)
                then = self.of(node.then, names).given(test.if_true)
                otherwise = self.of(node.otherwise, names).given(test.if_false)
                term = self.term("if", test.term, then.term, otherwise.term)
                found = joined(term, [test, then, otherwise])
            case typed.ListOf():
                items = [self.of(each, names) for each in node.items]
                found = joined(self.term("list", *(each.term for each in items)), items)
            case _:
                return Taint(self.term("constant", getattr(node, "data", None)))
        secrets = found.reads + found.picks + found.faces
        self.spend(sum(4 + len(each.through) // 25 for each in secrets) if secrets else 2)
        return found.traced() if secrets else found

    def item(self, items: Taint, local: Local | None = None, is_chosen: bool = False) -> Taint:
        """An item of a list: the one that a loop or an arm calls `local`, or a filter's `it`."""
        term = self.term("chosen" if is_chosen else "item", items.term, local)
        seat = items.seat or self.term("seat of", term)

        def held(face: Secret) -> Secret:
            return face._replace(seen_by=face.seen_by | {seat}) if face.seen_by else face

        item = Taint(term, faces=items.faces, seat=seat)
        return (item if items.seat else item.map_secrets(held)).traced()

    def filtered(self, items: Taint, item: Taint, test: Taint) -> Taint:
        """The items that pass a test, which was worked out for `item`."""
        picks = tuple(x for x in test.reads if x.is_face and item.term in x.through)
        reads = items.reads + tuple(x for x in test.reads if x not in picks)
        kept = Taint(self.term("where", items.term, test.term), (), items.picks + picks, item.faces)
        kept = kept.map_secrets(lambda x: x._replace(through=x.through | {item.term}))
        return kept.given(test.if_true)._replace(reads=reads, seat=items.seat)

    def forbidden(
        self, label: str, seat: Taint, item: Taint | None = None, kind: object = None
    ) -> Taint:
        """Whether a `forbid` rule denies a seat this choice."""
        nothing, tests = Taint(self.term("constant", None)), []
        for rule in self.game.hooks.get(f"forbid {label}", ()):
            objects = [item if item and x.type is kind else nothing for x in rule.event[1:]]
            names = dict(zip(rule.event, [seat, *objects], strict=True))
            names |= {rule.you: seat} if rule.is_standing else {}
            tests.append(self._from_rule(rule, self._applies(rule, self.in_rule(rule, names))))
        return joined(self.term("forbid", label, seat.term, item and item.term), tests)

    def in_rule(self, rule: typed.Rule | typed.Ability, names: Names) -> Names:
        """Adds `this`, a card whose seat is `you`."""
        you = self.local(rule.you, names).term
        return names | {rule.this: Taint(self.term(rule.this), seat=you)}

    def value(self, value: sym.Value, arguments: Sequence[Taint]) -> Taint:
        if value in self._inside:
            self._recursive.add(value)
            return joined(self.term(value), arguments)
        if value in self._recursive and self._spent[value] > _STEPS_PER_RECURSIVE_VALUE:
            return self._approximated(value, arguments)
        return self._expanded(value, arguments)

    def _approximated(self, value: sym.Value, arguments: Sequence[Taint]) -> Taint:
        """Take it to read all that it is given, so that calls can share one expansion."""
        blank = Taint(self.term(value))
        own = self._expanded(value, [blank if x.secrets or x.faces else x for x in arguments])
        every = joined(self.term(value, *(each.term for each in arguments)), [own, *arguments])
        handed = joined(EVERYONE, arguments).faces
        result = self.game.values[value][-1].result
        faces = every.faces if result and holds_cards(result) else ()
        return every._replace(reads=every.reads + handed, faces=faces)

    def _expanded(self, value: sym.Value, arguments: Sequence[Taint]) -> Taint:
        key = value, tuple(arguments)
        if key not in self.results:
            steps_before = self.steps_left
            self._inside.add(value)
            found = self.formula(self.game.values[value][-1], arguments, {})
            for rule in self.game.modifiers(value):
                found = self._modified(rule, found, arguments)
            self._inside.remove(value)
            self._spent[value] += steps_before - self.steps_left
            self.results[key] = found
        return self.results[key]

    def formula(self, formula: typed.Formula, arguments: Sequence[Taint], names: Names) -> Taint:
        names = names | dict(zip(formula.parameters, arguments, strict=True))
        for let in formula.lets:
            assert isinstance(let.value, typed.Expression)
            names[let.symbol] = self.of(let.value, names)
        return self.of(formula.result, names) if formula.result else Taint(self.term(formula))

    def blaming(self, node: typed.Node, taint: Taint) -> Taint:
        """Move the blame to a use, unless it is on a rule or in a later layer than the use."""

        def blame(secret: Secret) -> Secret:
            layer_at = self.game.symbols.layer_at
            stays = secret.rule or layer_at(secret.blamed.position) > layer_at(node.position)
            return secret if stays else secret._replace(blamed=node)

        return taint.map_secrets(blame)

    def _from_rule(self, rule: typed.Rule, taint: Taint) -> Taint:
        """Blame a rule for the secrets that it reads, whatever uses its result."""
        blamed = self.blaming(rule, taint)
        return blamed.map_secrets(lambda x: x._replace(rule=rule) if x.blamed is rule else x)

    def _applies(self, rule: typed.Rule, names: Names) -> Taint:
        """Its condition and, if its card may be unseen, whether it is in force at all."""
        test = self.of(rule.condition, names)
        if not (zones := zone_rules.unseen_zones(rule, self.face_down)):
            return test
        if subject := zone_rules.subject(rule):
            faces = tuple(each for each in names[subject].faces if each.holder in zones)
            return test._replace(reads=test.reads + faces)
        you = frozenset([self.local(rule.you, names).term])
        secrets = tuple(
            Secret(x, True, rule, rule, frozenset() if x.spec.visibility == "hidden" else you)
            for x in zones
        )
        return test._replace(reads=test.reads + only_secrets(secrets).given(test.if_true).reads)

    def _modified(self, rule: typed.Rule, before: Taint, arguments: Sequence[Taint]) -> Taint:
        assert rule.formula
        # The rule is not to blame for the secrets that it is handed, so it gets none.
        given = [each._replace(reads=(), picks=()) for each in (before, *arguments)]
        names = dict(zip(rule.event, given, strict=True))
        who = [names[each] for each in rule.event if each.name == "who" and rule.is_standing]
        names = self.in_rule(rule, names | ({rule.you: who[0]} if who else {}))
        test = self._applies(rule, names)
        new = self.formula(rule.formula, given, names).given(test.if_true)
        own = self._from_rule(rule, Taint(EVERYONE, test.reads + new.reads, new.picks))
        handed = [only_secrets(each.secrets) for each in arguments]
        parts = [before, own._replace(faces=new.faces), *handed]
        return joined(self.term(rule, before.term), parts)

    def _call(self, node: typed.Call, names: Names) -> Taint:
        symbol = node.symbol
        if node.arguments and isinstance(each := node.arguments[-1], typed.PerItem):
            return self._over_items(node, each, names)
        given = [self.of(each, names) for each in node.arguments]
        term = self.term(symbol, *(each.term for each in given))
        match symbol:
            case sym.Value():
                return self.blaming(node, self.value(symbol, given))
            case typed.Formula():
                return self.formula(symbol, given, {})
            case sym.Zone() | sym.Variable():
                return self._stored(node, symbol, term, given)
            case builtins.AND | builtins.OR | builtins.NOT:
                return _logic(symbol, term, given)
            case builtins.CARDS_OF | builtins.CARD_OF | builtins.LIST_OF:
                return given[0]
            case builtins.WITHOUT:
                return given[0]._replace(term=term, reads=given[0].reads + given[1].secrets)
            case _ if symbol in _KEEP_ITEMS:
                return joined(term, given)
            case _ if symbol is FUNCTIONS["allowed"]:
                label, item = node.arguments[0], given[1] if len(given) == 3 else None
                assert isinstance(label, typed.Word)
                test = self.forbidden(str(label.symbol), given[-1], item, node.arguments[1].type)
                given = [*given, test]
        return self._computed(node, term, given)

    def _computed(self, node: typed.Call, term: Term, given: Sequence[Taint]) -> Taint:
        """A field, a kind, or a built-in that has no rule of its own."""
        symbol, every = node.symbol, joined(term, given)
        if not given:
            return every
        if symbol in _SEAT_OF:
            return Taint(given[0].seat or self.term("seat of", given[0].term), every.secrets)
        if holds_cards(node):
            return Taint(term, every.secrets, faces=every.faces, seat=given[0].seat)
        if symbol is _OF_CARD["faceup"]:
            return Taint(term, every.secrets, if_true=shown(given[0].term))
        if symbol in (builtins.EQUAL, builtins.IN, builtins.NOT_EQUAL, builtins.NOT_IN):
            facts = self._if_equal(node, *given) | self._if_equal(node, *given[::-1])
            if symbol in (builtins.EQUAL, builtins.IN):
                return Taint(term, every.secrets, if_true=facts)
            return Taint(term, every.secrets, if_false=facts)
        is_read = every.faces and (symbol in _READ_ABILITIES or Effect.FACE in direct(node))
        return Taint(term, every.secrets + (every.faces if is_read else ()))

    def _if_equal(self, node: typed.Call, one: Taint, other: Taint) -> Facts:
        """What follows about the first if it is the second, or is among its cards."""
        if node.arguments[0].type is SEAT and node.arguments[1].type is SEAT:
            return same(one.term, other.term)
        if not (one.faces and all(map(holds_cards, node.arguments))):
            return frozenset()
        if not other.faces:
            return shown(one.term)
        seats = frozenset.intersection(*(each.seen_by for each in other.faces))
        return frozenset(Fact("shown to", one.term, seat) for seat in seats)

    def _over_items(self, node: typed.Call, each: typed.PerItem, names: Names) -> Taint:
        items = self.of(node.arguments[0], names)
        item = self.item(items)
        body = self.of(each.body, names | {each.item: item})
        if node.symbol in _FILTERS:
            kept = self.filtered(items, item, body)
            is_list = node.symbol is builtins.WHERE
            return kept if is_list else Taint(self.term("any", kept.term), kept.secrets)
        if node.symbol in _MAPS:
            return Taint(body.term, items.secrets + body.reads, body.picks, body.faces, body.seat)
        term, faces = self.term(node.symbol, items.term, body.term), items.faces
        reads = items.secrets + body.secrets
        return Taint(term, reads, (), faces if holds_cards(node) else (), items.seat)

    def _stored(
        self, node: typed.Call, holder: sym.Zone | sym.Variable, term: Term, given: Sequence[Taint]
    ) -> Taint:
        """A zone or a variable. Showing the holder's own term shows every seat's copy of it."""
        spec, reads = holder.spec, joined(term, given).secrets
        seat = given[0].term if given else None
        if seat and spec.per == "card":
            seat = given[0].seat or self.term("seat of", seat)
        is_zone, down = isinstance(holder, sym.Zone), self.face_down.get(holder)
        # The kernel hides its own variables only to keep them out of views.
        is_public = spec.visibility == "public" or (holder.layer == 0 and not is_zone)
        if is_public and not (down if is_zone else holds_cards(node)):
            return Taint(term, reads, seat=seat if is_zone else None)
        owner_sees = spec.visibility != "hidden" and (not down or down.owner_sees)
        viewers = frozenset([seat] if seat and owner_sees else [])
        is_face = is_zone or is_public
        # A script that puts a card face down is to blame if earlier layers read it there.
        layer_at = self.game.symbols.layer_at
        is_new = down and layer_at(down.cause.position) > layer_at(node.position)
        blamed = down.cause if down and is_new else node
        secret = Secret(
            holder, is_face, node, blamed, viewers, frozenset([self.term(holder, "all")])
        )
        if is_face:
            return Taint(term, reads, faces=(secret,), seat=seat if is_zone else None)
        return Taint(term, (*reads, secret))


def _logic(operator: object, term: Term, given: Sequence[Taint]) -> Taint:
    """In `a and b`, each side matters only if the other holds. `or` is the reverse."""
    one, other = given[0], given[-1]
    if operator is builtins.NOT:
        return Taint(term, one.reads, if_true=one.if_false, if_false=one.if_true)
    if operator is builtins.AND:
        true, false = one.if_true | other.if_true, one.if_false & other.if_false
    else:
        true, false = one.if_true & other.if_true, one.if_false | other.if_false
    both = Taint(term, one.reads + other.reads, if_true=true, if_false=false)
    return both.given(true if operator is builtins.AND else false)
