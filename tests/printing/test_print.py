import os

import pypdf
import pypdfium2
import pytest
from PIL import Image
from pymupdf_fonts import myfont

from talespin import limits


def pages(path="cards.pdf"):
    return pypdf.PdfReader(path).pages


def text_of(page):
    return " ".join(page.extract_text().split())


def places(page):
    """The corner of each card on a page."""
    moves = [numbers for numbers, operator in page.get_contents().operations if operator == b"cm"]
    return [(float(each[4]), float(each[5])) for each in moves if each[4] or each[5]]


def rendered(path="cards.pdf"):
    return pypdfium2.PdfDocument(path)[0].render().to_pil().convert("RGB")


def test_the_shipped_set_prints_whole_with_no_warning(run):
    ran = run("print")
    total = int(run("cards").out.split()[-3])
    assert (ran.status, ran.err) == (0, "")
    assert f"{total} cards on {-(-total // 9)} pages" in ran.out
    assert sum(len(places(page)) for page in pages()) == total
    assert "Baloo" in text_of(pages()[0])


def test_the_maneuver_is_on_both_edges(run, write):
    write("mine.tale", 'card "Teacups" is Cargo: maneuver = 2')
    run("print", "--cards", "mine.tale", "--name", "teacups")
    assert text_of(pages()[0]).count("CLOUD COVER") == 2
    x, y = places(pages()[0])[0]
    card = rendered().crop((x, 842 - y - 252, x + 180, 842 - y))
    for each in (card, card.rotate(180)):
        assert each.getpixel((11, 18)) == (0x22, 0x26, 0x2E)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_nine_poker_cards_fill_the_middle_of_a_page(print_tiny, paper, size):
    cards = 'card "A" is Thing: copies = 10\ncard "Gone" is Thing: copies = 0'
    print_tiny(cards, "--paper", paper)
    first, second = pages()
    assert (round(first.mediabox.width), round(first.mediabox.height)) == size
    xs, ys = (sorted(set(each)) for each in zip(*places(first), strict=True))
    assert xs == pytest.approx([size[0] / 2 + n for n in (-270, -90, 90)], abs=0.2)
    assert ys == pytest.approx([size[1] / 2 + n for n in (-378, -126, 126)], abs=0.2)
    assert len(places(second)) == 1
    assert "Gone" not in text_of(second)
    margin = rendered().convert("L")
    for x in (*xs, xs[-1] + 180):
        mark = margin.crop((x - 2, size[1] - ys[0] + 5, x + 2, size[1] - ys[0] + 12))
        assert mark.getextrema()[0] < 200


def test_backs_are_mirrored(print_tiny):
    ran = print_tiny('card "A" is Thing: copies = 4', "--backs", "--paper", "letter")
    front, back = pages()
    assert places(back) == [(612 - x - 180, y) for x, y in places(front)]
    assert "long edge" in ran.out


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "Łódź Ελένη Жанна ệ", "(a) &amp;"])
def test_a_name_is_printed_as_written(print_tiny, name):
    assert print_tiny(f'card "{name}" is Thing: weight = 1').err == ""
    assert name in text_of(pages()[0])


def test_a_missing_character_is_named_and_another_font_can_supply_it(print_tiny, tmp_path):
    card = 'card "Dots ⣿" is Thing: weight = 1'
    ran = print_tiny(card)
    assert "cards.tale:1:6: warning: the font lacks U+28FF BRAILLE PATTERN DOTS-12345678" in ran.err
    assert "Dots ?" in text_of(pages()[0])
    (tmp_path / "spare.ttf").write_bytes(myfont("cascadia"))
    assert print_tiny(card, "--font", "spare.ttf").err == ""
    assert "?" not in text_of(pages()[0])
    assert "is not a TrueType font" in print_tiny(card, "--font", "tiny.tale").err


def test_a_script_that_needs_shaping_is_warned_of(print_tiny):
    assert "will not read properly" in print_tiny('card "שלום" is Thing: weight = 1').err


