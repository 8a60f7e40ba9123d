"""The language server's logic, in this process. `|` in a script marks the cursor."""

import pytest

from talespin.lsp import completion, lookup
from talespin.lsp.workspace import Workspace

CARD = """\
keyword stoker
# Throw something overboard.
action jettison(amount: Number): discard amount

card "Deckhand" is Passenger:
  side = blue, maneuver = 3, keywords = [stoker]
  roll 5..6:
    let spare = count(you.hand where it is Cargo)
    jettison spare
    say "{you.position} it is."
  after phase draw if who == you: draw 2
  modify shipping if this.faceup and player_count > 1: value + 1
"""


def opened(text, path=None, workspace=None):
    workspace = workspace or Workspace()
    return workspace, workspace.edit(str(path), path, text)


@pytest.fixture(scope="module")
def deckhand():
    return opened(CARD)


def find(workspace, document, marked):
    before, _, after = marked.partition("|")
    line, text = next((n, x) for n, x in enumerate(document.lines, 1) if before + after in x)
    return lookup.find(workspace, document, line, text.index(before + after) + len(before) + 1)


def hover(workspace, document, marked):
    return lookup.hover(workspace, document, find(workspace, document, marked))


def offers(text):
    above, _, below = text.partition("|")
    workspace, document = opened(above + below)
    lines = above.split("\n")
    items = completion.complete(workspace, document, len(lines), len(lines[-1]) + 1)
    return {item.name: item for item in items}


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("jetti|son spare", "jettison AMOUNT [by WHO]\n```\nThrow something overboard."),
        ("|draw 2", "draw AMOUNT [for WHO] -> [Card]"),
        ("phase d|raw", "phase draw"),
        ("jettison sp|are", "spare: Number"),
        ("co|unt(", "How many items"),
        ("you.ha|nd", "zone hand of each seat"),
        ("y|ou.hand", "The seat that this card works for"),
        ("is Pass|enger", "Abilities: roll."),
        ("man|euver", "field maneuver: Number within 1..13"),
        ("ro|ll 5", "ability roll"),
        ("modify ship|ping", "shipping(who) -> Number"),
        ("mod|ify", "Change a value"),
        ("face|up", "Card.faceup: Flag"),
        ("player_c|ount", "How many players"),
        ("[sto|ker]", "stoker: Keyword"),
        ("{you.posi|tion}", "variable position"),
        ("s|ay", "Add a line to the log"),
        ("wh|ere", "LIST where CONDITION"),
        ('"Deck|hand"', "Draw 2 cards"),
    ],
)
def test_hover_explains_a_name(deckhand, marked, words):
    assert words.lower() in hover(*deckhand, marked).lower()


@pytest.mark.parametrize("marked", ["Throw so|mething", "} it i|s", "5..|6", "|    let"])
def test_prose_and_numbers_mean_nothing(deckhand, marked):
    assert find(*deckhand, marked) is None


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ("jetti|son spare", "action jettison("),
        ("jettison sp|are", "let spare"),
        ("[sto|ker]", "keyword stoker"),
        ("bl|ue", "enum Side"),
        ("|draw 2", "action draw("),
        ("phase d|raw", "phase draw:"),
        ("co|unt(", None),
        ("y|ou.hand", None),
    ],
)
def test_definition_leads_to_the_line_that_defines_it(deckhand, marked, line):
    found = find(*deckhand, marked)
    at = lookup.definition(deckhand[1].symbols, found.meaning)
    assert line in at.source.line(at.line) if line else at is None


HEADS = """\
enum Wind: calm, gale
enum Sea: rough, calm
variable sea: Sea = calm
kind Kite is Action: abilities [roll], fields [pilot]
action glide(number: Number, for rider: Seat):
  during dogfight
  ask rider:
    maneuver: nothing
  until end of turn:
    modify pilot: value + number
after window die_rolled: glide 1 for who
"""


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ("Sea = ca|lm", "enum Sea"),
        ("is Act|ion", "kind Action"),
        ("[ro|ll]", "ability roll"),
        ("[pi|lot]", "field pilot"),
        ("action gl|ide", "action glide"),
        ("during dog|fight", "action dogfight"),
        ("of tu|rn", "action turn"),
        ("window die_r|olled", "window die_rolled"),
    ],
)
def test_a_names_place_says_which_of_its_namesakes_it_is(marked, line):
    workspace, document = opened(HEADS)
    found = find(workspace, document, marked)
    at = lookup.definition(document.symbols, found.meaning)
    assert at.source.line(at.line).startswith(line)


@pytest.mark.parametrize("marked", ["(num|ber", "maneu|ver:", "until e|nd", "1 f|or who"])
def test_a_word_is_not_taken_for_a_symbol_that_is_spelt_like_it(marked):
    assert find(*opened(HEADS), marked) is None


def test_everything_keeps_working_while_the_file_has_faults():
    workspace, document = opened(CARD)
    assert workspace.analysis(document).diagnostics == []
    opened(CARD.replace("jettison spare", "jettison spare ) $\n    drw 1"), workspace=workspace)
    assert [each.line for each in workspace.analysis(document).diagnostics] == [9, 10]
    assert "overboard" in hover(workspace, document, "jetti|son spare")
    assert "last had no errors" in hover(workspace, document, '"Deck|hand"')


