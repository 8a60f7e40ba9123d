"""`talespin ir` prints what the compiler makes of one definition."""

import pytest

from talespin.language import compiler, pipeline

RULES = """
    ruleset sums:
      players 2
    option step = 2 * 3
    variable total: Number
    ability use
    kind Plain: abilities [use]
    card "Blank" is Plain: copies = 1
    card "Adder" is Plain:
      use: bump step
    action bump(amount: Number):
      set total += amount
      say "Now {total}."
    phase main:
      bump step
      win who
"""


@pytest.fixture
def ir(run, write):
    write("sums.tale", RULES)
    return lambda name, *flags: run("ir", name, "sums.tale", *flags)


def test_an_action_is_printed_with_its_types_and_script_lines(ir):
    ran = ir("bump")
    assert ran.status == 0
    assert "<action bump, line 10>(%cause: Card, %amount: Number, %who: Seat)" in ran.out
    assert "say(('Now ', {Number}, '.')" in ran.out
    assert "  # 11\n" in ran.out


def test_a_card_is_printed_by_its_name(ir):
    assert "<action bump, line 10>(" in ir("Adder").out
    assert ir("Blank").out == "`Blank` has nothing that runs.\n"


def test_every_pass_can_be_shown(ir, monkeypatch):
    monkeypatch.setattr(compiler, "lines_are_watched", lambda: False)
    heads = [line for line in ir("main", "--after", "all").out.splitlines() if line[:1] == "#"]
    assert set(heads) <= {f"# after {stage}" for stage in pipeline.STAGES}
    assert heads[-1] == f"# after {pipeline.STAGES[-1]}"
    assert "largest sum" in ir("bump").out
    assert "largest sum" not in ir("bump", "--after", "inlining").out


def test_a_wrong_name_or_pass_says_what_there_is(ir):
    assert "did you mean `bump`" in ir("bmup").err
    assert "choose from linking" in ir("bump", "--after", "parsing").err
