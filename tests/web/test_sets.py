"""The workbench's sets, through their routes."""

import io
import multiprocessing
import time
import zipfile

import pytest
from PIL import Image

from support.serving import Seat
from talespin import limits
from talespin.kernel import api
from talespin.loading import files
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.web.workbench import outline, rating

ACE = 'card "Ace" is PlayingCard: rank = 14\n'
TEACUPS = 'card "Teacups" is Cargo:\n  maneuver = 4\n'


class Sets:
    def __init__(self, site):
        self.site, self.url = site, f"{site.home}workbench/sets/"
        self.folder = site.lobby.sets.folder

    def __call__(self, route, status=200, **data):
        response = self.site.client.post(self.url + route, json=data)
        assert response.status_code == status, response.text
        return response.json()

    def new(self, script=TEACUPS, name="Mine", **more):
        return self("create", name=name, script=script, **more)

    def names(self, key="sets"):
        return sorted(each["name"] for each in self("listing")[key])

    def get(self, route, **query):
        return self.site.client.get(self.url + route, params=query)

    def upload(self, name, content, status=200, **query):
        headers = {"content-type": "application/octet-stream"}
        response = self.site.client.post(
            f"{self.url}upload", params={"name": name, **query}, content=content, headers=headers
        )
        assert response.status_code == status, response.text
        return response.json()

    def illustrated(self):
        image = self.upload("cup.png", png(), set=self.new()["id"])["image"]
        script = self("illustrate", script=TEACUPS, card="Teacups", image=image)["script"]
        self.save(self("open", set="mine"), script)
        return image

    def save(self, opened, script, status=200):
        known = {key: opened[key] for key in ("revision", "ruleset")}
        return self("save", status, set=opened["id"], script=script, **known)


@pytest.fixture
def sets(site):
    return Sets(site)


def png(colour="red"):
    Image.new("RGB", (30, 20), colour).save(written := io.BytesIO(), "PNG")
    return written.getvalue()


def zipped(members):
    with zipfile.ZipFile(written := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return written.getvalue()


def test_a_set_is_an_ordinary_script_that_outlives_the_server(sets, open_site, run):
    made = sets.new(name="Sky Pirates!")
    sets("rename", set=made["id"], name="Crockery")
    assert Sets(open_site())("open", set="sky-pirates") == {**made, "name": "Crockery"}
    assert "Teacups" in run("cards", "--cards", str(sets.folder / "sky-pirates")).out


def test_an_edit_of_an_older_revision_is_refused(sets):
    old = sets.new()
    new = sets.save(old, "# five cards")
    sets.save(old, TEACUPS + " ", 409)
    assert sets.save(old, "# five cards") == new  # sent twice, as when an answer is lost
    (sets.folder / "mine" / "mine.tale").write_text("# from another editor")
    sets.save({**old, **new}, "# six cards", 409)
    assert sets("open", set="mine")["script"] == "# from another editor"


def test_names_stay_distinct_and_a_deletion_can_be_undone(sets, monkeypatch):
    monkeypatch.setattr(limits, "DELETED_SETS", 2)
    assert [sets.new()["name"] for _ in range(2)] == ["Mine", "Mine 2"]
    assert "already a set" in sets("rename", 409, set="mine-2", name="MINE")["error"]
    sets("delete", set="mine")
    assert sets.new("# the third")["id"] == "mine-3"
    assert sets("restore", set="mine")["script"] == TEACUPS
    assert sets.names() == ["Mine", "Mine 2", "Mine 3"]
    for each in ("mine", "mine-2", "mine-3"):
        sets("delete", set=each)
    assert (sets.names(), len(sets.names("deleted"))) == ([], 2)


@pytest.mark.parametrize("name", ["../../up", "C:\\up", "con", "空賊", ".deleted"])
def test_any_name_gets_a_folder_among_the_sets(sets, name):
    made = sets.new(name=name)
    assert made["name"] == name
    assert [each.name for each in sets.folder.iterdir()] == [made["id"]]
    assert sets("open", set=made["id"]) == made


@pytest.mark.parametrize("set_id", ["", "..", "../sets/mine", "mine/", "mine\0", "x" * 300])
def test_only_a_sets_own_id_reaches_it(sets, set_id):
    sets.new()
    for route in ("open", "delete", "restore", "ratings", "news"):
        sets(route, 404, set=set_id)


def test_the_limits_are_named(sets, monkeypatch):
    for name, value in {"SERVED_SETS": 1, "SET_PICTURE_BYTES": 150, "UPLOAD_BYTES": 2000}.items():
        monkeypatch.setattr(limits, name, value)
    assert "1 to 60" in sets("create", 400, name=" ")["error"]
    image = sets.illustrated()
    assert "limit of 1 sets" in sets("create", 409, name="More")["error"]
    assert "limit" in sets.upload("big.tale", b"#" * 2001, 413)["error"]
    assert "pictures past" in sets.upload("more.png", png("blue"), 413, set="mine")["error"]
    assert sets.get("image", set="mine", path=image).status_code == 200
    sets.save(sets("open", set="mine"), TEACUPS)
    sets.upload("more.png", png("blue"), set="mine")  # in place of the one that is now unused


def test_a_picture_goes_with_its_card_to_a_copy_a_download_and_a_friend(sets):
    image, script = sets.illustrated(), sets("open", set="mine")["script"]
    (card,) = sets("check", set="mine", ruleset="standard", script=script)["cards"]
    assert (card["image"], card["face"]["image"]) == (image, True)
    copy = sets.new(script, set="mine")
    again = sets.upload("mine.zip", sets.get("download", set="mine").content)
    assert (again["script"], again["notes"]) == (script, [])
    _, friend = sets.site.create("standard", ["human", "human"], sets=["mine"])
    shown = [sets.get("image", set=each["id"], path=image) for each in (copy, again)]
    shown.append(sets.site.client.get(f"{friend.link}image", params={"card": "Teacups"}))
    assert {Image.open(io.BytesIO(each.content)).size for each in shown} == {(30, 20)}
    assert sets.site.menu()["games"][0]["purpose"] == "With Mine"


@pytest.mark.parametrize("written", ["../../secret.png", "{folder}/secret.png", "link.png"])
def test_no_picture_outside_the_sets_folder_is_read(sets, monkeypatch, written):
    secret, written = sets.folder.parent / "secret.png", written.format(folder=sets.folder.parent)
    secret.write_bytes(png())
    made = sets.new(f'{TEACUPS}  image = "{written}"')
    (sets.folder / "mine" / "link.png").symlink_to(secret)
    read, reader = [], files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda path: read.append(path) or reader(path))
    (fault,) = sets("check", set="mine", ruleset="standard", script=made["script"])["faults"]
    assert "the set has no picture" in fault["message"]
    assert sets.get("image", set="mine", path=written).status_code == 404
    link = sets("play", set="mine", cards=[])["link"]
    assert sets.site.client.get(f"{link}image", params={"card": "Teacups"}).status_code == 404
    assert "the image of `Teacups`" in sets("export", 400, set="mine", format="pdf")["error"]
    assert sets.get("download", set="mine").text.startswith("card")
    assert sets.get("download", set="mine", name=written).status_code == 404
    assert secret not in [each.resolve() for each in read]


