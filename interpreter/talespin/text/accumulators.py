"""Words a local that starts empty and is filled in later: a list, a tally, a flag or a pick.

A script must declare such a local, but a person needs to be told only what to keep track of.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, ZONE
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.typed import is_read_of
from talespin.text import expressions
from talespin.text.context import Context
from talespin.text.patterns import is_narration, reads, walk_written
from talespin.text.terms import Claim, Group, Term, group_of, noun_for

Later = Sequence[typed.Node]

_TALLY = "the tally"


def changes(local: sym.Local, later: Later) -> list[typed.Set]:
    sets = (each for each in walk_written(*later) if isinstance(each, typed.Set))
    return [each for each in sets if is_read_of(each.target, local)]


def start(context: Context, node: typed.Let, later: Later) -> list[str] | None:
    """Give the local a term, and say how it starts. None if it is not worded as an accumulator."""
    local, sets = node.symbol, changes(node.symbol, later)
    if not (sets and isinstance(node.value, typed.Expression) and _is_empty(node.value)):
        return None
    is_whole = local not in context.handed_on  # no other ability changes it or reads it
    unsaid: list[typed.Set] = []
    if local.type == NUMBER and all(each.syntax.operator != "=" for each in sets):
        term = Term(_TALLY, NUMBER)
    elif local.type == FLAG and is_whole and _marks_one_outcome(local, sets, later):
        term, unsaid = Claim("that happened", "that never happened").term, sets
    elif local.type in (CARD, SEAT):
        how = _how_gathered(sets, later) if is_whole and not _repeats(sets[0], later) else ""
        unsaid = sets if how else []
        term = Term(f"the {how or 'noted'} {noun_for(local.type)}", local.type)
    elif element := local.type.element:
        how = _how_gathered(sets, later) if is_whole else ""
        unsaid = sets if how else []
        group = Group.of(element, f"{how} this way") if how else Group.of(element).narrowed("noted")
        term = group.term
    else:
        return None
    if term.text in context.taken:
        return None
    context.bind(local, term)
    context.accumulators.add(local)
    context.unsaid.update(unsaid)
    return ["start a tally at 0"] * (local.type == NUMBER)


def update(context: Context, node: typed.Set, value: Term) -> str | None:
    """A `set` of an accumulator. `value` is what it is given, or what is added or taken away."""
    target, sign = typed.written(node.target), node.syntax.operator
    if not (isinstance(target, typed.Name) and target.symbol in context.accumulators):
        return None
    current = expressions.term(context, target)
    if target.type == NUMBER and sign != "=":
        amount = f"{value.per[0]} for {value.per[1]}" if value.per else value.text
        verb, word = ("add", "to") if sign == "+=" else ("take", "from")
        return f"{verb} {amount} {word} {_TALLY}"
    if target.type == NUMBER:
        return None
    if value.type == ZONE:
        value = group_of(value).term
    if sign != "=":
        return f"{'note' if sign == '+=' else 'cross off'} {value.text}"
    if _is_empty(node.value):
        return f"forget {current.text}"
    return f"note {value.text} (in place of any noted before)"


def _is_empty(value: typed.Expression) -> bool:
    value = typed.written(value)
    if isinstance(value, typed.ListOf):
        return not value.items
    return isinstance(value, typed.Constant) and not value.data


def _blocks(later: Later) -> Iterator[tuple[typed.Node, Sequence[typed.Node]]]:
    """Each block of statements, with what it belongs to."""
    for node in walk_written(*later):
        if isinstance(node, typed.Node):
            for block in (getattr(node, "body", None), getattr(node, "otherwise", None)):
                if isinstance(block, Sequence):
                    yield node, [each for each in block if not is_narration(each)]


def _added_local(node: typed.Set) -> sym.Local | None:
    """The `x` of `set xs += [x]`, or of `set one = x`."""
    if isinstance(node.value, typed.Name) and not node.target.type.element:
        return node.value.symbol
    if node.syntax.operator != "+=" or not isinstance(node.value, typed.Call):
        return None
    added = typed.written(node.value.arguments[-1])
    if isinstance(added, typed.ListOf) and len(added.items) == 1:
        added = added.items[0]
    return added.symbol if isinstance(added, typed.Name) else None


def _how_gathered(sets: Sequence[typed.Set], later: Later) -> str:
    """`chosen` or `picked`, if the local gets just what one `ask` or `random` gives each time."""
    node, local = sets[0], _added_local(sets[0])
    if len(sets) > 1 or local is None or changes(local, later):
        return ""
    until = next(n for n, each in enumerate(later, 1) if node in walk_written(each))
    sources: list[tuple[str, bool]] = []  # each way that one comes, and whether it is added
    for owner, block in _blocks(later[:until]):
        if isinstance(owner, typed.Arm) and owner.chosen and owner.chosen.type == local.type:
            sources.append(("chosen", owner.chosen is local and _always_reaches(block, node)))
        for each in block:
            match each:
                case typed.Let(_, picked, typed.VerbCall(verb="random")):
                    sources.append(("picked", picked is local and _always_reaches(block, node)))
    return sources[0][0] if len(sources) == 1 and sources[0][1] else ""


def _repeats(node: typed.Set, later: Later) -> bool:
    loops = (
        each
        for each in walk_written(*later)
        if isinstance(each, typed.For | typed.Repeat | typed.While)
        or (isinstance(each, typed.Ask) and each.each)
    )
    return any(node in walk_written(loop) for loop in loops)


def _always_reaches(block: Sequence[typed.Node], node: typed.Set) -> bool:
    if node not in block:
        return False
    before = walk_written(*block[: block.index(node)])
    return not any(isinstance(each, typed.VerbCall) and each.verb in typed.JUMPS for each in before)


def _marks_one_outcome(local: sym.Local, sets: Sequence[typed.Set], later: Later) -> bool:
    """Whether a flag only records that one statement acted, for the next statement to test."""
    match sets, later:
        case [typed.Set(value=typed.Constant(data=True)) as node], [first, typed.If() as test, *_]:
            if reads(first)[local] != 1 or reads(*later[1:])[local] != reads(test.condition)[local]:
                return False
            beside = next((block for _, block in _blocks([first]) if node in block), [])
            done = [each for each in walk_written(first) if isinstance(each, typed.ActionCall)]
            return bool(done) and _always_reaches(beside, node) and set(done) <= set(beside)
    return False


def times_listed(context: Context, items: typed.Expression) -> tuple[Term, Term] | None:
    """The item and the list, where a filter only finds an item's repeats: `xs where it == x`."""
    listed, tests = typed.unfiltered(items)
    if len(tests) != 1 or not isinstance(test := tests[0].body, typed.Call):
        return None
    sides = [each for each in test.arguments if not is_read_of(each, tests[0].item)]
    is_gathered = any(is_read_of(listed, each) for each in context.accumulators)
    if test.symbol is not builtins.EQUAL or len(sides) != 1 or not is_gathered:
        return None
    if tests[0].item in reads(*sides):
        return None
    return expressions.term(context, sides[0]), expressions.term(context, listed)
