"""The pages, in a real Chromium."""

import io
import re
import socket

import httpx2
import pytest
import segno

from support.pages import act, click, create, fits, is_over, new_game, room_of, sit
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.presentation.names import SeatNames

HOSTILE = "<script>alert(1)</script>"
NARROW = {"width": 360, "height": 740}


def test_a_whole_solitaire_game_from_the_start_page_on_a_phone(served, new_page):
    page = new_page(**NARROW)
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
        fights += page.locator(".front .badge").count() > 0
        click(page, "Attack Shere Khan", "Roll the die", "Pass", "Lift")
    assert fights
    assert re.search(r"You lose\s+Shere Khan wins: \w+", page.inner_text("dialog"), re.I)
    page.get_by_role("link", name="New game").click()
    assert "Shere Khan wins" in page.inner_text(".ticket")


def test_two_browsers_play_a_game_to_its_end(served, new_page, long):
    host, friend = new_page(), new_page(**NARROW)
    host.goto(served.host_url)
    host.get_by_label("standard").check()
    host.get_by_label("Who plays seat 2").select_option("human")
    host.get_by_label("Character of seat 1").select_option("Baloo")
    host.get_by_text("Options").click()
    host.locator("#option-cargo_goal").fill("2" if long else "1")
    host.locator("#seed").fill("4")
    host.get_by_role("button", name="Take off").click()
    pages = {"p1": host, "p2": friend}
    links = [host.get_by_label(f"Link of Seat {n}").input_value() for n in (1, 2)]
    for page, link in zip(pages.values(), links, strict=True):
        sit(page, link)
    room = room_of(served, links[0])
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
        log = [*map(SeatNames().shown, room.session.state.log(seat))]
        assert page.locator("#log p").all_text_contents() == log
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
    page.reload()
    assert not is_over(page) and page.inner_text("#notices") == ""


def test_keys_work_after_the_pace_is_changed_and_a_hint_goes_with_its_question(served, page):
    sit(page, new_game(served))
    page.get_by_label("Pace").focus()
    page.get_by_label("Pace").select_option("0")
    page.keyboard.press("ArrowRight")
    assert page.locator(".lit:focus").count() == 1
    page.get_by_label("Pace").focus()
    page.keyboard.press("h")
    page.get_by_text("Hint: ").wait_for()
    act(page, lambda: page.keyboard.press("Enter"))
    assert not is_over(page) and page.get_by_text("Hint: ").count() == 0


def test_a_deleted_game_offers_nothing_but_the_way_home(served, page):
    page.goto(served.host_url)
    page.wait_for_selector("#begin:enabled")
    sit(page, new_game(served, "kuhn", ["human", "random"]))
    served.lobby.delete(served.lobby.games()[0]["name"])
    page.get_by_text("leads to no game").wait_for()
    assert page.locator(".lit").count() == 0
    page.get_by_role("link", name="To the start page").click()
    assert page.url == served.host_url


def test_names_are_given_on_the_start_page_and_at_the_table(served, page):
    page.goto(served.host_url)
    page.get_by_label("kuhn").check()
    page.get_by_label("Name of seat 2").fill("Robo")
    page.get_by_role("button", name="Take off").click()
    page.wait_for_selector(".lit")
    page.keyboard.press("Escape")
    assert re.search("Robo.*Bot", page.text_content("[data-seat=p2] header"))
    page.locator("#board").get_by_label("Give your name").click()
    for name in ("Robo", "<b>Ann"):
        page.get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        page.wait_for_selector(
            "dialog .trouble:visible" if name == "Robo" else ".seat :text('Ann')"
        )
    assert page.text_content("[data-seat=p1] h2") == "<b>Ann"
    assert "<b>Ann" in page.text_content("#log")
    assert not re.search(r"\bp[12]\b", page.inner_text("body"))


def test_friends_links_are_printed_scanned_and_copied_over_plain_http(serve, new_page, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "table")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], ["127.0.1.1"]))
    server, host, friend = serve(host="0.0.0.0"), new_page(), new_page(**NARROW)
    assert server.for_friends == server.url.replace("127.0.0.1", "table.local")
    create(server, "kuhn", ["human", "human"])
    host.goto(server.host_url.replace(server.url, server.for_friends))
    assert host.evaluate("navigator.clipboard") is None
    host.get_by_role("button", name="Seats").click()
    link = host.get_by_label("Link of Seat 2").input_value()
    assert link.startswith(f"{server.for_friends}/seat/")

    code, expected = host.get_by_alt_text("QR code of Seat 2"), io.BytesIO()
    code.evaluate("image => image.decode()")
    segno.make_qr(link).save(expected, kind="svg", light="white", omitsize=True)
    sent = httpx2.get(server.host_url + code.get_attribute("src"), trust_env=False)
    assert sent.content == expected.getvalue()

    host.get_by_role("button", name="Copy").last.click()
    assert host.get_by_role("button", name="Copied").count() == 1
    host.keyboard.press("Escape")
    host.get_by_label("Name of seat 1").press("ControlOrMeta+v")
    assert host.get_by_label("Name of seat 1").input_value() == link
    sit(friend, link)
    assert "Waiting for Seat 1" in friend.inner_text("#prompt")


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


@pytest.mark.parametrize("plain", [False, True], ids=["circle", "plain"])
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
    links = create(served, "goofspiel", ["human", "random", "human"], names=["Ann", "", "Cy"])
    first, last = new_page(), new_page(**NARROW)
    sit(first, links[0])
    sit(last, links[1])
    first.get_by_text("Still to choose: you, Cy.").wait_for()
    considered = first.locator(".lit").nth(4)
    considered.focus()
    last.locator(".lit").nth(8).click()
    first.get_by_text("Still to choose: you.").wait_for()
    assert considered.evaluate("card => card === document.activeElement")
    last.reload()
    last.get_by_text("Still to choose: Ann.").wait_for()
    assert "You chose: bid Nine." in last.inner_text("#prompt")
    assert not last.locator(".lit").count()
    assert fits(last)
    considered.click()
    last.wait_for_selector(".lit")
    assert re.search(r"Ann bids Five.*Seat 2 bids .*Cy bids Nine.", last.text_content("#log"))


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
    host = page.locator("[data-seat=p1] .bundle")
    assert re.search(
        "Danger Woman.*printed as Mild-Mannered Clerk.*Armor Plating", host.text_content()
    )
    assert page.locator("#board [data-name='Armor Plating']").count() == 1