def test_a_zip_is_unpacked_only_into_its_set(sets, tmp_path):
    strays = ["../up.png", f"{tmp_path}/top.png", "art/../../up.png", "plugin.py"]
    made = sets.upload(
        "a.zip", zipped(dict.fromkeys([*strays, "art/a.png"], png()) | {"a.tale": ACE})
    )
    assert len(made["notes"]) == len(strays)
    assert list(tmp_path.rglob("*.p*")) == [sets.folder / "a" / "art" / "a.png"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.py", b"print(1)", "cannot be opened as a set"),
        ("a.zip", b"PK", "`a.zip` is damaged"),
        ("a.zip", zipped({"a.tale": "", "b.tale": ""}), "it has 2"),
        ("a.zip", zipped({f"{n}.png": "" for n in range(1001)}), "limit of 1,000 files"),
        ("a.zip", zipped({"a.tale": "", "a.png": "text"}), "`a.png` is damaged"),
        ("dir/a.tale", png(), "a.tale:1:1: error: this is not a text file"),
        ("a.xlsx", b"text", "a.xlsx"),
        ("a.tale", b"#" * 100_001, "limit of 100,000"),
    ],
    ids=range(8),
)
def test_a_bad_upload_is_refused_and_leaves_nothing(sets, name, content, message):
    error = sets.upload(name, content, 400)["error"]
    assert message in error
    assert str(sets.folder) not in error
    assert list(sets.folder.glob("*")) == []


def test_a_sheet_becomes_a_script_and_its_faults_are_told_by_cell(sets):
    sheet = "name,kind,maneuver,script\nTeacups,Cargo,4,\nGust,Action,five,play: draw 1\n"
    made = sets.upload("My Sheet.csv", sheet.encode())
    assert (made["name"], made["script"].count("card ")) == ("My Sheet", 2)
    (note,) = made["notes"]
    assert note.startswith("My Sheet.csv:3:")
    found = sets("check", set=made["id"], ruleset="standard", script=made["script"])
    first, last = found["outline"][1]["parts"][0]
    assert [first <= each["line"] <= last for each in found["faults"]] == [True]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n  a = 1", '\n  image = "p"\n  a = 1'),
        (" a = 1", ' image = "p", a = 1'),
        (' a = "é", image = "o\\"ld" # note', ' a = "é", image = "p" # note'),
        ("\n  play: draw 1", '\n  play: draw 1\n\namend card "A": image = "p"\n'),
    ],
)
def test_a_picture_is_written_into_its_card(before, after):
    head = 'card "B" is K: a = 1\ncard "A" is K:'
    assert outline.with_picture(head + before, "A", "p") == head + after


