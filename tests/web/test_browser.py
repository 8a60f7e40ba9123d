"""The pages, in a real Chromium."""

import re

import httpx2
import pytest

from talespin.loading.setup import Setup
from talespin.loading.tables import Table

HOSTILE = "<script>alert(1)</script>"
PHONE = {"width": 360, "height": 740}


def new_game(server, ruleset="solitaire", seats=("human",), seed=3, **form):
    form = {"ruleset": ruleset, "seats": seats, "seed": seed, **form}
    game = httpx2.post(server.host_url + "create", json=form, trust_env=False, timeout=60).json()
    return server.url + game["seats"][0]["link"]


def sit(page, link):
    page.goto(link)
    page.get_by_role("button", name="To the table").click()


def is_over(page):
    page.wait_for_selector(".lit, dialog[open] table")
    return page.locator("dialog[open] table").count() > 0


def act(page, doing):
    """Do something that makes a choice, and wait until the page has moved on."""
    before = page.get_attribute("body", "data-scene")
    doing()
    page.wait_for_selector(f"body:not([data-scene='{before}'])")


def click(page, *beginnings):
    """The first lit thing whose name begins in one of these ways, or else the first of all."""
    lit = page.locator(".lit")
    names = lit.evaluate_all("all => all.map((each) => each.ariaLabel ?? each.textContent)")
    found = (n for begin in beginnings for n, name in enumerate(names) if name.startswith(begin))
    act(page, lit.nth(next(found, 0)).click)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_solitaire_game_from_the_start_page_on_a_phone(served, new_page):
    page = new_page(**PHONE)
    page.goto(served.host_url)
    page.get_by_text("Options").click()
    page.locator("#option-cargo_goal").fill("3")
    page.locator("#seed").fill("3")
    assert fits(page)
    page.get_by_role("button", name="Take off").click()
    page.get_by_role("button", name="To the table").click()
    fights = 0
    while not is_over(page):
        assert fits(page)
        fights += page.locator(".dogfight .strength").count() > 0
        click(page, "Attack Shere Khan", "Roll the die", "Pass", "Lift")
    assert fights
    assert re.search(r"You lose\s+Shere Khan wins: \w+", page.inner_text("dialog"), re.I)
    page.get_by_role("link", name="New game").click()
    assert "Shere Khan wins" in page.inner_text(".ticket")


def test_two_browsers_play_a_game_to_its_end(served, new_page):
    host, friend = new_page(), new_page(**PHONE)
    host.goto(served.host_url)
    host.get_by_label("standard").check()
    host.get_by_label("Who plays seat 2").select_option("human")
    host.get_by_label("Character of seat 1").select_option("Baloo")
    host.get_by_text("Options").click()
    host.locator("#option-cargo_goal").fill("2")
    host.locator("#seed").fill("4")
    host.get_by_role("button", name="Take off").click()
    pages = {"p1": host, "p2": friend}
    links = [host.get_by_label(f"Link of Seat {n}").input_value() for n in (1, 2)]
    for page, link in zip(pages.values(), links, strict=True):
        sit(page, link)
    room, _ = served.lobby.seat(links[0].split("/")[-2])
    while decision := room.session.state.decision:
        page = pages[decision.seat]
        page.wait_for_selector(f"body[data-scene='{room.feeds[decision.seat].id}'] .lit")
        click(
            page, "Roll the die", "Pass", "Fly Higher", "Fly Freeport", "Fly Thembria", "Fly Cape"
        )
        with room._lock:  # until every seat has been told
            pass
    (winner,) = room.session.state.winners
    for seat, page in pages.items():
        assert is_over(page)
        assert page.text_content("#sheet-title") == ("You win" if seat == winner else "You lose")
        assert page.locator("#log p").all_text_contents() == room.session.state.log(seat)
    assert friend.get_by_role("link", name="New game").count() == 0


def test_the_keyboard_a_reload_and_a_restart(serve, page):
    server = serve()
    page.goto(new_game(server))
    page.wait_for_selector(".lit")
    page.keyboard.press("Escape")
    opening = page.get_attribute("body", "data-scene")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("i")
    assert page.text_content("#sheet-title") == page.locator("#hand .lit").last.get_attribute(
        "data-name"
    )
    page.keyboard.press("Escape")
    page.keyboard.press("h")
    page.wait_for_selector(".hinted:focus")
    act(page, lambda: page.keyboard.press("Enter"))
    assert not is_over(page)
    log = page.inner_text("#log")
    page.reload()
    assert not is_over(page) and page.inner_text("#log") == log

    server.stop()
    page.wait_for_selector("[data-cause=connection]")
    serve(port=httpx2.URL(server.url).port)
    page.wait_for_selector("[data-cause=connection]", state="detached")
    page.keyboard.press("u")
    page.wait_for_selector(f"body[data-scene='{opening}']")
    assert "Took back" in page.inner_text("#notices")


