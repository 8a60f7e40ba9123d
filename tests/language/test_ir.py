"""The IR is plain data, its verifier refuses what is malformed, and every primitive is in use."""

import ast
import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import talespin
from talespin.errors import Position, Source
from talespin.kernel.observer import Observer
from talespin.kernel.types import CARD, FLAG, NUMBER, Type
from talespin.language import compiler, pipeline
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.ir import verifier
from talespin.language.pygen.operations import FAST, GENERAL, GLOBALS

AT, ELSEWHERE = (Position(Source(name, ""), 1, 1) for name in ("a.tale", "b.tale"))
ONE, N, ITEM = ir.number(1), ir.Local("n", NUMBER), ir.Local("item", NUMBER)
ACTION = ir.Routine("action", AT, [N])
VALUE = ir.Routine("value", AT, [N], NUMBER)
BREAK = ir.Jump(AT, "break")
ASK = p.RUN_OFFERED(ONE, ONE)


def name_of(primitive):
    return primitive.name


def do(value):
    return ir.Do(AT, value)


def test_the_verifier_accepts_every_kind_of_node():
    each = ir.Each(ITEM, ir.Copy(p.LIST(N)), p.LESS(ITEM, N), ir.Call(VALUE, [ITEM]))
    body = [
        ir.ForEach(AT, ITEM, each, [ir.If(AT, ir.TRUE, [BREAK])]),
        ir.While(AT, ir.FALSE, [do(ir.Call(ACTION, [ONE])), do(ASK)]),
        ir.Try(AT, [ir.Assign(AT, N, ir.Let(ITEM, ONE, ITEM))]),
        ir.Return(AT, ir.table("player count", NUMBER)),
    ]
    assert verifier.verify(VALUE, body, "lowering") is None


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (ir.Do(ELSEWHERE, ONE), "a line of another file"),
        (BREAK, "`break` outside a loop"),
        (ir.While(AT, ir.TRUE, [ir.Try(AT, [BREAK])]), "`break` outside a loop"),
        (ir.Try(AT, [do(ASK)]), "a pause inside `try`"),
        (ir.Try(AT, [do(ir.Call(ACTION, [ONE]))]), "a pause inside `try`"),
        (ir.Return(AT), "a missing result"),
        (ir.Return(AT, ir.TRUE), "Flag where Number"),
        (ir.Assign(AT, N, ir.TRUE), "Flag where Number"),
        (ir.If(AT, ONE, []), "Number where Flag"),
        (ir.If(AT, ir.TRUE, [], [BREAK]), "outside a loop"),
        (ir.While(AT, ONE, []), "Number where Flag"),
        (ir.ForEach(AT, ITEM, p.LIST(ir.TRUE), []), r"\[Flag\] where \[Number\]"),
        (do(p.ADD(ONE)), "1 operands for 2 parameters"),
        (do(p.ADD(ONE, ir.TRUE)), "Flag where Number"),
        (do(p.EQUAL(ONE, ir.default(CARD))), "Card where Number"),
        (do(p.LIST(ONE, ir.TRUE)), "Flag where Number"),
        (do(ir.Call(VALUE, [])), "0 operands for 1 parameters"),
        (do(ir.Call(VALUE, [ir.TRUE])), "Flag where Number"),
        (do(ir.Each(ITEM, p.LIST(ONE), ONE, ITEM)), "Number where Flag"),
        (do(ir.Let(ITEM, ir.TRUE, ITEM)), "Flag where Number"),
        (do(ITEM), "`item` is never given a value"),
        (do(p.ADD(ir.Let(ITEM, ONE, ITEM), ITEM)), "`item` is never given a value"),
        (do(ir.Each(ITEM, p.LIST(ITEM), None, ONE)), "`item` is never given a value"),
        (do(p.NEGATE(p.ROLL(ONE))), "`roll` inside an expression"),
        (do(p.IS_PAUSED(ir.Call(ACTION, [ONE]))), "an action inside an expression"),
        (do(ir.Const((1, print), ir.TUPLE)), "is not plain data"),
        (do(ir.Const({}, FLAG)), "is not plain data"),
    ],
)
def test_the_verifier_refuses(statement, fault):
    with pytest.raises(verifier.InvalidIR, match=f"^after folding: .*{fault}"):
        verifier.verify(VALUE, [statement], "folding")


def test_every_primitive_has_an_implementation():
    assert set(GENERAL) == set(p.ALL.values()) >= set(FAST)


