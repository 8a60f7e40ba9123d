"""The table of built-in functions, names, members and operators.

A row gives the usage, the documentation and, for each way to call it, the parameters and the
primitives that it comes to. Its result type and its effects follow from those primitives.
A script's own value of the same name wins over a row, so adding one breaks no script.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from talespin import limits
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, SEAT, SEATS, TEXT, ZONE, Type, list_of
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.ir.building import Lambda, filtered, mapped

Definition = Callable[..., ir.Expr]
# Besides a type: a list or a zone, any value, the name of an ability, the number or window that
# selects among its clauses, the label of a choice, a card's name in quotes, or the seat `you`.
Kind = Type | Literal["list", "any", "ability", "selector", "label", "card name", "you"]


class Parameter(NamedTuple):
    kind: Kind
    what: str = "what `{}` is given"  # for messages, with the function's name in the gap
    per_item: bool = False  # it is worked out for each item of the first argument


class Form:
    """One way to call a built-in. The last parameter can be repeated `more` times."""

    def __init__(self, definition: Definition, *parameters: Parameter | Kind, more: int = 0):
        self.definition = definition
        self.parameters = [x if isinstance(x, Parameter) else Parameter(x) for x in parameters]
        written = sum(each.kind != "you" for each in self.parameters)
        self.counts = range(written, written + more + 1)


class Builtin:
    """`phrase` is its English in card text, as in `the size of {0}`: one text, or several.

    It is written like a script's phrase for a value. A gap is an argument's place, or `{you}`.
    A flag's phrase is a clause, such as `{0} is odd`, from which its opposite is made. A new
    list's starts with its nouns, as in `{player|players} (in turn order from {0})`, and one for
    items of the first argument with `{0}`. An argument that is worked out for each item speaks of
    "it", or of "them" for a seat. With no phrase, the text is made from the built-in's name.
    """

    def __init__(
        self, usage: str, doc: str, *forms: Form, phrase: str | Sequence[str] = ()
    ) -> None:
        self.name, self.usage, self.doc, self.forms = usage.partition("(")[0], usage, doc, forms
        self.phrases = [phrase] if isinstance(phrase, str) else phrase

    @property
    def counts(self) -> range:
        """How many arguments a script may write."""
        return range(self.forms[0].counts.start, self.forms[-1].counts.stop)

    def result_for(self, *arguments: Type) -> Type:
        """Of a member or a name."""
        return self.forms[0].definition(*(ir.Local("argument", each) for each in arguments)).type

    def form_for(self, count: int) -> Form:
        """By the number of arguments in the typed tree, which include `you`."""
        return next((x for x in self.forms if len(x.parameters) == count), self.forms[-1])


def _rows(*rows: Builtin) -> dict[str, Builtin]:
    return {row.name: row for row in rows}


def _default(items: ir.Expr) -> ir.Expr:
    return ir.default(items.type.element or items.type)


def _checked_sum(number: ir.Expr) -> ir.Expr:
    return p.LIMITED(number, ir.table("largest sum", NUMBER))


def _each(items: ir.Expr, function: Lambda) -> ir.Expr:
    if function.body.type.element is None:
        return mapped(items, function)
    return p.FLATTEN(mapped(items, Lambda(function.item, p.CHARGED(ir.borrowed(function.body)))))


def _by_score(primitive: Definition, sign: Definition = lambda score: score) -> Definition:
    def define(items: ir.Expr, score: Lambda) -> ir.Expr:
        pairs = mapped(items, Lambda(score.item, p.TUPLE_OF(sign(score.body), score.item)))
        return primitive(pairs, _default(items))

    return define


def _lookup(name: str, kind: Type) -> Definition:
    return lambda index: p.LOOKUP(ir.table(name, list_of(kind)), index)


def printed(name: str, kind: Type, card: ir.Expr) -> ir.Expr:
    """Look a card up in a table that has an entry for each face."""
    return p.LOOKUP(ir.table(name, list_of(kind)), p.FACE(card))


def _selectors(ability: ir.Static, card: ir.Expr) -> ir.Expr:
    return printed(f"selectors {ability.key}", list_of(p.ANY), card)


def forbidden(test: ir.Routine, seat: ir.Expr, item: ir.Expr = ir.NOTHING) -> ir.Expr:
    """Ask a label's `forbid` rules about a choice, which they see as a card, seat or number."""
    objects = [item if item.type is kind else ir.NOTHING for kind in (CARD, SEAT, NUMBER)]
    return ir.Call(test, [seat, *objects])


