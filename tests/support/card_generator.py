"""Writes random cards that are well typed for the standard ruleset, using most of the language."""

WINDOWS = ["dogfight_starts", "after_pilot_draw", "maneuver_due", "die_rolled", "responding"]
EVENTS = {
    "pack": {"card": "Card"},
    "unpack": {"card": "Card"},
    "wreck": {"card": "Card"},
    "move": {"card": "Card"},
    "draw": {"amount": "Number"},
    "discard": {"amount": "Number"},
    "dogfight": {"rival": "Seat"},
    "fly": {"steps": "Number"},
    "phase roll": {},
    "turn": {},
}
VALUES = {"range": {}, "pilot": {}, "shipping": {}, "strength": {"card": "Card"}}
MOMENTS = ["end of turn", "end of dogfight", "your next turn", "end of your next turn"]

# A capitalised word in braces stands for any expression of that type.
LEAVES = {
    "Number": ["0", "1", "2", "3", "turn_number", "you.position", "this.wear"],
    "Flag": ["true", "false", "you == active"],
    "Card": ["this", "you.character", "first(deck)", "last(discards)"],
    "Seat": ["you", "active", "first(opponents)"],
    "Cards": ["you.hand", "you.hold", "you.chain", "discards", "first(deck, 3)", "seats.hold"],
}
FORMS = {
    "Number": [
        "({Number} + {Number})",
        "({Number} - {Number})",
        "({Number} % 3)",
        "min({Number}, {Number})",
        "count({Cards})",
        "sum({Cards}.damage)",
        "{Card}.maneuver",
        "{Card}.wear",
        "count({Seat}.hand)",
        "(if {Flag} then {Number} else {Number})",
    ],
    "Flag": [
        "({Number} < {Number})",
        "({Flag} and {Flag})",
        "({Flag} or {Flag})",
        "(not {Flag})",
        "({Card} is Cargo)",
        "({Card} in {Cards})",
        "({Seat} == {Seat})",
        "any({Cards}, it.maneuver > {Number})",
    ],
    "Card": ["first({Cards})", "last({Cards})", "best({Cards}, it.maneuver)", "{Cards}[{Number}]"],
    "Seat": ["last(opponents({Seat}))", "(if {Flag} then {Seat} else {Seat})"],
    "Cards": [
        "({Cards} where it.maneuver > {Number})",
        "({Cards} where not it.faceup)",
        "({Cards} + {Cards})",
        "({Cards} - {Cards})",
        "{Seat}.hand",
        "packed({Seat})",
    ],
}
CALLS = [
    "draw min({Number}, 3) for {Seat}",
    "discard {Number} by {Seat}",
    "open {Number}",
    "fly {Number}",
    "ship",
    "pack {Card}",
    "wreck {Card}",
    "steal {Card}",
    "unpack {Card}",
    "relocate {Number} for {Seat}",
    "move {Card} to discards",
    "move {Card} to {Seat}.hand",
    "move {Card} to deck at {Number}",
    "move {Card} to {Seat}.hold facing down",
    "move {Card} to you.chain",
    "look at {Cards}",
    "reveal {Cards}",
    "shuffle deck",
    "set {Card}.wear += 1",
    "dogfight {Seat}",
    "run reward of {Card}",
    "nothing",
    "return",
]