def test_every_primitive_is_used():
    """By a stage before the back end, or by a `kernel ...` line of the kernel's scripts."""
    root = Path(talespin.__file__).parent
    stages = [path for path in (root / "language").rglob("*.py") if path.name != "operations.py"]
    used = {name for path in stages for name in re.findall(r"\bp\.([A-Z_]+)", path.read_text())}
    scripts = "".join(path.read_text() for path in (root / "kernel").rglob("*.tale"))
    used |= {name.upper() for name in re.findall(r"kernel (\w+)\(", scripts)}
    assert set(p.ALL) - used == set()


@pytest.mark.parametrize("primitive", [x for x in GENERAL if callable(GENERAL[x])], ids=name_of)
def test_a_function_takes_the_state_and_then_the_operands(primitive):
    signature = inspect.signature(GENERAL[primitive])
    assert "state" in signature.bind("state", *primitive.parameters).arguments


def evaluated(node):
    """The operands of a template, in the order in which Python evaluates them."""
    match node:
        case ast.Call(ast.Name("keep"), [ast.Name(name)]):
            return [f"keep{name}"]
        case ast.Name(name):
            return [name] if name.startswith("_") else []
        case ast.IfExp(test, then, otherwise):
            parts = [test, then, otherwise]
        case ast.Assign(targets, value):
            parts = [value, *targets]
        case _:
            parts = ast.iter_child_nodes(node)
    return [name for part in parts for name in evaluated(part)]


TEMPLATES = {primitive: how for primitive, how in GENERAL.items() if isinstance(how, str)}
ONLY_GIVES_A_TYPE = {p.VARIABLE: "_1", p.ASCENDING: "_1", p.ALL_BEST: "_1", p.AS_LAST_KNOWN: "_2"}
TAKES_A_LOCAL = {p.LISTENER_APPLIES, p.RUN_LISTENER, p.CALL_LISTENER}


@pytest.mark.parametrize("primitive", TEMPLATES, ids=name_of)
def test_a_template_evaluates_each_operand_once_and_in_order(primitive):
    found = evaluated(ast.parse(TEMPLATES[primitive]))
    wanted = [f"_{n}" for n in range(len(primitive.parameters))]
    wanted = [name for name in wanted if name != ONLY_GIVES_A_TYPE.get(primitive)]
    if primitive in TAKES_A_LOCAL:
        found = ["_0", *(name for name in found if name != "_0")]
    if found[-1:] == ["_"]:
        found, wanted = found[:-1], wanted[: len(found) - 1]
    else:
        assert primitive.rest is None
    assert found == wanted


@pytest.mark.parametrize("primitive", FAST, ids=name_of)
def test_a_fast_template_keeps_operands_in_order_and_before_it_uses_them(primitive):
    found = evaluated(ast.parse(FAST[primitive]))
    kept = [name for name in found if name.startswith("keep")]
    assert kept == sorted(set(kept))
    assert not [name for n, name in enumerate(found) if f"keep{name}" in found[n:]]
    assert callable(GENERAL[primitive]) or "general" not in FAST[primitive]


def test_templates_name_only_what_generated_code_is_given():
    trees = [ast.parse(each) for each in (*TEMPLATES.values(), *FAST.values())]
    names = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store) or name.id[0] == "_"}
    assert {name.id for name in names} - own - {*GLOBALS} == {"s", "keep", "general", "whole_frame"}


def reachable(root):
    """Everything that a module holds, short of the inside of a position or a type."""
    waiting, seen = [root], {}
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen[id(thing)] = thing
        if isinstance(thing, Position | Source | Type | ir.Primitive):
            continue
        if dataclasses.is_dataclass(thing):
            waiting += [getattr(thing, field.name) for field in dataclasses.fields(thing)]
        elif isinstance(thing, dict):
            waiting += [*thing, *thing.values()]
        elif isinstance(thing, list | tuple | frozenset):
            waiting += thing
        else:
            yield thing


@pytest.mark.parametrize(
    ("ruleset", "plugins"), [("standard", ["grudge", "catch_up"]), ("hearts", []), ("duel", [])]
)
def test_a_module_holds_no_python(monkeypatch, ruleset, plugins):
    made, real = [], pipeline.Pipeline
    monkeypatch.setattr(
        compiler, "Pipeline", lambda *given: made.append((given[0], real(*given))) or made[-1][1]
    )
    with compiler.observed_by(Observer()):
        talespin.load(ruleset, plugins=plugins)
    module, passes = made[-1]
    assert any(each.extern is not None for each in module.routines) == bool(plugins)
    bodies = [passes.finished(routine) for routine in module.routines[::10]]
    leaves = list(reachable([module, bodies]))
    assert {type(leaf) for leaf in leaves} <= {int, bool, str, type(None)}
    code = re.compile(r"\b_\d\b|\bs\.\w|\blambda\b")
    assert not [leaf for leaf in leaves if isinstance(leaf, str) and code.search(leaf)]