REQUIRES = "requires"  # a card's requirements are kept as an ability of this name
_TEST = Parameter(FLAG, "a condition", per_item=True)
_SCORE = Parameter(NUMBER, "a score", per_item=True)
_HOW_MANY = Parameter(NUMBER, "how many to take")
_COMPARED = Parameter(NUMBER, "what `{}` compares")
_HOLDER = Parameter(CARD, "what has the ability")

# fmt: off
FUNCTIONS = _rows(
    Builtin("count(xs)", "How many items a list has, or how many cards a zone.",
        Form(p.LENGTH, "list")),
    Builtin("sum(xs, number)",
        "The total of a list of numbers, or of a number worked out for each item `it`.",
        Form(lambda xs: _checked_sum(p.SUM(xs)), p.NUMBERS),
        Form(lambda xs, f: _checked_sum(p.SUM(mapped(xs, f))),
            "list", Parameter(NUMBER, per_item=True))),
    Builtin("min(a, b)", "The least of some numbers, or of one list of them. 0 for an empty list.",
        Form(p.MINIMUM, p.NUMBERS),
        Form(lambda *ns: functools.reduce(p.SMALLER, ns), _COMPARED, _COMPARED, more=97)),
    Builtin("max(a, b)",
        "The greatest of some numbers, or of one list of them. 0 for an empty list.",
        Form(p.MAXIMUM, p.NUMBERS),
        Form(lambda *ns: functools.reduce(p.LARGER, ns), _COMPARED, _COMPARED, more=97)),
    Builtin("abs(number)", "A number without its sign.",
        Form(p.ABSOLUTE, NUMBER), phrase="{0} (ignoring any minus sign)"),
    Builtin("any(xs, condition)",
        "Whether some item `it` meets the condition or, with none, whether there is any item.",
        Form(p.IS_SET, "list"),
        Form(lambda xs, f: p.IS_SET(filtered(xs, f)), "list", _TEST)),
    Builtin("all(xs, condition)",
        "Whether every item `it` meets the condition. True for an empty list.",
        Form(lambda xs, f: p.NOT(p.IS_SET(filtered(xs, Lambda(f.item, p.NOT(f.body))))),
            "list", _TEST)),
    Builtin("first(xs, how_many)",
        "The first item, which is the top card of a zone, or `none`. With a number, that many.",
        Form(lambda xs: p.FIRST(xs, _default(xs)), "list"),
        Form(lambda xs, n: p.TAKE(xs, p.LARGER(n, ir.number(0))), "list", _HOW_MANY)),
    Builtin("last(xs, how_many)",
        "The last item, which is the newest card of a zone, or `none`. With a number, that many.",
        Form(lambda xs: p.LAST(xs, _default(xs)), "list"),
        Form(lambda xs, n: p.TAKE_LAST(xs, p.LARGER(n, ir.number(0))), "list", _HOW_MANY)),
    Builtin("all_but_first(xs)", "A list without its first item.",
        Form(p.REST, "list"), phrase="{0} (all but the first)"),
    Builtin("reversed(xs)", "A list from last to first.",
        Form(p.REVERSED, "list"), phrase="{0} (last to first)"),
    Builtin("distinct(xs)", "A list without its repeats.",
        Form(p.DISTINCT, "list")),
    Builtin("each(xs, expression)",
        "The list of what an expression gives for each item `it`. Lists are joined into one.",
        Form(_each, "list", Parameter("any", per_item=True))),
    Builtin("best(xs, score)",
        "The item `it` with the highest score, the first on a tie, or `none`.",
        Form(_by_score(p.BEST), "list", _SCORE)),
    Builtin("worst(xs, score)",
        "The item `it` with the lowest score, the first on a tie, or `none`.",
        Form(_by_score(p.BEST, p.NEGATE), "list", _SCORE)),
    Builtin("all_best(xs, score)", "Every item `it` that is tied for the highest score.",
        Form(_by_score(p.ALL_BEST), "list", _SCORE)),
    Builtin("all_worst(xs, score)", "Every item `it` that is tied for the lowest score.",
        Form(_by_score(p.ALL_BEST, p.NEGATE), "list", _SCORE)),
    Builtin("sorted(xs, score)", "The items from the lowest score to the highest.",
        Form(_by_score(p.ASCENDING), "list", _SCORE), phrase="{0} (each by {1}, lowest first)"),
    Builtin("clockwise(seat)", "Every seat round the table from this one, whichever way play goes.",
        Form(_lookup("rotations", SEATS), SEAT),
        phrase="{player|players} (in turn order from {0})"),
    Builtin("is_public(zone)", "Whether a zone is declared `public`.",
        Form(_lookup("public zones", FLAG), ZONE), phrase="{0} is public"),
    Builtin("is_in_play(zone)", "Whether a zone is declared `in play`.",
        Form(_lookup("zones in play", FLAG), ZONE), phrase="{0} is in play"),
    Builtin("is_in_transit(zone)", "Whether a zone is declared `in transit`.",
        Form(_lookup("zones in transit", FLAG), ZONE), phrase="{0} is for cards being played"),
    Builtin('named("Card name")',
        "A card as printed, to read or to `create`. It is in no zone, and is not any of its "
        "copies.",
        Form(lambda card: card, "card name"), phrase="{0}"),
    Builtin("has(ability, card, number or window)",
        "Whether a card has the ability at all, or for this number or window.",
        Form(lambda ability, card: p.IS_SET(_selectors(ability, card)), "ability", _HOLDER),
        Form(lambda ability, card, selector: p.INCLUDES(selector, _selectors(ability, card)),
            "ability", _HOLDER, "selector"),
        phrase="{1} has {a 0}"),
    Builtin("can(ability, card, number or window)",
        "Whether `you` could carry out a card's ability in full, with the card out of the way.",
        Form(lambda ability, card, you: p.CAN(ability, card, you, ir.NOTHING),
            "ability", _HOLDER, "you"),
        Form(lambda ability, card, selector, you: p.CAN(ability, card, you, selector),
            "ability", _HOLDER, "selector", "you"),
        phrase=["{1} has {a 0} that {you} can use in full",
            "{1} has {a 0} for {2} that {you} can use in full"]),
    Builtin("meets_requirements(card)",
        "Whether each of a card's `requires` lines holds for `you`.",
        Form(lambda card, you: p.PERMITS(ir.Static("ability", REQUIRES, ir.ABILITY), card, you),
            Parameter(CARD, "what has the requirements"), "you"),
        phrase="{you} meets the requirements of {0}"),
    Builtin("target_cards(card)",
        "The cards that a card is aimed at. One that has since changed zone is in no zone.",
        Form(p.TARGET_CARDS, CARD), phrase="{card|cards} that {0} is aimed at"),
    Builtin("target_seats(card)", "The seats that a card is aimed at.",
        Form(p.TARGET_SEATS, CARD), phrase="{player|players} that {0} is aimed at"),
    Builtin("allowed(label, object)", "Whether no `forbid` rule denies `you` this choice.",
        Form(lambda label, you: p.NOT(forbidden(label.key, you)), "label", "you"),
        Form(lambda label, item, you: p.NOT(forbidden(label.key, you, item)),
            "label", "any", "you")),
)

