"""Writes lines that parse but ignore types, for the sampler game."""

import re

from talespin.language.check import builtins

LEAVES = [
    *("0", "1", "-1", "7", "999999999999999", "true", "false", "none", "[]", "[none]", "[1,2]"),
    *("[this]", "this", "you", "p2", "p3", "robot", "it", "box", "bin", "deck", "you.hand"),
    *("p3.hand", "you.throne", "seats", "winners", "printed_cards", '""', '"Spark"', "motto"),
    *("colours", "hearts", "quick", "alarm", "main", "current_window", "current_phase"),
    *("trail", "goal", "rich", "active", 'named("Spark")', "use", "burst", "cast", "first([])"),
    *("x", "x"),
]
MEMBERS = [
    *("name", "kind", "zone", "place", "faceup", "controller", "owner", "number", "automatic"),
    *("size", "suit", "tags", "shiny", "flavour", "fuel", "holder", "luck", "coins", "hand"),
    *("throne", "worth", "power", "title"),
]
OPERATORS = ["+", "-", "*", "/", "%", "..", "==", "!=", "<", "in", "not in", "and", "or", "where"]
EXPRESSIONS = ["(not @)", "(-@)", "(if @ then @ else @)", "@[@]", "[@]", "[@, @]", "(@ is Charm)"]
STATEMENTS = [
    *['let y = @\n    say "{y}"'] * 8,
    *['let y = @\n    set y = @\n    say "{y}"', "set @ = @", "set x += @", "set you.luck = @"],
    *["set motto = @", "set trail = @", "set this.holder = @", "set active = @", "return @"],
    *["set @.controller = @", "set @.fuel += @", "set extra_turns = @", "set current_window = @"],
    *["move @ to @", "move this to bin at @ facing @", "create @ into @", "shuffle @", "flip @"],
    *["reveal @", "look at @", "roll @", "eliminate @", "win @", "end_game @ because @", "push @"],
    *["turn by @", "extra_turn for @", "window alarm among @", "cancel @", "share @ to @"],
    *["run use of @", "run burst of @ with @", "commit use of @ with @", "gain 1 for @"],
    *['say "hello" to @', 'fail "no" at @', 'let y = random @\n    say "{y}"', "repeat @: gain 1"],
    *['for y in @: say "{y}"', 'ask you: pick y in @: say "{y}"', "ask @: go: gain 1"],
    *["may: pay @", "until next turn of @: modify power: @", "at end of next turn of @: mark @"],
    *["until end of turn: modify priority: @", "until end of game: modify title: @"],
    *["until end of game: modify next_seat: @", "until end of turn: forbid done if @"],
]


def statement(chance):
    return _filled(chance.choice(STATEMENTS), chance, chance.choice([0, 1, 1, 2]))


def _filled(form, chance, depth):
    return re.sub("@", lambda _: _expression(chance, depth), form)


def _expression(chance, depth):
    how = chance.randrange(5) if depth else 0
    if how == 0:
        return chance.choice(LEAVES)
    if how == 1:
        form = f"@.{chance.choice(MEMBERS)}"
    elif how == 2:
        form = f"(@ {chance.choice(OPERATORS)} @)"
    elif how == 3:
        name, function = chance.choice(list(builtins.FUNCTIONS.items()))
        form = f"{name}({', '.join('@' * chance.choice(function.counts[:3]))})"
    else:
        form = chance.choice(EXPRESSIONS)
    return _filled(form, chance, depth - 1)