def test_every_kind_has_a_starter_that_can_be_tried(sets):
    made = sets.new()
    starters = sets("check", set="mine", ruleset="standard", script="")["starters"]
    sets.save(made, "\n".join(starters.values()))
    assert (
        "This game is solitaire"
        in sets("play", set="mine", cards=["The Harbour Baron"])["notes"][1]
    )
    cards = ["Captain Marigold", "Gull Rock", "Wing Walker", "Tailwind"]
    state = first_turn(sets, cards)
    assert [names_in(state, "p1.character"), names_in(state, "ring").count("Gull Rock")] == [
        ["Captain Marigold"],
        1,
    ]
    assert {"Wing Walker", "Tailwind"} <= set(names_in(state, "p1.hand"))
    assert sets.site.menu()["games"][0]["purpose"] == f"Trying {', '.join(cards)}, from Mine"


def test_a_villain_and_a_card_with_no_copies_can_be_tried(sets):
    villain = 'card "Baron" is Solitaire: side = red, maneuver = 9\n'
    sets.new(f"{villain}{TEACUPS}  copies = 0", ruleset="solitaire")
    state = first_turn(sets, ["Baron", "Teacups"])
    assert names_in(state, "khan.character") == ["Baron"]
    assert "Teacups" in names_in(state, "p1.hand")


def first_turn(sets, cards):
    link = sets("play", set="mine", cards=cards)["link"]
    seat = Seat(sets.site.client, link)
    while not (scene := seat.wait())["turn_number"]:
        seat.choose(scene["decision"]["choices"][0]["text"])
    return sets.site.lobby.seat(link.split("/")[2])[0].session.state


def names_in(state, zone):
    cards = api.cards_in(state, state.program.zone_named[zone])
    return [api.Card(state, each).face.name for each in cards]


def test_a_rating_is_kept_with_what_it_was_for(sets, open_site):
    script = 'card "Lamp" is Action:\n  maneuver = 5\n  play: win you'
    sets.new(script)
    sets("rate", 400, set="mine", cards=["Baloo"], seconds=5)
    sets("rate", set="mine", cards=["Lamp"], seconds=600)
    while not (rating := sets("news", set="mine")["rating"])["result"]:
        assert rating["running"], rating
        time.sleep(0.05)
    stopped = sets("stop", set="mine")["rating"]
    assert not stopped["running"]
    assert (stopped["cards"], stopped["result"][0]["trials"] > 0) == ({"Lamp": script}, True)
    restarted = Sets(open_site())
    assert restarted("ratings", set="mine")["ratings"] == [stopped]
    same, other = (
        restarted("check", set="mine", ruleset=each, script=f'{script}\n  flavour = "New."')[
            "digests"
        ]
        for each in ("standard", "long-haul")
    )
    assert same == stopped["digests"]
    assert other["rules"] != same["rules"]


def test_a_rating_that_cannot_be_made_says_why():
    ours, theirs = multiprocessing.Pipe()
    rating.report_to(theirs, Setup("kuhn"), ACE, ["Deuce"], 1)
    assert "no card `Deuce`" in ours.recv()["error"]
    rating.report_to(theirs, Setup("kuhn"), ACE, ["Ace"], 0.2)
    assert "No shipped cards" in ours.recv()["why_no_shipped"]
    assert ours.recv()["result"][0]["name"] == "Ace"
    ours.close()


def test_a_set_is_exported_without_the_servers_cards_or_their_pictures(open_site, tmp_path):
    (tmp_path / "house.png").write_bytes(png())
    (tmp_path / "house.tale").write_text('card "House" is Cargo: maneuver = 3, image = "house.png"')
    sets = Sets(open_site(Table(Setup(cards=(str(tmp_path),)))))
    made = sets("rename", set=sets.new()["id"], name="Tea/Café")
    done = sets("export", set="mine", format="pdf")
    assert (done["name"], done["summary"]) == ("Tea_Café.pdf", "1 card on 1 page")
    both = sets("export", set="mine", format="pdf", only=False, names=["House", "Teacups"])
    assert both["summary"] == "2 cards on 1 page"
    sets.save(made, f'{TEACUPS}  image = "../../../house.png"')
    assert "leads outside" in sets("export", 400, set="mine", format="pdf")["error"]


def test_exports_are_kept_in_the_sets_folder(sets):
    pytest.importorskip("pypdfium2")
    sets.illustrated()
    pdf = sets("export", set="mine", format="pdf", paper="card", bleed=3)
    assert sets.get("download", set="mine", name=pdf["name"]).content[:4] == b"%PDF"
    deck = sets("export", set="mine", format="tts")
    archive = zipfile.ZipFile(
        io.BytesIO(sets.get("download", set="mine", name=deck["name"]).content)
    )
    (saved,) = [archive.read(each) for each in archive.namelist() if each.endswith(".json")]
    assert b"exports" in saved
    assert set(archive.namelist()) < {
        each.name for each in (sets.folder / "mine/exports").iterdir()
    }
    assert "must be a number" in sets("export", 400, set="mine", format="pdf", bleed="3")["error"]
