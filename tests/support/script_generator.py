"""Writes random well-typed rulesets that are full of faults, to test the optimiser with.

A fault ends a game, so one ruleset holds many cases, and its first decision picks one. Nothing
recurses without bound, since optimised code meets the limit on depth later than plain code.
"""

import re

# The tests lower the limits to these, so that a short script can reach them.
LIST_LENGTH = 60
TEXT_LENGTH = 900

PRELUDE = f"""
ruleset generated:
  players 2

option nil = 0
option two = 2
option on = true
option off = false

field size: Number
ability use
kind Unit: fields [size], abilities [use], stays in play
counter fuel

zone deck: ordered, hidden
zone bin: ordered, public
zone hand of each seat: seen by owner
zone field of each seat: ordered, public, in play

variable trail: [Number]
variable zero: Number
variable huge: Number = 600000000000000
variable essay: Text = "{"x" * (TEXT_LENGTH // 2 + 1)}", hidden
variable coins of each seat: Number within 0..20 = 2

value fails_on_three(ns: [Number]): ns where 6 / (3 - it) > 0
value fib(n: Number) -> Number: if n < 2 then n else fib(n - 1) + fib(n - 2)

action mark(number: Number): set trail = last(trail, 9) + [number]
action fetch:
  ask who:
    take card in bin where it.size > 0: move card to who.hand
action pay(amount: Number) -> Number:
  needs who.coins >= amount / who.coins
  set who.coins -= amount
  return who.coins

card "Plain" is Unit: size = 2, copies = 6
card "Empty" is Unit: size = 0, copies = 3

amend action set_up:
  for card in box: quietly move card to deck
  shuffle deck
  for seat in seats:
    for card in first(deck, 3): quietly move card to seat.hand
    for card in first(deck, 2): quietly move card to seat.field
  for card in first(deck, 2): quietly move card to bin
  set ready = true
variable ready: Flag
"""