def test_moves_are_paced_until_skipped(served, new_page):
    page = new_page(pace=1500)
    page.clock.install()
    sit(page, new_game(served))
    page.wait_for_selector(".lit")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    lines = page.locator("#log p").count()
    click(page, "Attack Shere Khan")
    page.wait_for_selector("text=Skip ahead")
    assert page.locator("#log p").count() == lines + 1 and not page.locator(".lit").count()
    page.clock.run_for(1501)
    assert page.locator("#log p").count() == lines + 2
    page.keyboard.press("s")
    assert page.locator(".lit").count()


@pytest.mark.parametrize("plain", [False, True], ids=["ring", "plain"])
def test_a_hostile_name_stays_text(serve, page, write, plain):
    if plain:
        script = f"""
            # {HOSTILE}
            ruleset odd:
              players 1
            zone hand of each seat: seen by owner
            kind Thing
            card "{HOSTILE}" is Thing
            card "constructor" is Thing
            amend action set_up:
              for card in box: move card to p1.hand
            phase only:
              ask who "{HOSTILE}":
                pick card in who.hand: win who because card.name
        """
        setup = Setup(str(write("odd.tale", script)))
    else:
        script = (
            f'card "{HOSTILE}" is Player:\n  maneuver = 5, flavour = "<img src=x onerror=alert(1)>"'
        )
        setup = Setup(cards=(str(write("odd.tale", script)),))
    server = serve(Table(setup))
    page.goto(
        new_game(server, "odd") if plain else new_game(server, "standard", ["human", "random"])
    )
    if not plain:
        page.get_by_role("button", name="To the table").click()
    page.get_by_label(f"Pick {HOSTILE}").click(button="right")
    assert page.text_content("#sheet-title") == HOSTILE
    act(page, page.locator("dialog .primary").click)
    assert is_over(page) == plain
    assert HOSTILE in page.text_content("dialog" if plain else "#log")
    assert page.locator("body script, body img").count() == 0
    page.goto(server.host_url)
    assert HOSTILE in page.text_content(".ticket")
    page.wait_for_selector("#begin:enabled")
    assert HOSTILE in page.text_content("#booking")
    assert page.locator("body script, body img").count() == 0


def test_friends_bid_at_once_in_any_order(served, new_page):
    form = {"ruleset": "goofspiel", "seats": ["human", "random", "human"], "seed": 3}
    game = httpx2.post(served.host_url + "create", json=form, trust_env=False, timeout=60).json()
    first, last = new_page(), new_page(**PHONE)
    sit(first, served.url + game["seats"][0]["link"])
    sit(last, served.url + game["seats"][2]["link"])
    first.get_by_text("Still to choose: you, p3.").wait_for()
    considered = first.locator(".lit").nth(4)
    considered.focus()
    last.locator(".lit").nth(8).click()
    first.get_by_text("Still to choose: you.").wait_for()
    assert considered.evaluate("card => card === document.activeElement")
    last.reload()
    last.get_by_text("Still to choose: p1.").wait_for()
    assert "You chose: bid Nine." in last.inner_text("#prompt")
    assert not last.locator(".lit").count()
    assert fits(last)
    considered.click()
    last.wait_for_selector(".lit")
    assert re.search(r"p1 bids Five.\s*p2 bids \w+.\s*p3 bids Nine.", last.text_content("#log"))


def test_several_cards_are_picked_one_by_one_and_a_name_is_searched_for(serve, page, write):
    script = """
    phase test before draw:
      ask p1:
        discard 1..3 cards in p1.hand:
          for card in cards: move card to discards
          say "Let go of {cards}."
      name_card
    """
    server = serve(Table(Setup("solitaire", cards=(str(write("more.tale", script)),))))
    sit(page, new_game(server))
    is_over(page)
    act(page, page.locator("#hand .lit").first.click)
    act(page, page.get_by_role("button", name="Start again").click)
    assert page.locator("[data-picked]").count() == 0
    names = []
    for _ in range(2):
        card = page.locator("#hand .lit").last
        names.append(card.get_attribute("data-name"))
        act(page, card.click)
    assert page.locator("[data-picked]").count() == 2
    act(page, page.get_by_role("button", name="Done").click)
    page.get_by_label("Search the choices").wait_for()
    page.get_by_label("Search the choices").press_sequentially("higher for h")
    assert page.locator("#prompt .lit:visible").all_inner_texts() == ["Name Higher for Hire"]
    assert f"Let go of {names[0]} and {names[1]}" in page.locator("#log").inner_text()


def test_the_table_shows_attachments_copies_and_cards_set_aside(serve, page, write):
    script = """
        after deal_hand if who == p1:
          let clerk = create named("Mild-Mannered Clerk") into who.chain
          turn_over clerk
          let armor = create named("Armor Plating") into discards
          attach armor to clerk
          set_aside first(who.hand) with clerk
    """
    server = serve(Table(Setup(cards=("storm", str(write("dressed.tale", script))))))
    sit(page, new_game(server, "standard", ["human", "random"]))
    click(page, "Pick")
    page.get_by_text("printed as Mild-Mannered Clerk, with Armor Plating, holding").wait_for()
    assert page.get_by_text("host Danger Woman").count() == 1