class CardWriter:
    def __init__(self, chance):
        self.chance, self.count = chance, 0

    def script(self, cards):
        return "counter wear\n" + "".join(self.card(n) for n in range(cards))

    def card(self, number):
        kind = self.chance.choice(["Action", "Action", "Passenger", "Artifact", "Pilot"])
        lines = [f"copies = 8, maneuver = {self.chance.randint(1, 13)}"]
        if kind == "Action":
            names = {}
            if self.chance.random() < 0.3:
                lines += [
                    "cost:",
                    "  ask you:",
                    "    pitch paid in you.hand: move paid to discards",
                ]
                names["paid"] = "Card"
            window = self.chance.choice(["", "", f" when {self.chance.choice(WINDOWS)}"])
            lines += self.under(f"play{window}", names, 3)
        elif kind == "Pilot":
            lines += self.under("reward", {"defender": "Seat"}, 3)
        else:
            lines += self.under("roll 1..4", {}, 2) * (kind == "Passenger") + self.rule({}, 2)
        return f'card "Made {number}" is {kind}:\n' + "".join(f"  {line}\n" for line in lines)

    def rule(self, names, depth):
        timing = self.chance.choice(["before", "after", "instead of", "modify", "forbid", "offer"])
        names = names | {"who": "Seat"}
        if timing == "modify":
            value = self.chance.choice(list(VALUES))
            return [
                self.fill(f"modify {value} if {{Flag}}: value + {{Number}}", names | VALUES[value])
            ]
        if timing == "forbid":
            label = self.chance.choice(["play", "pack", "open", "block", "discard"])
            return [self.fill(f"forbid {label} if {{Flag}}", names | {"card": "Card"})]
        if timing == "offer":
            return ["offer in phase play if who == you, once a turn:", *self.arms(names, depth)]
        event = self.chance.choice(list(EVENTS))
        names |= EVENTS[event]
        lines = self.under(
            self.fill(f"{timing} {event} if {{Flag}}, once a turn", names), names, depth
        )
        return lines + ["  proceed"] * (timing == "instead of")

    def under(self, head, names, depth):
        names, lines = dict(names), [f"{head}:"]
        for _ in range(self.chance.randint(1, 3)):
            lines += [f"  {line}" for line in self.statement(names, depth - 1)]
        return lines

    def arms(self, names, depth):
        item = self.name()
        over = self.fill(f"take {item} in {{Cards}} if {{Flag}}", names)
        arms = self.under(over, names | {item: "Card"}, depth)
        arms += self.under(self.fill("rest if {Flag}", names), names, depth)
        return [f"  {line}" for line in arms]

    def statement(self, names, depth):
        choice, name = self.chance.randrange(14) if depth > 0 else 13, self.name()
        if choice == 0:
            kind = self.chance.choice(["Number", "Flag", "Card", "Seat"])
            line = self.fill(f"let {name} = {{{kind}}}", names)
            names[name] = kind
            return [line]
        if choice == 1:
            line = self.fill(f"let {name} = random {{Cards}}", names)
            names[name] = "Card"
            return [line]
        if choice == 2:
            return self.under(self.fill("if {Flag}", names), names, depth) + self.under(
                "else", names, depth
            )
        if choice == 3:
            head = self.fill(f"for {name} in first({{Cards}}, 3)", names)
            jump = self.chance.choice(["break", "continue"])
            return [
                *self.under(head, names | {name: "Card"}, depth),
                self.fill(f"  if {{Flag}}: {jump}", names),
            ]
        if choice in (4, 5):
            head = self.chance.choice(
                ["may", "repeat 2", "once a turn", f"at {self.chance.choice(MOMENTS)}"]
            )
            return self.under(head, names, depth)
        if choice == 6:
            return [self.fill("ask {Seat}:", names), *self.arms(names, depth)]
        if choice == 7:
            return [
                f"until {self.chance.choice(MOMENTS)}:",
                *(f"  {x}" for x in self.rule(names, depth)),
            ]
        return [self.fill(self.chance.choice(CALLS), names)]

    def name(self):
        self.count += 1
        return f"n{self.count}"

    def fill(self, form, names, depth=2):
        for kind in LEAVES:
            while f"{{{kind}}}" in form:
                form = form.replace(f"{{{kind}}}", self.expression(kind, names, depth), 1)
        return form

    def expression(self, kind, names, depth):
        if depth and self.chance.random() < 0.5:
            return self.fill(self.chance.choice(FORMS[kind]), names, depth - 1)
        local = [name for name in names if names[name] == kind]
        return self.chance.choice(LEAVES[kind] + local * 3)
