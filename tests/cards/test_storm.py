"""The `storm` expansion: the ways to ask for it. Its scenarios are in tests/scenarios/storm."""

import pytest

import talespin
from talespin.loading import tables

OWN = 'card "Own Storm" is Cargo: maneuver = 2\n'


def which(game):
    return {"Own Storm", "Treasure Map"} & set(game.symbols.cards)


@pytest.mark.parametrize("ruleset", ["standard", "solitaire"])
def test_it_loads_by_name_without_a_warning_and_only_when_asked(ruleset):
    game = talespin.load(ruleset, cards=["storm"])
    assert (which(game), list(game.warnings)) == ({"Treasure Map"}, [])
    assert not which(talespin.load(ruleset))


@pytest.mark.parametrize("own", ["storm.tale", "storm/cards.tale"])
def test_a_users_own_storm_wins(own, tmp_path, monkeypatch):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text(OWN)
    (tmp_path / "table.yaml").write_text("cards: [storm]\n")
    assert which(tables.read(tmp_path / "table.yaml").load()) == {"Own Storm"}
    monkeypatch.chdir(tmp_path)
    assert which(talespin.load(cards=["storm"])) == {"Own Storm"}


@pytest.mark.parametrize("unread", ["cards.ods", "cards.tale.txt"])
@pytest.mark.parametrize("name", ["storm", "cookbook"])
def test_a_users_unreadable_folder_is_not_taken_for_it(name, unread, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(f"{name}/{unread}", OWN)
    with pytest.raises(talespin.SetupError, match="save it as"):
        talespin.load(cards=[name])


def test_a_folder_with_no_cards_does_not_hide_it(tmp_path, monkeypatch):
    (tmp_path / "storm").mkdir()
    monkeypatch.chdir(tmp_path)
    assert which(talespin.load(cards=["storm"])) == {"Treasure Map"}


def test_a_table_looks_for_its_own_storm_only_beside_itself(tmp_path, monkeypatch):
    (tmp_path / "storm.tale").write_text(OWN)
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/table.yaml").write_text("cards: [storm]\n")
    monkeypatch.chdir(tmp_path)
    assert which(tables.read(tmp_path / "tables/table.yaml").load()) == {"Treasure Map"}