# A capitalised word in angle brackets stands for any expression of that type.
LEAVES = {
    "Number": ["0", "1", "2", "3", "7", "two", "nil", "zero", "you.coins", "count(bin)"],
    "Flag": ["true", "false", "on", "off", "ready", "(zero > 0)", "(you == p1)"],
    "Text": ['"a"', "you.name", "essay"],
    "Card": ["first(deck)", "last(you.hand)", "first(you.field)", "last(p2.field)", "last(bin)"],
    "Seat": ["you", "p1", "p2", "active"],
    "Zone": ["bin", "bin", "deck", "you.hand", "p2.hand", "you.field"],
    "Cards": ["you.hand", "p2.hand", "you.field", "deck", "bin", "first(deck, 3)", "seats.field"],
    "Numbers": ["[1, 2]", "(0..3)", "trail", "(1..(you.coins))", "(1..25)", "you.hand.size"],
}
# `@` stands for the item of the list that comes before it.
FORMS = {
    "Number": [
        *("(<Number> + <Number>)", "(<Number> - <Number>)", "(<Number> * <Number>)"),
        *("(<Number> / (nil + <Number>))", "(<Number> % 3)", "(-<Number>)", "abs(<Number>)"),
        *("min(<Number>, <Number>)", "max(<Number>, <Number>)", "max(<Numbers>)"),
        *("count(<Cards>)", "count(<Numbers>)", "sum(<Numbers>)", "<Numbers>[<Number>]"),
        *("first(<Numbers>)", "last(<Numbers>)", "fib(min(<Number>, 6))"),
        *("sum(<Numbers>, <Number@Number>)", "sum(<Cards>, <Number@Card>)"),
        *("best(<Numbers>, <Number@Number>)", "worst(<Numbers>, <Number@Number>)"),
        *("<Card>.size", "<Card>.fuel", "<Card>.place", "<Seat>.coins"),
    ],
    "Flag": [
        *("(<Number> < <Number>)", "(<Number> == <Number>)", "(<Text> == <Text>)"),
        *("(<Flag> and <Flag>)", "(<Flag> or <Flag>)", "(not <Flag>)", "(<Flag> and off)"),
        *("(<Number> in <Numbers>)", "(<Number> in <Number>..<Number>)", "(<Card> in <Cards>)"),
        *("(count(<Numbers>) > 0)", "(count(<Cards>) == 0)", "<Card>.faceup"),
        *("any(<Numbers>, <Flag@Number>)", "all(<Numbers>, <Flag@Number>)"),
        *("any(<Cards>, <Flag@Card>)", "(<Card>.controller == <Seat>)"),
    ],
    "Text": ["(<Text> + <Text>)", "<Card>.name", "title(<Seat>)"],
    "Card": [
        "first(<Cards>)",
        "last(<Cards>)",
        "<Cards>[<Number>]",
        "best(<Cards>, <Number@Card>)",
    ],
    "Seat": ["first(opponents(<Seat>))", "best(seats, <Number@Seat>)", "next_seat(<Seat>)"],
    "Zone": ["<Seat>.hand", "<Seat>.field", "<Card>.zone", "<Card>.controller.hand"],
    "Cards": [
        *["(<Cards> where <Flag@Card>)"] * 3,
        *("(<Cards> + <Cards>)", "(<Cards> - <Cards>)", "first(<Cards>, <Number>)"),
        *("sorted(<Cards>, <Number@Card>)", "[<Card>, <Card>]", "reversed(<Cards>)"),
        "each(seats, first(<Cards@Seat>, 4))",
    ],
    "Numbers": [
        *["(<Numbers> where <Flag@Number>)"] * 4,
        *("(<Numbers> + <Numbers>)", "(<Numbers> - <Numbers>)", "(<Number>..<Number>)"),
        *("each(<Numbers>, <Number@Number>)", "each(<Cards>, <Numbers@Card>)"),
        *("[<Number>, <Number>]", "reversed(<Numbers>)", "last(<Numbers>, <Number>)"),
    ],
}
# Each of these fails, or nearly does, in a way of its own.
HAZARDS = {
    "Number": ["(1 / zero)", "(huge * 2)", "(huge + huge)", "huge", "(6 % (you.coins - 2))"],
    "Flag": ['(essay + essay == "")', "(1 / zero > 0)", "(huge * 2 > 0)"],
    "Text": ["(essay + essay)"],
    "Zone": ["first(seats where off).hand"],
    "Numbers": [f"(zero..{LIST_LENGTH * 2})", f"(1..{LIST_LENGTH - 1})"],
}
ITEM_HAZARDS = ["(6 / (it - 2))", "(huge * it)", "(huge * (3 - it))"]
CALLS = [
    *["mark <Number>"] * 6,
    *["pay <Number>"] * 2,
    *("set <Seat>.coins += <Number>", "set <Card>.fuel += <Number>", "set trail = <Numbers>"),
    *("move <Card> to <Zone>", "quietly move <Card> to <Zone> at <Number>", "flip <Card>"),
    "fetch",
    'fail "as asked"',
    # A later item fails in the inner list, and an earlier one fails or settles the outer.
    "mark count(fails_on_three([2, 3]) where huge * it > 0)",
    "if any(0..3, 6 / (3 - it) > two): mark <Number>",
    *("reveal <Cards>", "look at <Cards>", "shuffle deck", "create <Card> into <Zone>"),
    *("set <Card>.controller = <Seat>", 'if <Flag>: fail "as asked"'),
]
MOVES = ["", "", "", " facing down", " facing up", " at 1"]
EVENTS = {
    "move": {"card": "Card", "destination": "Zone"},
    "pay": {"amount": "Number"},
    "mark": {"number": "Number"},
    "reveal": {"cards": "Cards"},
}
TYPES = {"Cards": "[Card]", "Numbers": "[Number]"}
KINDS = ["Number"] * 4 + ["Flag", "Flag", "Numbers", "Numbers", "Cards", "Card", "Text"]


