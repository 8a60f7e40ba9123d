"""An action that is called inside an expression is reported as that, wherever it stands."""

import pytest

from talespin import ScriptError, checking, load
from talespin.loading.setup import Setup

CARD = 'card "Kite" is Action:\n  maneuver = 3\n  play:\n    {}\n'

# A statement, and the call in it.
STATEMENTS = {
    "set active = first([random seats])": "random seats",
    "let n = count([draw 1])": "draw 1",
    "let n = count([draw 1, 2])": "draw 1",
    "let n = count([1, roll for you])": "roll for you",
    "let n = count([shuffle deck])": "shuffle deck",
    "let n = max(1, random 1..6)": "random 1..6",
    "let n = max(1, random [2, 3])": "random [2, 3]",
    "let n = count(draw 1 for rival)": "draw 1 for rival",
    "let n = 1 + random 1..6": "random 1..6",
    "let n = (random 1..6) * (random 1..6)": "random 1..6",
    "let n = -random 1..6": "random 1..6",
    "let n = draw random 1..6": "random 1..6",
    "let n = if true then random 1..6 else 0": "random 1..6",
    "let n = if true then 0 else random 1..6": "random 1..6",
    "let ok = true and random choices": "random choices",
    "let c = you.hand[random 1..3]": "random 1..3",
    "let c = (random you.hand).name": "random you.hand",
    "let c = first([random draw 2])": "random draw 2",
    "let cs = you.hand where it == random deck": "random deck",
    "let c = first([\n      random you.hand,\n    ])": "random you.hand",
    "discard random you.hand": "random you.hand",
    "move random deck to discards": "random deck",
    "move draw 1 to discards": "draw 1",
    "draw 1 for random seats": "random seats",
    "fly count(draw 2)": "draw 2",
    "if random 1..6 > 3: draw 1": "random 1..6",
    "if not random deck is Cargo: draw 1": "random deck",
    "if true and draw 1 == []: fly 1": "draw 1",
    "if this in draw 2: fly 1": "draw 2",
    "while random 1..6 > 3: draw 1": "random 1..6",
    "repeat random 1..6: draw 1": "random 1..6",
    "for c in draw 2: discard c": "draw 2",
    "for n in 1..random 1..6: draw 1": "random 1..6",
    "ask random seats:\n      go: draw 1": "random seats",
    "ask you:\n      keep c in draw 2: discard c": "draw 2",
    "ask you:\n      go if random 1..6 > 3: draw 1": "random 1..6",
    "ask you:\n      go: discard random you.hand": "random you.hand",
    "return draw 1": "draw 1",
    "return random you.hand": "random you.hand",
    "say random names": "random names",
    'fly 1 + count(say "hi")': 'say "hi"',
}

FORMULAS = [
    "value luck: random 1..6",
    "value luck: 1 + random 1..6",
    "value luck:\n  random 1..6",
    "modify pilot: value + random 1..6",
    "option luck = random 1..6",
    'card "Kite" is Action:\n  maneuver = random 1..6',
    'card "Kite" is Action:\n  maneuver = 3\n  requires random 1..6 > 3\n  play: draw 1',
]

OTHER_MISTAKES = {
    "draw 1 and fly 2": "one thing to do on each line",
    "draw 1, fly 2": "one thing to do on each line",
    "you draw 1": "is not how a script says this",
    "draw 2 cards": "leave out `cards`",
    "let sides = [blue red]": "a `,` is missing",
    "if this.lucky draw 1": "a `:` is missing",
    "say draw two cards now": "text goes in quotes",
    "say roll again": "text goes in quotes",
}


def errors(write, text):
    found = checking.check_paths([write("kite.tale", text)], Setup()).diagnostics
    return [each for each in found if each.severity == "error"]


@pytest.fixture(scope="module")
def errors_of(tmp_path_factory):
    """Each statement is on a card in a file of its own, and one compilation finds every fault."""
    folder, paths = tmp_path_factory.mktemp("cards"), {}
    for number, statement in enumerate(STATEMENTS):
        paths[statement] = path = folder / f"{number}.tale"
        path.write_text(CARD.format(statement).replace("Kite", f"Kite {number}"))
    with pytest.raises(ScriptError) as raised:
        load(cards=[folder])
    found = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert {each.path for each in found} <= {*map(str, paths.values())}
    return lambda statement: [each for each in found if each.path == str(paths[statement])]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_the_call_is_told_to_take_a_line_of_its_own(errors_of, statement):
    call = STATEMENTS[statement]
    verb = call.split()[0]
    name = "card" if verb == "random" else "result"
    (fault,) = errors_of(statement)
    assert fault.message == f"`{verb}` needs a line of its own first: `let {name} = {call}`"
    assert (fault.code, fault.excerpt[fault.column - 1 :][: len(call)]) == ("syntax", call)


@pytest.mark.parametrize("text", FORMULAS)
def test_where_no_line_could_come_first_it_says_so(write, text):
    (fault,) = errors(write, text)
    assert fault.message.startswith("`random` cannot go here; it needs a line of its own in an")


@pytest.mark.parametrize("statement", OTHER_MISTAKES)
def test_other_mistakes_are_not_taken_for_it(write, statement):
    assert OTHER_MISTAKES[statement] in errors(write, CARD.format(statement))[0].message


def test_a_field_of_words_is_text_without_its_quotes(write):
    (fault,) = errors(write, 'card "Kite" is Action:\n  maneuver = 3\n  flavour = fly away')
    assert fault.message == 'text goes in quotes: "fly away"'


@pytest.mark.parametrize("call", ["draw 1", "juggle 2", "random seats"])
def test_a_variant_knows_the_actions_of_its_base_and_of_its_later_files(write, call):
    write("mine/a.tale", f"after fly: fly count([{call}])")
    write("mine/b.tale", "action juggle(n: Number): draw n")
    folder = write("mine/ruleset.tale", "ruleset mine extends standard").parent
    with pytest.raises(ScriptError, match=f"needs a line of its own first: `let \\w+ = {call}`"):
        load(folder)
