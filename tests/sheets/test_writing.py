import csv
import io
import re

import pytest

import talespin
from talespin import text
from talespin.loading import sheets

AWKWARD = r"""
keyword stowaway
counter fuel
# Dig twice.
action dig(
  amount: Number,
):
	earn amount  # a tab, and a (bracket
	earn amount
phrase action dig: "dig {amount|hole|holes}"
value depth: 3

card "=SUM(A1)" is Tool:
  flavour = "@home", text = "+1, \"really\"\nand more", image = "'=x"
  weight = -3, keywords = [stowaway], sharp = false, tags = ["a, b", "-"]
card "-" is Tool: use: dig depth
card "#1 Fan" is Tool:
    flavour = " padded ", tags = ["x", "y"], side = none, keywords = []
    roll 1..6 if you.gold > 0:
        # Why not.
        earn (1 +
  2)

        set this.fuel += 1
    use when dawn, dusk: earn 1
    after earn if who != you: dig 1
amend card "#1 Fan":
  copies = 0
  roll 3: earn 9
  use when dawn: earn 5
"""


def exported(game):
    return sheets.to_csv(game.symbols, game.symbols.cards)


def test_awkward_cards_read_back_the_same(load):
    game = load(AWKWARD, "cards.tale")
    again = load(exported(game))
    assert text.describe_cards(again) == text.describe_cards(game)
    assert "Roll 1-2 or 4-6" in text.card_text(again, "#1 Fan")
    assert again.symbols.actions["dig"].doc == "Dig twice."
    assert exported(again) == exported(game)


def test_no_cell_runs_as_a_formula(load):
    rows = list(csv.reader(io.StringIO(exported(load(AWKWARD, "cards.tale")))))
    assert [row[0] for row in rows] == ["name", "'=SUM(A1)", "'-", "#1 Fan"]
    assert [cell for row in rows for cell in row if re.match(r"[\s=+@-]", cell)] == ["-3"]


def test_long_declarations_are_spread_over_cells_that_a_spreadsheet_keeps(load):
    script = "".join(f'value v{n}: "{"x" * 20_000}"\n' for n in range(3)) + 'card "A" is Tool'
    sheet = exported(load(script, "cards.tale"))
    assert max(len(cell) for row in csv.reader(io.StringIO(sheet)) for cell in row) < 32_767
    assert {"v0", "v1", "v2"} <= set(load(sheet).symbols.values.names())


def test_two_files_that_define_one_name_cannot_share_a_sheet(load, write):
    game = load("value depth: 1", "cards.tale", cards=[write("more.tale", "value depth: 2")])
    with pytest.raises(talespin.TalespinError, match="cannot hold both the value `depth`"):
        exported(game)


def played(game):
    state = game.start(seed=3)
    for turn in range(300):
        if state.decision:
            state.choose(state.decision.choices[turn % len(state.decision.choices)])
    return state.view("p1")


def test_the_shipped_set_reads_back_to_the_same_cards_and_the_same_game(run, tmp_path):
    sheet = tmp_path / "all.csv"
    sheet.write_text(run("cards", "--csv").out, encoding="utf-8")
    game, again = talespin.load(), talespin.load(base=sheet)
    assert text.describe_cards(again) == text.describe_cards(game)
    assert played(again) == played(game)
    assert not again.warnings
