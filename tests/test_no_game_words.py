"""The engine knows no game: a game's words belong in its scripts."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORDS = re.compile(
    r"\b(?:artifact|baloo|cargo|crate|dogfight|karnage|khan|louie|lucky|maneuver|passenger|pilot"
    r"|ring|villain)s?\b|\b(?:your|its|the|a) hold\b|(?:who|you|seat|p\d)\.hold\b",
    re.IGNORECASE,
)
STATS = re.compile(r"\b(?:SHIPPING|RECEIVING)\b")
SUFFIXES = {".py", ".lark", ".tale", ".js", ".css", ".html", ".svg", ".template"}
# Generated, another project's, or a record of what the first release called things.
EXEMPT = ("web/static/vendor/", "types/", "web/released_scene.py")


def game_words(line):
    split = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", line)
    return WORDS.findall(split) + STATS.findall(line)


def test_words_are_found_inside_names():
    lines = ["cargo_goal = 5", "ringBoard(pieces)", "seat.hold", "a string, during tasks.hold(x)"]
    assert [len(game_words(line)) for line in lines] == [1, 1, 1, 0]


def test_the_engine_has_no_word_of_the_first_game():
    found = [
        f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
        for folder in (ROOT / "interpreter/talespin", ROOT / "grammar")
        for path in sorted(folder.rglob("*"))
        if path.suffix in SUFFIXES and not path.relative_to(folder).as_posix().startswith(EXEMPT)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if game_words(line)
    ]
    assert found == []
