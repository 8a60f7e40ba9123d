"""Questions about the shape of a typed tree, which decide how it is worded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from talespin.kernel.types import Type
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import Builtin
from talespin.language.syntax import nodes

# What text can call `that card`: a local, or a variable that a window's phrase has introduced.
Referent = sym.Local | sym.Variable


def is_narration(node: object) -> bool:
    """Whether it is a `say`, or a loop or a branch that holds nothing else."""
    match node:
        case typed.VerbCall(verb=verb):
            return verb == "say"
        case typed.For(body=body) | typed.Repeat(body=body) | typed.Limited(body=body):
            return all(map(is_narration, body))
        case typed.If() | typed.May():
            return all(map(is_narration, [*node.body, *node.otherwise]))
    return False


def walk_written(*roots: typed.Node | None) -> Iterator[trees.Node]:
    """Every node but those inside narration, messages and arguments that were left out."""
    return trees.walk(
        roots, lambda node: not (is_narration(node) or type(node) in (typed.Message, typed.Default))
    )


def reads(*roots: typed.Node | None) -> Counter[Referent]:
    """How often each is written. The target of `+=` is in the tree twice, with one `syntax`."""
    found = {
        node.syntax: node.symbol
        for node in walk_written(*roots)
        if isinstance(node, typed.Name | typed.Call) and isinstance(node.symbol, Referent)
    }
    return Counter(found.values())


def is_constant(node: typed.Expression, kind: Type) -> bool:
    return isinstance(node, typed.Constant) and node.type == kind


def arguments_of(node: typed.Expression | None, *rows: Builtin) -> Sequence[typed.Expression]:
    """Its arguments if it is a call of one of these built-ins, and otherwise none."""
    return node.arguments if isinstance(node, typed.Call) and node.symbol in rows else ()


def owner_of(node: typed.Expression) -> typed.Expression | None:
    """What comes before the dot, as `you` does in `you.hand`."""
    node = typed.written(node)
    if isinstance(node, typed.Call) and isinstance(node.syntax, nodes.Member):
        return node.arguments[0]
    return None


def subject_of(node: typed.Expression) -> typed.Callee | str | None:
    """What a bare word or the word after a dot stands for, as the key of its phrases."""
    match typed.written(node):
        case typed.Call(symbol=builtins.MEMBER_OF_EACH, arguments=[_, typed.PerItem(body=member)]):
            return subject_of(member)
        case typed.Call(syntax=nodes.Name() | nodes.Member(), symbol=symbol):
            return symbol
        case typed.Constant(syntax=nodes.Name(text=word)):
            return word
    return None