def indented(lines):
    return [f"  {line}" for line in lines]


class ScriptWriter:
    def __init__(self, chance):
        self.chance, self.count = chance, 0
        self.values = []  # the name, type and parameters of each; it uses only earlier ones
        self.usable = 0  # how many of them the expression being written may use
        self.in_case = False  # only a case runs abilities, so that none runs itself
        self.danger = chance.choice([0.01, 0.04, 0.15])
        # Any rule on `move` stops a loop of moves from being done at once, so some have none.
        self.events = chance.choice([["move"], [*EVENTS], *[["pay", "mark", "reveal"]] * 2])

    def scripts(self, cases):
        """The ruleset, and a later layer that amends it."""
        lines = [line for _ in range(9) for line in self.value()]
        lines += [line for _ in range(self.chance.randrange(4)) for line in self.rule({})]
        for number in range(4):
            this = {"this": "Card"}
            lines.append(f'card "Made {number}" is Unit:')
            lines += indented([f"size = {number}, copies = 2", *self.rule(this)])
            lines += indented(self.under(self.fill("use if <Flag>", this), this, 2))
        self.in_case = True
        for number in range(cases):
            lines += self.under(f"action case{number}", {}, 3)
        self.in_case = False
        lines += ["phase main:", "  ask who:", *(f"    case{n}: case{n}" for n in range(cases))]
        lines.append("  win who")
        amended = self.chance.sample(range(len(self.values)), 2)
        return PRELUDE + "\n".join(lines), "\n".join(map(self.amendment, amended))

    def value(self):
        kind, name = self.chance.choice(KINDS), self.name("v")
        names = {self.name(): self.chance.choice(KINDS) for _ in range(self.chance.randrange(4))}
        heads = [f"{each}: {TYPES.get(names[each], names[each])}" for each in names]
        if has_default := bool(heads) and self.chance.random() < 0.3:
            heads[-1] += f" = {self.expression([*names.values()][-1], {}, 1)}"
        bounds = " within -5..50" * (kind == "Number" and self.chance.random() < 0.3)
        head = f"value {name}{f'({chr(44).join(heads)})' * bool(heads)} -> {TYPES.get(kind, kind)}"
        lines, known = [], dict(names)
        for _ in range(self.chance.choice([0, 0, 1, 2])):
            lines.append(self.let(known))
        lines.append(self.expression(kind, known, 2))
        self.values.append((name, kind, names, has_default))
        self.usable = len(self.values)
        return [f"{head}{bounds}:", *indented(lines)]

    def about_value(self, index, form, names):
        name, kind, parameters, _ = self.values[index]
        self.usable, was_in_case, self.in_case = index, self.in_case, False
        line = self.fill(form.format(name, kind), names | parameters | {"value": kind})
        self.usable, self.in_case = len(self.values), was_in_case
        return line

    def amendment(self, index):
        return self.about_value(index, "amend value {}: <{}>", {})

    def rule(self, names):
        timing = self.chance.choice(["modify"] * 4 + ["after", "instead of"] * 2 + ["before", ""])
        if timing == "modify":
            form = self.chance.choice(["modify {}: <{}>", "modify {} if <Flag>: <{}>"])
            return [self.about_value(self.chance.randrange(len(self.values)), form, names)]
        was_in_case, self.in_case = self.in_case, False
        if timing:
            event = self.chance.choice(self.events)
            names = names | EVENTS[event]
            test = self.chance.choice(["ready", "ready and <Flag>"])
            head = self.fill(f"{timing} {event} if {test}, once a turn", names)
            lines = self.under(head, names, 2) + ["  proceed"] * (timing == "instead of")
            if timing == "after" and event == "move":
                lines.insert(1, self.fill("  mark card.fuel + <Number>", names))
        else:
            lines = [self.fill("forbid take if <Flag>", names | {"card": "Card"})]
        self.in_case = was_in_case
        return lines

    def under(self, head, names, depth):
        names, count = dict(names), self.chance.randint(1, 3)
        lines = [line for _ in range(count) for line in self.statement(names, depth - 1)]
        return [f"{head}:", *indented(lines)]

    def let(self, names):
        kind, name = self.chance.choice(KINDS), self.name()
        line = self.fill(f"let {name} = <{kind}>", names)
        names[name] = kind
        return line

    def statement(self, names, depth):
        choice, name = self.chance.randrange(16 if depth > 0 else 8), self.name()

        def block(head, **more):
            return self.under(self.fill(head, names), names | more, depth)

        def jump():
            word = self.chance.choice(["break", "continue"])
            return [self.fill(f"  if <Flag>: {word}", names), self.fill("  mark <Number>", names)]

        match choice:
            case 0:
                return [self.let(names)]
            case 1 | 3:
                zone = self.expression("Zone", names | {name: "Card"}, self.chance.randrange(2))
                zone = self.chance.choice([*[zone] * 6, f"{name}.zone", "first(deck).zone"])
                move = f"quietly move {name} to {zone}{self.chance.choice(MOVES)}"
                return [self.fill(f"for {name} in <Cards>: {move}", names, choice // 2)]
            case 2 if self.in_case:
                return [self.fill("run use of <Card>", names)]
            case 8:
                return block("if <Flag>") + block("else")
            case 9:
                kind = self.chance.choice(["Number", "Card"])
                return block(f"for {name} in first(<{kind}s>, 3)", **{name: kind}) + jump()
            case 10:
                head, *body = block(f"while {name} < 3 and <Flag>", **{name: "Number"})
                return [f"let {name} = 0", head, f"  set {name} += 1", *body, *jump()]
            case 11:
                return block("repeat min(<Number>, 3)")
            case 12:
                return block("may")
            case 13:
                arms = block(f"take {name} in <Cards> if <Flag>", **{name: "Card"})
                arms += block("rest if <Flag>") * self.chance.randrange(2)
                return ["ask you:", *indented(arms)]
            case 14:
                return ["until end of turn:", *indented(self.rule(names))]
        return [self.fill(self.chance.choice(CALLS), names, 3)]

    def name(self, letter="n"):
        self.count += 1
        return f"{letter}{self.count}"

    def fill(self, form, names, depth=2):
        def part(found):
            item = {"it": found[2]} if found[2] else {}
            return self.expression(found[1], names | item, max(depth, len(item)))

        return re.sub(r"<(\w+)(?:@(\w+))?>", part, form)

    def expression(self, kind, names, depth):
        chance = self.chance
        if kind == "Number" and names.get("it") == "Number" and chance.random() < 2 * self.danger:
            return chance.choice(ITEM_HAZARDS)
        if kind in HAZARDS and chance.random() < self.danger:
            return chance.choice(HAZARDS[kind])
        if depth <= 0 or chance.random() < 0.2:
            local = [name for name in names if names[name] == kind]
            return chance.choice(local if local and chance.random() < 0.6 else LEAVES[kind])
        values = [each for each in self.values[: self.usable] if each[1] == kind]
        if values and chance.random() < 0.4:
            name, _, parameters, has_default = chance.choice(values)
            given = [f"<{each}>" for each in parameters.values()]
            given = given[:-1] if has_default and chance.random() < 0.5 else given
            form = f"{name}({', '.join(given)})" if given else name
        elif chance.random() < 0.1:
            form = f"(if <Flag> then <{kind}> else <{kind}>)"
        elif kind == "Flag" and self.in_case and chance.random() < 0.1:
            form = "can(use, <Card>)"
        else:
            form = chance.choice(FORMS[kind])
        return self.fill(form, names, depth - 1)
