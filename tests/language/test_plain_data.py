"""Whatever a name or a text looks like to Python, Rich, Markdown or a terminal, it is only data."""

import builtins
import json
import keyword
import shutil

import pytest

import talespin
from support import ROOT
from talespin.language.syntax.keywords import KEYWORDS, quoted
from talespin.lsp import completion, lookup
from talespin.lsp.workspace import Workspace

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
NAMES = [
    *(word for word in keyword.kwlist if word not in KEYWORDS and word not in ("break", "return")),
    *("__class__", "__builtins__", "__import__", "__debug__", "_", "_0", "_1", "self"),
    *("s", "paused", "v1", "t0", "v2_items", "routine0", "constant1", "len", "exec", "eval"),
    # Python would fold each of these into the name before it.
    *("fi", "\ufb01", "x", "\uff58", "a", "\u0430"),
]
TITLES = ['"); import os #', "{0} {who} {{", "[bold red]x[/] [/]", "a\\", "%s $1 \\g<0>", "<b>`*_"]
DEAL = "amend action set_up:\n  for card in box: move card to p1.hand\n"


@pytest.fixture
def toy(tmp_path):
    shutil.copy(TOY, tmp_path)
    return ["toy.tale", "--cards", "odd.tale"]


def trail(state):
    return state.view("p1")["variables"]["trail"]


def test_each_name_is_its_own_local_parameter_and_label(write):
    lines = [f"let {name} = roll 1\n    set {name} += {n}" for n, name in enumerate(NAMES)]
    lines += ["ask you:", *(f"  {name}: mark 0" for name in NAMES), *(f"mark {x}" for x in NAMES)]
    lines += [f"report {', '.join(NAMES).join('[]')}"]
    script = f"value last_of({', '.join(f'{x}: Number' for x in NAMES)}): {NAMES[-1]}\n"
    items = ", ".join(f"all[{n}]" for n in range(1, len(NAMES) + 1))
    script += f"action report(all: [Number]): mark last_of({items})\n"
    script += 'card "X" is Spell:\n  use:\n' + "".join(f"    {line}\n" for line in lines)
    before = dict(vars(builtins))
    state = talespin.load(TOY, cards=[write("odd.tale", DEAL + script)]).start(0)
    state.choose("cast X")
    assert list(state.decision.choices) == NAMES
    state.choose("__class__")
    assert trail(state) == [0, *range(1, len(NAMES) + 1), len(NAMES)]
    assert vars(builtins) == before


@pytest.mark.parametrize(
    ("declaration", "use"),
    [
        ("variable NAME: Number = N", "mark NAME"),
        ("value NAME, shown: N", "mark NAME"),
        ("option NAME = N", "mark NAME"),
        ("field NAME: Number = N", "mark this.NAME"),
        ("counter NAME", "set this.NAME = N\n    mark this.NAME"),
        ("action NAME: nothing\nafter NAME: mark N", "NAME"),
        ("zone NAME of each seat", "move this to you.NAME\n    mark count(you.NAME) * N"),
        ("keyword NAME", 'let word = NAME\n    say "{word}"\n    mark N'),
    ],
)
def test_each_name_can_be_declared(write, declaration, use):
    def each(form):
        return "".join(
            name.join(part.replace("N", str(n)) for part in form.split("NAME")).replace(
                f"{n}umber", "Number"
            )
            for n, name in enumerate(NAMES)
        )

    script = each(f"{declaration}\n") + 'card "X" is Spell:\n  use:\n' + each(f"    {use}\n")
    game = talespin.load(TOY, cards=[write("odd.tale", DEAL + script)])
    state = game.start(0)
    state.choose("cast X")
    assert trail(state) == list(range(len(NAMES)))
    json.dumps(state.view("p1"))


def cards(body):
    return "".join(f'card "{quoted(title)}" is Spell:\n  use: {body}\n' for title in TITLES)


def test_a_title_reaches_choices_logs_and_views_as_written(write):
    script = DEAL + cards('say "Cast {this}, {{this}} [/]"')
    state = talespin.load(TOY, cards=[write("odd.tale", script)]).start(0)
    assert [card["name"] for card in state.view("p1")["seats"]["p1"]["zones"]["hand"]] == TITLES
    for title in TITLES:
        state.choose(f"cast {title}")
        assert f"Cast {title}, {{this}} [/]" in state.log("p2")


def test_commands_show_a_title_as_written(run, write, toy):
    ending = "after phase main: win p1\nforbid done if count(who.hand) > 0\n"
    write("odd.tale", DEAL + ending + cards("gain 1"))
    for command in (["cards", *toy], ["play", *toy, "--seats", "random"]):
        ran = run(*command)  # a line of the log starts with a capital
        assert ran.status == 0
        assert [title for title in TITLES if title not in ran.out.replace("A\\", "a\\")] == []


def test_errors_show_a_title_as_written(run, write, toy):
    write("odd.tale", cards("gain 1") * 2)
    ran = run("check", "--ruleset", *toy)
    assert [title for title in TITLES if f"card `{title}` is already" not in ran.out] == []
    write("odd.tale", DEAL + "forbid done\n" + cards('fail "{this} failed"'))
    ran = run("play", *toy, "--seats", "random")
    assert ran.status == 1
    assert any(f"{title} failed" in ran.out + ran.err for title in TITLES)


@pytest.mark.parametrize("escape", ["\x1b[2J", "\x9b2J", "\x07", "\u202e"])
def test_a_control_character_never_reaches_the_terminal(run, write, toy, escape):
    write("odd.tale", f'card "A{escape}" is Spell:\n  use: gain {escape} # {escape}\n')
    ran = run("check", "--ruleset", *toy)
    assert ran.status == 1
    assert escape[0] not in ran.out + ran.err
    write("odd.tale", f"# Clears {escape} [/] it.\naction wipe: nothing\n")
    ran = run("rules", *toy)
    assert "Clears \ufffd" in ran.out
    assert escape[0] not in ran.out


def test_an_editor_gets_no_link_image_or_html(tmp_path):
    script = "# See ![a](b.png) <img src=c> \x1b and `[Card]`.\naction __x__: nothing\n"
    workspace = Workspace(str(TOY))
    document = workspace.edit("odd", None, script + cards("__x__") + 'amend card "')
    hover = lookup.hover(workspace, document, lookup.find(workspace, document, 2, 9))
    assert "See !\\[a](b.png) \\<img src=c> \ufffd and `[Card]`." in hover
    for n, title in enumerate(TITLES):
        assert lookup.find(workspace, document, 3 + 2 * n, 7).meaning.name == title
    offered = completion.complete(workspace, document, len(document.lines), 13)
    assert [item.name for item in offered] == list(map(quoted, TITLES))