NAMES = _rows(
    Builtin("true", "Yes.", Form(lambda: ir.TRUE)),
    Builtin("false", "No.", Form(lambda: ir.FALSE)),
    Builtin("none", "No card, seat, zone or text.", Form(lambda: ir.NOTHING)),
    Builtin("every_seat", "Every seat from p1, even one that is out of the game.",
        Form(lambda: ir.table("seats", SEATS)),
        phrase="{player|players} (in the game or out of it)"),
    Builtin("printed_cards",
        "One of each card as printed, even one with no copies. They are in no zone.",
        Form(lambda: ir.table("faces", CARDS)), phrase="{card|cards} in the card set"),
    Builtin("player_count", "How many players the game began with.",
        Form(lambda: ir.table("player count", NUMBER)), phrase="the number of players"),
    Builtin("winners", "The seats that have won.", Form(p.WINNERS), phrase="{winner|winners}"),
)

MEMBERS = {
    CARD: _rows(
        Builtin("name", "The card's name.", Form(lambda c: printed("card names", TEXT, c))),
        Builtin("kind", "The name of its kind.", Form(lambda c: printed("card kinds", TEXT, c))),
        Builtin("zone", "The zone it is in.", Form(p.ZONE_OF)),
        Builtin("place", "Where it lies in its zone, from 1.", Form(p.PLACE_OF)),
        Builtin("faceup", "Whether every seat can see it.", Form(p.IS_FACE_UP),
            phrase="{0} is face up"),
        Builtin("controller", "The seat that holds it or played it.", Form(p.CONTROLLER)),
        Builtin("owner", "The seat it was created for.", Form(p.OWNER)),
        Builtin("printed", "The card as printed, even if it is a copy or has turned over.",
            Form(p.PRINTED), phrase="{0} as printed"),
    ),
    SEAT: _rows(
        Builtin("name", "The seat's name, such as p1.", Form(_lookup("seat names", TEXT))),
        Builtin("number", "Its place round the table, from 1.", Form(p.SEAT_NUMBER)),
        Builtin("automatic", "Whether it plays without being asked.",
            Form(_lookup("automatic seats", FLAG))),
    ),
    ZONE: _rows(
        Builtin("owner", "The seat whose zone it is.", Form(_lookup("zone owners", SEAT))),
    ),
}
# fmt: on