def test_long_text_shrinks_before_anything_is_lost(print_tiny):
    words = "All work and no play. " * 40
    assert print_tiny(f'card "A" is Thing: text = "{words}End"').err == ""
    assert text_of(pages()[0]).endswith(words + "End")


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        (f'text = "{"word " * 900}"', "no room for its text"),
        (f'text = "{"w" * 5000}"', "no room for its text"),
        ('text = "{}"'.format("line\\n" * 60), "no room for its text"),
        (f'flavour = "{"word " * 900}"', "no room for its flavour, which is left out"),
    ],
    ids=["words", "one word", "lines", "flavour"],
)
def test_what_cannot_fit_is_warned_of(print_tiny, fields, warning):
    ran = print_tiny(f'card "A" is Thing:\n  {fields}')
    assert ran.status == 0
    assert f"cards.tale:2:3: warning: `A` has {warning}" in ran.err


def test_a_long_name_or_kind_is_warned_of(print_tiny):
    kind = "K" + "a" * 90
    ran = print_tiny(
        f'kind {kind} is Thing: fields [weight]\ncard "{"N" * 300}" is {kind}: weight = 1'
    )
    assert "no room for its name" in ran.err
    assert "no room for its kind" in ran.err


def test_only_prints_new_cards_changed_ones_and_extra_copies(run, write):
    write(
        "mine.tale",
        """
        card "Teacups" is Cargo: maneuver = 4, copies = 2
        amend card "Cargo Winch": flavour = "Oiled."
        amend card "Baloo": copies = 2
        """,
    )
    assert "4 cards on 1 page." in run("print", "--cards", "mine.tale", "--only").out
    found = text_of(pages()[0])
    assert [found.count(name) for name in ("Teacups", "Cargo Winch", "Baloo")] == [2, 1, 1]


def test_only_keeps_the_options_and_plugins_that_the_set_needs(run, write, ruleset):
    write("tiny.tale", ruleset + "    option size = 1\n")
    write("more.tale", "kind Extra is Thing: fields [weight]")
    write("base.tale", 'card "Old" is Extra: weight = 1')
    write("new.tale", 'card "New" is Extra: weight = 1')
    flags = ["--plugin", "more.tale", "--base", "base.tale", "--option", "size=2", "--only"]
    ran = run("print", "tiny.tale", *flags, "--cards", "new.tale")
    assert "1 card on" in ran.out, ran.err
    assert (
        "neither new"
        in run("print", "tiny.tale", *flags, "--cards", "new.tale", "--name", "Old").err
    )


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["-o", "tiny.tale"], 2, "must end in .pdf"),
        (["-o", "no/where.pdf"], 1, "there is no folder `no`"),
        (["-o", "folder.pdf"], 1, "cannot write `folder.pdf`"),
        (["--name", "Anvel"], 1, "did you mean `Anvil`?"),
        (["--name", "Gone"], 1, "`Gone` has no copies"),
        (["--paper", "a3"], 2, "a3"),
    ],
)
def test_a_bad_request_writes_nothing(print_tiny, tmp_path, flags, status, message):
    (tmp_path / "folder.pdf").mkdir()
    ran = print_tiny('card "Anvil" is Thing: weight = 1\ncard "Gone" is Thing: copies = 0', *flags)
    assert ran.status == status
    assert message in ran.err
    assert {path.name for path in tmp_path.iterdir()} == {"folder.pdf", "set", "tiny.tale"}


def test_nothing_new_is_refused(run):
    assert "no card is new or changed" in run("print", "kuhn", "--only").err


