"""Writes small random games that keep secrets in many ways, and partly give them away.

They are well typed, never fault, and end after four turns by announcing every variable.
"""

import re

PRELUDE = """
ruleset generated:
  players 2..3

field rank: Number
kind Plain: fields [rank]
card "One" is Plain: rank = 1, copies = 3
card "Two" is Plain: rank = 2, copies = 3
card "Three" is Plain: rank = 3, copies = 3

zone deck: ordered, hidden
zone pile: ordered, public
zone hand of each seat: seen by owner

variable open: Number
variable cup: Number, hidden
variable notes: [Number], hidden
variable marked: Card, hidden
variable bid of each seat: Number, seen by owner
variable mark of each card: Number, hidden

value rival(who: Seat): first(opponents)
value bonus: 0
value worth(who: Seat): who.bid + bonus

action ping: nothing
action stash(given: Number) -> Number:
  ask who:
    keep: return given
    swap:
      let old = cup
      set cup = given
      return old

amend action set_up:
  for card in box: quietly move card to deck
  shuffle deck
  for seat in seats:
    for card in first(deck, 2): move card to seat.hand

after turn if turn_number == 4:
  say "{cup} {notes} {marked} {bonus} {p1.bid} {p2.bid} {deck.mark}"
  win best(seats, (it.worth + cup + sum(notes)) % 3)
"""

# A capitalised word in angle brackets stands for any of its forms, and `NEW` for a new local.
FORMS = {
    "Seat": ["p1", "p2", "you", "you.rival"],
    "Card": ["first(deck)", "last(deck)", "first(<Seat>.hand)", "last(pile)", "marked"],
    "Number": [
        "cup", "bonus", "<Seat>.bid", "<Seat>.worth", "<Card>.rank", "<Card>.mark", "last(notes)",
        "sum(<Seat>.hand.rank)", "(<Local> + <Number>) % 3", *["<Local>"] * 8,
    ],
    "Flag": ["<Number> > 1", "<Number> % 2 == 0", "<Number> == <Number>"],
}  # fmt: skip
SOURCES = [
    "let NEW = roll 3",
    "let NEW = random 1..3",
    "let NEW = <Card>.rank",
    "let NEW = stash <Number> by <Seat>",
    "let NEW = 0\nask <Seat>:\n  write n in 1..3: set NEW = n",
    "let NEW = 0\nask <Seat>, secretly, optionally:\n  write n in 1..2 if <Flag>: set NEW = n",
]
STATEMENTS = [
    *SOURCES,
    # Keeping a secret
    "set cup = <Number>",
    "set <Seat>.bid = <Number>",
    "set notes = last(notes, 2) + [<Number>]",
    "set marked = <Card>",
    "set <Card>.mark = <Number>",
    "until end of your next turn:\n  modify bonus: value + <Local>",
    "until end of turn:\n  after ping, once a turn: set cup += <Local>",
    "at start of your next turn: set you.bid = <Local>",
    "ping by <Seat>",
    # Giving some of it away
    'let NEW = <Number> % 2\nsay "Parity {NEW}."',
    'let NEW = <Number>\nsay "Psst: {NEW}." to <Seat>',
    'if <Flag>: say "Yes."\nelse: say "No."',
    "set open = <Number> / 2",
    "ask <Seat>:\n  name n in 0..<Number> % 2: set open = n",
    # Cards
    "shuffle deck",
    "move first(deck) to <Seat>.hand",
    "move first(deck) to deck at bottom",
    "look at first(deck) by <Seat>",
    "move <Card> to pile facing down",
    "let NEW = 0\nlet cNEW = <Card>\nshuffle deck\nping\nset NEW = cNEW.rank",
    "ask you:\n  lay card in you.hand: move card to pile\n"
    "  give card in you.hand: move card to you.rival.hand",
    "ask you:\n  bury card in you.hand: move card to deck at top",
    "ask you:\n  grab card in you.rival.hand: move card to you.hand",
    # Blocks
    "if <Flag>:\n  BLOCK\nelse:\n  BLOCK",
    "repeat <Number> % 3:\n  BLOCK",
    "for _NEW in notes:\n  set cup = (cup + _NEW) % 3",
    "if <Flag>:\n  once a game:\n    BLOCK",
    "ask <Seat>:\n  left:\n    BLOCK\n  right:\n    BLOCK",
]
RULES = [
    "after ping if <Flag>: set cup = <Number>",
    "instead of ping if <Flag>:\n  ask p1:\n    go: proceed",
    "after stash, once a game: set notes = [given]",
    "modify worth if cup > 1: value + 1",
    "forbid swap if <Flag>",
]


def generate(rng):
    """The text of one game."""
    names = (f"x{n}" for n in range(10_000))

    def fill(text, scope):
        def expand(match):
            return fill(rng.choice(scope if match[1] == "Local" else FORMS[match[1]]), scope)

        return re.sub(r"<(\w+)>", expand, text)

    def statement(form, scope, depth):
        """Its lines. A local that it makes is added to `scope`."""
        name, lines = next(names), []
        for line in fill(form, scope).replace("NEW", name).splitlines():
            indent, found, _ = line.partition("BLOCK")
            lines += [indent + x for x in block(scope[:], depth + 1, 2)] if found else [line]
        scope += [name] if "let NEW" in form else []
        return lines

    def block(scope, depth, length):
        forms = [form for form in STATEMENTS if depth < 2 or "BLOCK" not in form]
        return [x for _ in range(length) for x in statement(rng.choice(forms), scope, depth)]

    scope = ["open"]
    body = statement(rng.choice(SOURCES), scope, 0)
    del scope[0]
    body += block(scope, 0, rng.randint(3, 6))
    body += ["ask you:", "  guess n in 0..2:", fill("    if n == <Number>: set open += 1", scope)]
    rules = [fill(rule, ["cup"]) for rule in rng.sample(RULES, 2)]
    return "\n".join([PRELUDE, "phase play:", *(f"  {line}" for line in body), *rules, ""])