def _operator(sign: str, definition: Definition, phrase: str | Sequence[str] = ()) -> Builtin:
    return Builtin(sign, "", Form(definition), phrase=phrase)


def _member_of_each(items: ir.Expr, member: Lambda) -> ir.Expr:
    answers = mapped(items, Lambda(member.item, ir.borrowed(member.body)))
    return p.FLATTEN(answers) if member.body.type.element else answers


def _contains(item: ir.Expr, items: Any) -> ir.Expr:
    is_run = isinstance(items, ir.Op) and items.primitive is p.RANGE
    return p.WITHIN(item, *items.operands) if is_run else p.CONTAINS(item, items)


NOT, AND, OR = _operator("not", p.NOT), _operator("and", p.AND), _operator("or", p.OR)
EQUAL, NOT_EQUAL = _operator("==", p.EQUAL), _operator("!=", p.NOT_EQUAL)
IN = _operator("in", _contains)
NOT_IN = _operator("not in", lambda item, items: p.NOT(_contains(item, items)))
NEGATE, RANGE = _operator("-", p.NEGATE), _operator("..", p.RANGE)
ON_NUMBERS = _rows(
    RANGE,
    _operator("<", p.LESS),
    _operator("<=", p.AT_MOST),
    _operator(">", p.GREATER),
    _operator(">=", p.AT_LEAST),
    _operator("+", lambda a, b: _checked_sum(p.ADD(a, b))),
    _operator("-", lambda a, b: _checked_sum(p.SUBTRACT(a, b))),
    _operator("*", lambda a, b: p.LIMITED(p.MULTIPLY(a, b), ir.number(limits.NUMBER))),
    _operator("/", lambda a, b: p.DIVIDE(a, p.NONZERO(b))),
    _operator("%", lambda a, b: p.REMAINDER(a, p.NONZERO(b))),
)
JOIN, WITHOUT = _operator("+", p.JOIN), _operator("-", p.WITHOUT)
JOIN_TEXT = _operator("+", lambda a, b: p.JOIN_TEXT(p.LIST(a, b)), "{0} followed by {1}")
WHERE = _operator("where", filtered)
INDEX = _operator("[]", lambda items, place: p.ITEM(items, place, _default(items)))
MEMBER_OF_EACH = _operator(".", _member_of_each)
NARRATING = _operator("narrating", p.NARRATING)

# The conversions that a script does not write
CARDS_OF = _operator("cards of", lambda zone: ir.Copy(p.ZONE_CARDS(zone)))
CARD_OF = _operator("card of", lambda zone: p.FIRST(p.ZONE_CARDS(zone), ir.NOTHING), "{0}")
LIST_OF = _operator("list of", lambda one: filtered(p.LIST(one), _is_set(one.type)))
CONVERSIONS: Sequence[Builtin] = (CARDS_OF, CARD_OF, LIST_OF)


def _is_set(kind: Type) -> Lambda:
    item = ir.Local("item", kind)
    return Lambda(item, p.IS_SET(item))
