import itertools
import os
import subprocess
import sys

import pytest

import talespin
from support import ROOT
from support.invariants import check_game
from talespin.loading import plugins
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Save, Session

SHIPPED = [name for name in plugins.shipped() if name != "results-log"]  # see test_observers.py
PAIRS = list(itertools.combinations(SHIPPED, 2))
BANNED = {"banned": ["Don Karnage", "Wildcat"]}


def load(ruleset, names, **options):
    options |= BANNED if "ban-list" in names else {}
    return talespin.load(ruleset, plugins=names, options=options)


def test_each_has_scenarios():
    assert sorted(path.stem for path in (ROOT / "tests/scenarios/plugins").iterdir()) == SHIPPED


@pytest.mark.parametrize("pair", [*itertools.pairwise(SHIPPED)], ids="+".join)
def test_neighbouring_pairs_play_a_sound_game(pair, long):
    ruleset = "solitaire" if "second-wind" in pair else "standard"
    game = load(ruleset, pair, turn_limit=10)
    assert check_game(game, PAIRS.index(pair), every=1 if long else 4).steps > 5


@pytest.mark.parametrize("ruleset", ["standard", "solitaire"])
def test_all_together(ruleset, long):
    assert check_game(load(ruleset, SHIPPED, turn_limit=30), 1, every=1 if long else 4).steps > 5


@pytest.mark.long
@pytest.mark.parametrize("ruleset", ["standard", "solitaire"])
@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_every_pair_plays_whole_games(ruleset, pair):
    assert check_game(load(ruleset, pair[::-1]), PAIRS.index(pair)).steps


def test_a_game_is_the_same_whatever_the_hash_seed():
    program = (
        "import talespin; from support.invariants import check_game;"
        f"game = talespin.load(plugins={SHIPPED}, options={{'turn_limit': 12, **{BANNED}}});"
        "print(check_game(game, 5).digest)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345", "PYTHONPATH": str(ROOT / "tests")}
    elsewhere = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert elsewhere.strip() == check_game(load("standard", SHIPPED, turn_limit=12), 5).digest


@pytest.mark.parametrize(
    ("banned", "message"),
    [
        ("Wildcta", "ban-list: there is no card `Wildcta` to ban; did you mean `Wildcat`?"),
        ("Thembria", "cannot do without `Thembria`"),
        ("Baloo, Don Karnage, Kit Cloudkicker", "too few Players"),
    ],
)
def test_a_ban_that_cannot_stand(banned, message):
    with pytest.raises(talespin.SetupError) as error:
        talespin.load(plugins=["ban-list"], options={"banned": banned})
    assert message in str(error.value)


def test_solitaire_cannot_ban_its_hero():
    with pytest.raises(talespin.SetupError, match="cannot do without `Baloo`"):
        talespin.load("solitaire", plugins=["ban-list"], options={"banned": "Baloo"})


def test_a_script_can_forbid_a_mulligan(write):
    state = talespin.load(
        "solitaire", plugins=["mulligan", write("no.tale", "forbid mulligan")]
    ).start(1)
    assert state.decision.choices == ("keep",)


def test_a_save_of_the_first_release_is_not_told_of_a_rewritten_plugin(tmp_path):
    path = tmp_path / "game.json"
    session = Session.start(Table(Setup("solitaire", plugins=("mulligan",)), seed=1))
    session.save_to(path)
    text, (rule,) = path.read_text(encoding="utf-8"), session.game.house_rules
    released = "628abb3b5c67ccc02c7ee1f832372c785a8bc3bc4eece1f7682e620e74004974"
    for digest, changed in ((released, []), ("0" * 64, ["mulligan"])):
        path.write_text(text.replace(rule.digest, digest), encoding="utf-8")
        assert Save(path).changed_plugins == changed