def test_a_secret_that_is_given_away_is_a_warning_at_its_line():
    workspace, document = opened(f"{ACTION}  requires first(deck) is Cargo\n  play: draw 1\n")
    (found,) = workspace.analysis(document).diagnostics
    assert (found.line, found.severity, found.code) == (3, "warning", "offer-leak")


ACTION = 'card "New" is Action:\n  maneuver = 1\n'
ARTIFACT = 'keyword stoker\ncard "New" is Artifact:\n  maneuver = 1\n'


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("ca|", "card keyword action", "draw"),
        ('card "New" is |', "Passenger Action", "Character"),
        (ACTION + "  |", "tiki play cost after requires", "reward shipping draw"),
        (ACTION + "  tiki = true, |", "copies", "play"),
        (ACTION + "  play when |", "responding", "draw"),
        (ACTION + "  play:\n    dr|", "draw say ask", "kernel deck"),
        (ACTION + "  play: draw 1 |", "for", "by"),
        (ACTION + "  play: draw count(you.|", "hand shipping name", "maneuver"),
        (
            ACTION + "  play:\n    drw 1 )\n    for rival in opponents:\n      if riv|",
            "rival count",
            "it",
        ),
        (ACTION + "  play: draw count(deck where it.ma|n > 1)", "maneuver", "hand"),
        (ARTIFACT + "  keywords = [|", "stoker", "blue"),
        (ARTIFACT + "  after |", "pack phase", "strength"),
        (ARTIFACT + "  after pack if |", "card who this", "amount"),
        (ARTIFACT + "  modify |", "strength", "pack"),
        (ARTIFACT + "  forbid |", "wreck", "strength"),
        ('amend card "Ba|', "Baloo", "draw"),
    ],
)
def test_completion_offers_what_fits_there(text, present, absent):
    offered = offers(text).keys()
    assert offered >= {*present.split()}
    assert offered.isdisjoint(absent.split())


@pytest.mark.parametrize("text", ["# dr|", ACTION + '  play: say "dr|'])
def test_completion_is_silent_in_comments_and_text(text):
    assert offers(text) == {}


def test_a_file_may_lean_on_its_neighbours_unsaved_text(write):
    words, cards = write("words.tale", ""), write("cards.tale", "")
    workspace, document = opened('card "Ash" is Artifact: maneuver = 1, keywords = [sooty]', cards)
    assert "no keyword `sooty`" in workspace.analysis(document).diagnostics[0].message
    opened("keyword sooty", words, workspace)
    assert workspace.analysis(document).diagnostics == []
    workspace.close(str(words))
    assert workspace.analysis(document).diagnostics


def test_cards_are_checked_against_a_ruleset_beside_them(write):
    write("mine.tale", "ruleset mine extends standard\nkind Gadget")
    workspace, document = opened('card "Widget" is Gadget', write("cards.tale", ""))
    assert workspace.analysis(document).diagnostics == []


def test_an_error_in_another_part_of_the_ruleset_is_shown_at_the_top(write):
    write("mine/ruleset.tale", "ruleset mine extends standard\nafter draw: celebrate")
    workspace, document = opened("action celebrat: nothing", write("mine/more.tale", ""))
    (fault,) = workspace.analysis(document).diagnostics
    assert fault.message.startswith("in ruleset.tale, line 2: there is no action `celebrate`")


def test_a_ruleset_that_has_gone_is_a_fault_and_not_a_crash():
    workspace, document = opened(CARD, workspace=Workspace("nowhere"))
    assert "no ruleset `nowhere`" in workspace.analysis(document).diagnostics[0].message
    assert find(workspace, document, "|draw 2") is None
    assert completion.complete(workspace, document, 9, 6) == []


def test_the_seat_of_an_ask_each_is_known_in_its_arms():
    text = 'card "Poll" is Action:\n  maneuver = 1\n  play:\n    ask each voter in seats:\n'
    poll = opened(text + "      aye if count(voter.hand) > 0: draw 1\n")
    assert "voter: Seat" in hover(*poll, "vo|ter.hand")
    assert find(*poll, "vo|ter.hand").meaning.position.line == 4
    assert "All choose unseen" in hover(*poll, "ea|ch voter")
    assert "voter" in offers(text + "      aye: draw 1 for |\n")
    assert "opponents" in offers(text.replace("seats:", "|"))
    assert (
        "ask each" in offers(text.replace("each voter in seats:", "|"))["each"].description.markdown
    )


@pytest.mark.parametrize("enum", ["Word", "Verb", "Function"])
def test_an_enum_may_be_named_like_a_sort_of_built_in(enum):
    script = f"enum {enum}: noun, adverb\nvariable part: {enum} = |\n"
    assert set(offers(script)) == {"noun", "adverb"}


def test_a_gap_is_found_after_escapes():
    script = opened(CARD.replace("{you.position} it", r"\"Ho\"\n\"{spare}\" it"))
    assert "spare: Number" in hover(*script, "{sp|are}")