@pytest.mark.parametrize(
    ("file", "mode", "colour", "seen"),
    [
        ("a.png", "RGBA", (0, 255, 0, 255), (0, 255, 0)),
        ("a.png", "RGBA", (0, 255, 0, 0), (0xF7, 0xEE, 0xD8)),
        ("a.png", "I;16", 0x8080, (128, 128, 128)),
        ("a.jpg", "RGB", (0, 255, 0), (0, 255, 0)),
        ("a.jpg", "CMYK", (255, 0, 255, 0), (0, 255, 0)),
        ("a.gif", "RGB", (0, 255, 0), (0, 255, 0)),
    ],
)
def test_an_image_is_found_from_the_cards_file(print_tiny, tmp_path, file, mode, colour, seen):
    (tmp_path / "set/art").mkdir(parents=True)
    Image.new(mode, (40, 30), colour).save(tmp_path / "set/art" / file)
    ran = print_tiny(f'card "A" is Thing: image = "../art/{file}"', file="set/things/a.tale")
    assert ran.err == ""
    assert rendered().getpixel((60, 120)) == pytest.approx(seen, abs=3)


def test_every_bad_image_is_an_error_at_its_line(print_tiny, tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    Image.effect_noise((90, 90), 50).save(tmp_path / "outside.png")
    Image.new("1", (9000, 9000)).save(folder / "huge.png")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop.png").symlink_to("loop.png")
    (folder / "half.png").write_bytes((tmp_path / "outside.png").read_bytes()[:900])
    os.mkfifo(folder / "pipe.png")
    faults = {
        "../outside.png": "leads outside the set's folder",
        "..\\\\outside.png": "leads outside the set's folder",
        "link.png": "leads outside the set's folder",
        "up/outside.png": "leads outside the set's folder",
        tmp_path / "outside.png": "relative to this file",
        "hall.png": "did you mean `half.png`?",
        "loop.png": "there is no file",
        "x" * 300: "there is no file",
        "half.png": "is damaged",
        "cards.tale": "is not a PNG",
        "pipe.png": "is not a file",
        "huge.png": "megapixels",
    }
    cards = [f'card "C{n}" is Thing: image = "{path}"' for n, path in enumerate(faults)]
    ran = print_tiny("\n".join(cards))
    errors = [line for line in ran.err.splitlines() if ": error: " in line]
    for number, (error, message) in enumerate(zip(errors, faults.values(), strict=True), 1):
        assert error.startswith(f"set/cards.tale:{number}:")
        assert message in error
    assert ran.status == 1
    assert not (tmp_path / "cards.pdf").exists()


def test_a_lone_files_set_is_its_own_folder(run, write, ruleset, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    write("set/a.tale", 'card "A" is Thing: image = "../a.png"')
    write("set/tiny.tale", ruleset + '    card "B" is Thing: image = "../a.png"\n')
    assert run("print", "set/tiny.tale", "--cards", "set/a.tale").err.count("leads outside") == 2


def test_a_sheets_image_is_beside_the_sheet(print_tiny, tmp_path):
    ran = print_tiny("name,kind,image\nA,Thing,a.png\n", file="set/cards.csv")
    assert "cards.csv:2:" in ran.err
    Image.new("RGB", (4, 4)).save(tmp_path / "set/a.png")
    assert print_tiny("name,kind,image\nA,Thing,a.png\n", file="set/cards.csv").status == 0


@pytest.mark.parametrize(("path", "status"), [("a.png", 0), ("../a.png", 1)])
def test_a_default_image_is_held_to_the_folder_of_its_script(print_tiny, tmp_path, path, status):
    (tmp_path / "set").mkdir()
    for file in ("a.png", "set/a.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / file)
    ran = print_tiny(f'card "A" is Thing: weight = 1\namend field image: Text = "{path}"')
    assert ran.status == status
    assert ("set/cards.tale:2:" in ran.err and "leads outside" in ran.err) == bool(status)


def test_a_set_that_cannot_be_played_yet_is_printed(run, write, ruleset, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 1_000)
    endless = ruleset.replace("end_game []", "nothing")
    ran = run("print", write("tiny.tale", endless + '    card "Anvil" is Thing\n'))
    assert (ran.status, ran.err) == (0, "")
    assert "Anvil" in text_of(pages()[0])
