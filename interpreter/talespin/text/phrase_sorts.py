"""The sorts of `phrase`: what each is about, and what it words."""

from __future__ import annotations

from typing import Any, NamedTuple

from talespin.language.check.symbols import Namespace, Symbols


class Sort(NamedTuple):
    about: str  # what the name after it can be, in the order that it is looked up
    doc: str
    example: str  # for the standard game


SORTS = {
    "action": Sort(
        "action",
        "A call, as an order or a clause. An argument after the name limits it to calls that are "
        "written with that argument.",
        'phrase action move to discards: "discard {card}"',
    ),
    "event": Sort(
        "action",
        "The action under `before`, `after`, `instead of` or `offer`, where its order will not "
        "do. It also has the gaps `{cause}` and `{result}`.",
        'phrase event steal: "{who} makes off with {card}"',
    ),
    "result": Sort("action", "What the action gives back.", 'phrase result draw: "the new cards"'),
    "span": Sort("action", "An action as a stretch of time.", 'phrase span turn: "round"'),
    "value": Sort(
        "value",
        "A value, as a noun. A flag takes a clause, and a list opens with `{one|many}`.",
        'phrase value opponents: "{rival|rivals} of {who}"',
    ),
    "modify": Sort(
        "value",
        "Adding to a value or taking from it. `{change}` has a sign.",
        'phrase modify range: "{who} gets {change} RANGE"',
    ),
    "empty": Sort(
        "value", "A `modify` that makes a list `[]`.", 'phrase empty targets: "{who} cannot attack"'
    ),
    "variable": Sort(
        "variable", "A variable, worded like a value.", 'phrase variable attacker: "the attacker"'
    ),
    "set": Sort(
        "variable",
        "`=` on a variable.",
        'phrase set controller: "{value} gains control of {card}"',
    ),
    "increase": Sort(
        "variable or value",
        "`+=` on a variable, or a `modify` that adds `{value}` to a number or a list.",
        'phrase increase extra_damage: "add {value} Damage"',
    ),
    "reduce": Sort(
        "variable or value",
        "`-=` on a variable, or a `modify` that takes `{value}` from a number or a list.",
        'phrase reduce extra_damage: "prevent {value} Damage"',
    ),
    "zone": Sort(
        "zone", "The place, and then its cards.", 'phrase zone deck: "the stock", "{tile|tiles}"'
    ),
    "first": Sort("zone", "The first end of a zone.", 'phrase first deck: "top"'),
    "last": Sort("zone", "The last end of a zone.", 'phrase last deck: "bottom"'),
    "facing": Sort(
        "zone", "A zone's face-up and face-down cards.", 'phrase facing hold: "open", "packed"'
    ),
    "ability": Sort(
        "ability",
        'The label before the colon, with `{numbers}` and `{when}`. `""` is no label.',
        'phrase ability play: "", "Play {when}"',
    ),
    "run": Sort("ability", "The ability as a noun.", 'phrase run roll: "roll effect"'),
    "having": Sort(
        "zone, value or variable",
        'The items of a zone, a value or a variable, after "you have".',
        'phrase having hand: "{card|cards} in hand"',
    ),
    "is": Sort(
        "variable, field or value",
        "Comparing that name with `{it}`, or finding `{it}` in that list.",
        'phrase is active: "it is {it\'s} turn"',
    ),
    "field": Sort("field", "A field, worded like a value.", 'phrase field side: "{card\'s} side"'),
    "reminder": Sort(
        "action, field or kind",
        "A sentence in brackets on each card that is of that kind, sets that flag, or stays in "
        "play and calls that action.",
        'phrase reminder tiki: "Only once a turn."',
    ),
    "option": Sort(
        "option", "An option, worded like a value.", 'phrase option hand_limit: "the limit"'
    ),
    "kind": Sort(
        "kind",
        "One card of the kind, and then several if that is irregular.",
        'phrase kind Action: "Action card"',
    ),
    "you": Sort(
        "kind",
        "What cards of that kind call their own seat, if that is not the reader's.",
        'phrase you Solitaire: "the enemy"',
    ),
    "window": Sort(
        "window",
        "When the window is open. A gap is one of the game's variables.",
        'phrase window responding: "in response to {pending}"',
    ),
    "phase": Sort("phase", "A phase as a stretch of time.", 'phrase phase roll: "die phase"'),
    "choice": Sort(
        "choice",
        "A label under `forbid`, as an order, with `{card}`, `{seat}` or `{number}`.",
        'phrase choice attack: "attack", "attack {seat}"',
    ),
    "refusal": Sort(
        "choice",
        "The reason that `why` gives when a choice's own condition rules a card out, with `{who}` "
        "and `{card}`. A second name limits it to a condition that reads that name.",
        'phrase refusal pack: "{card} will not fit."',
    ),
    "why": Sort(
        "value or action",
        "The reason that `why` gives when the value is false or empty, or the action's `needs` "
        "fails. A second name limits it to a condition that reads that name, which may also be "
        'one that leaves a card out of a list. `""` drops a reason that stands beside others. A '
        "reason that involves a `modify` or a `forbid` keeps its own words, and quotes the "
        "comment above that rule.",
        'phrase why targets: "Nobody is in RANGE."',
    ),
    "help": Sort(
        "topic",
        "A paragraph of how to play, whose gaps are the game's options. It replaces an earlier "
        'one on that topic, and `""` drops it. With an option and a value after the topic, it is '
        "a part for the games that have that value. With a value or an action, it is the part "
        "about that: if a later variant or house rule changes the thing and does not restate the "
        'part, it reads "Usually: ...", followed by what the change says of itself.',
        'phrase help deal: "You start with {opening_hand} cards."',
    ),
    "score": Sort(
        "topic",
        "What each seat is shown to have at the end. A gap is a number of the seat's or the "
        "table's, or a zone, which is counted. Topics are joined, replaced and dropped as those "
        "of `help` are. The value `score` is shown as well if a later script changes it.",
        'phrase score hand: "{hand|card|cards} in hand"',
    ),
    "word": Sort(
        "keyword, counter, seat or member of an enum",
        "A keyword, counter, seat or member of an enum.",
        'phrase word kid: "young"',
    ),
}


def sorts(symbols: Symbols) -> dict[str, tuple[str, list[Namespace[Any]]]]:
    """For each sort of phrase: what it is about, and where those are declared."""
    tables: dict[str, Namespace[Any]] = {
        "ability": symbols.abilities,
        "action": symbols.actions,
        "field": symbols.fields,
        "kind": symbols.kinds,
        "option": symbols.options,
        "phase": symbols.phases,
        "value": symbols.values,
        "variable": symbols.variables,
        "window": symbols.windows,
        "zone": symbols.zones,
    }
    return {
        name: (about, [tables[x] for x in about.replace(",", "").split() if x in tables])
        for name, (about, _, _) in SORTS.items()
    }
