import multiprocessing
import time

import pytest

from talespin.loading import files
from talespin.loading.setup import Setup
from talespin.web.workbench import measuring

TEACUPS = 'card "Teacups" is Cargo: maneuver = 4'
ACE = 'card "Ace" is PlayingCard: rank = 14'


@pytest.fixture
def bench(site):
    def call(path, **data):
        url = f"{site.home}workbench/{path}"
        response = site.client.post(url, json=data) if data else site.client.get(url)
        return response.status_code, response.json() if path else response.content

    return call


def news_once(bench, is_ready):
    while (news := bench("measurement")[1])["running"] and not is_ready(news):
        time.sleep(0.05)
    return news


def test_only_the_host_reaches_it(site, bench):
    assert b"Card workbench" in bench("")[1]
    assert "solitaire" in bench("menu")[1]["rulesets"]
    seat = bench("play", script=ACE, ruleset="kuhn")[1]["link"]
    for path in (seat, seat.replace("/seat/", "/host/"), "/"):
        assert site.client.post(f"{path}workbench/check", json={"script": ACE}).status_code == 404


def test_the_font_is_served(site):
    assert site.client.get("/fonts/bold.ttf").content[:4] == b"\0\1\0\0"
    assert site.client.get("/fonts/other.ttf").status_code == 404


def test_a_secret_that_is_given_away_is_a_warning_and_the_card_is_still_drawn(bench):
    script = f"{ACE}\nvalue power(who: Seat), shown: who.hand.rank"
    found = bench("check", script=script, ruleset="kuhn")[1]
    (fault,) = found["faults"]
    assert (fault["line"], fault["severity"], len(found["cards"])) == (2, "warning", 1)
    assert "every seat sees `power`" in fault["message"]


def test_every_starter_is_sound_and_drawn(bench):
    starters = bench("check", script="")[1]["starters"]
    assert len(starters) == 8
    script = "\r\n".join(starters.values()) + 'amend card "Baloo": pilot = 9'
    found = bench("check", script=script)[1]
    assert found["faults"] == []
    kinds = [card["face"]["kind"] for card in found["cards"]]
    assert kinds == [*found["starters"], "Player"]
    assert (found["cards"][1]["line"], found["cards"][0]["text"]) == (7, "Roll 5-6: Draw 1 card.")


@pytest.mark.parametrize(
    ("script", "place", "message"),
    [
        (f'{ACE}\namend card "Ace": rnak = 2', (2, 19), "did you mean `rank`"),
        ('card "Ace" PlayingCard', (1, 12), "is"),
        ('phrase action nonsense: "x"', (1, 15), "nonsense"),
    ],
)
def test_a_fault_has_its_place(bench, script, place, message):
    found = bench("check", script=script, ruleset="kuhn")[1]
    (fault,) = found["faults"]
    assert (fault["file"], fault["line"], fault["column"]) == (None, *place)
    assert message in fault["message"]
    assert found["cards"] is None


def test_a_ruleset_with_no_starters_gets_generic_ones(bench):
    starters = bench("check", script="", ruleset="market")[1]["starters"]
    found = bench("check", script="\n".join(starters.values()), ruleset="market")[1]
    assert [each for each in found["faults"] if each["severity"] == "error"] == []
    kinds = [card["face"]["kind"] for card in found["cards"]]
    assert kinds == ["Money", "Action", "Building", "Property"]


def test_no_file_that_a_script_names_is_read(bench, write, monkeypatch):
    secret = write("secret.tale", 'card "Secret" is PlayingCard: rank = 1')
    read, reader = [], files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda path: read.append(path) or reader(path))
    for script in (f'ruleset x extends "{secret}"', f'ruleset x:\n  cards "{secret}"'):
        assert "Secret" not in str(bench("check", script=script, ruleset="kuhn"))
        bench("play", script=script, ruleset="kuhn")
    found = bench("check", script=f'{ACE}, image = "{secret}"', ruleset="kuhn")[1]
    assert "opens no files" in found["faults"][0]["message"]
    assert secret not in read


@pytest.mark.parametrize(
    ("path", "data", "message"),
    [
        ("check", {"script": 3}, "must be text"),
        ("check", {"script": "#" * 100_001}, "limit of 100,000"),
        ("check", {"script": "", "ruleset": "../mine.tale"}, "no ruleset"),
        ("play", {"script": "card", "ruleset": "kuhn"}, "workbench.tale:1:"),
        ("measure", {"script": "", "games": 0}, "from 1 to 10,000"),
    ],
    ids=["type", "size", "ruleset", "fault", "games"],
)
def test_a_bad_request_is_refused(bench, path, data, message):
    status, answer = bench(path, **data)
    assert status == 400
    assert message in answer["error"]


def test_a_card_that_cannot_be_dealt_still_gets_a_game(bench):
    answer = bench("play", script='amend card "Baloo": pilot = 9', card="Baloo")[1]
    assert "cannot start with `Baloo`" in answer["note"]
    assert answer["link"].startswith("/seat/")


def test_a_long_measurement_leaves_the_server_free_and_can_be_replaced_or_stopped(
    bench, monkeypatch
):
    monkeypatch.setattr(measuring, "GRACE_SECONDS", 600)
    others = set(multiprocessing.active_children())
    bench("measure", script=TEACUPS, games=10_000)
    bench("measure", script="# second\n" + TEACUPS, games=10_000)
    assert news_once(bench, lambda news: news["done"])["running"]
    assert bench("check", script=ACE, ruleset="kuhn")[1]["cards"]
    news = bench("stop", now=True)[1]
    assert (news["running"], news["script"][:8]) == (False, "# second")
    assert news["result"]["headline"].startswith(f"{news['done']} game")
    assert set(multiprocessing.active_children()) <= others


def test_a_measurement_that_will_not_stop_is_ended(monkeypatch):
    monkeypatch.setattr(measuring, "GRACE_SECONDS", 0)
    measurer = measuring.Measurer()
    assert measurer.stop() == {"running": False}
    measurer.start(Setup(), TEACUPS, 10_000)
    assert measurer.stop()["error"] == "It stopped before it had a result."


def measured(script, games, ruleset="kuhn", stop=False):
    ours, theirs = multiprocessing.Pipe()
    if stop:
        ours.send("stop")
    measuring.report_to(theirs, Setup(ruleset), script, games)
    while "done" in (news := ours.recv()):
        pass
    return news


def test_a_measurement_finds_what_a_script_changes():
    result = measured("after set_up: win p1", 40)["result"]
    label, _, after, _, _, verdict = result["changes"][0]
    assert (label, after, verdict) == ("p1 wins", "100.0%", "higher")
    assert result["verdict"].startswith("It changes the game.")


def test_a_measurement_gives_the_cards_own_figures():
    result = measured(f"{TEACUPS}, copies = 60", 100, "standard", stop=True)["result"]
    assert result["headline"].startswith("1 game of standard")
    (card,) = result["cards"]
    label, value, _ = card["figures"][0]
    assert (card["name"], label) == ("Teacups", "drawn, a game")
    assert float(value) > 0


def test_a_script_without_end_meets_the_interpreters_limit():
    (fault,) = measured('after set_up:\n  while true: say ""', 1)["result"]["faults"]
    assert "workbench.tale:2:" in fault
    assert "workbench.tale:1:" in measured("card", 1)["error"]
