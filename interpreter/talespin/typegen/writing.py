"""Prints a model as a Python module, which declares only what differs from its base module.

A class that differs is a subclass of the base's. So is one that mentions such a class: if a ruleset
adds a variable to each seat, then every event's `who` must be that ruleset's `Seat`.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator

from talespin.loading.plugin_files import GENERATED
from talespin.typegen.model import FACADES, SUPPORT, Class, Member, Model, Signature

_WIDTH = 100
_NAME = re.compile(r"(?<![.'\w])\w+")  # in an annotation
_HEAD = f"""\
# mypy: disable-error-code="assignment, misc, override"
# pyright: reportGeneralTypeIssues=false
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false
# ruff: noqa
# fmt: off
from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Union, overload

from talespin.types import _support as {SUPPORT}
from talespin.types._support import MaybeNone"""
_ZONE_METHODS = """\
def __iter__(self) -> Iterator[Card]: ...
@overload
def __getitem__(self, index: int) -> Card: ...
@overload
def __getitem__(self, index: slice) -> list[Card]: ...
def __getitem__(self, index: int | slice) -> Card | list[Card]: ...
def __add__(self, more: Sequence[Card]) -> list[Card]: ...
def __radd__(self, more: Sequence[Card]) -> list[Card]: ..."""


def module(title: str, command: str, own: Model, base_path: str | None, base: Model) -> str:
    lines = [
        f"{GENERATED} Do not edit it, but run this again: {_escaped(command)}",
        _docstring(f"The types of {title}, for plugins."),
    ]
    if own == base:
        lines += ["# ruff: noqa", f"from {base_path} import *"]
        return "\n".join([*lines, f"from {base_path} import __all__ as __all__", ""])
    changed, names = _changed(own, base), [*own.enums, *own.classes]
    lines.append(_HEAD)
    if base_path:
        lines.append(f"import {base_path} as _base")
    if same := [name for name in names if name not in changed]:
        lines += _wrapped(f"from {base_path} import (", same, ")")
    lines += ["", *_wrapped("__all__ = [", map(repr, names), "]"), ""]
    for name, words in own.enums.items():
        if name in changed:
            lines += (
                _wrapped(f"{name} = Literal[", map(repr, words), "]")
                if words
                else [f"{name} = str"]
            )
    lines += ["", "if TYPE_CHECKING:"]
    for name, each in own.classes.items():
        if name in changed:
            lines += _indented(_class(name, each, base.classes.get(name), changed))
    lines += _indented(map(_alias_of, sorted(_shadowed(own))))
    lines += ["    pass"] * (lines[-1] == "if TYPE_CHECKING:")
    lines += ["else:", f"    __getattr__ = {SUPPORT}.at_run_time(__name__, __all__)", ""]
    return "\n".join(lines)


def _mentions(member: Member) -> set[str]:
    annotations = [member.annotation, *(x.annotation for each in member.signatures for x in each)]
    annotations += ["overload Any"] * (len(member.signatures) > 1)
    return set(_NAME.findall(" ".join(annotations)))


def _changed(own: Model, base: Model) -> set[str]:
    """The names that cannot just be imported from the base."""
    changed = {name for name, words in own.enums.items() if words != base.enums.get(name)}
    changed |= {name for name, each in own.classes.items() if each != base.classes.get(name)}
    mentions = {name: _mentioned_in(each) for name, each in own.classes.items()}
    mentions["Zone"].add("Card")
    while more := {name for name in mentions.keys() - changed if mentions[name] & changed}:
        changed |= more
    return changed


def _mentioned_in(described: Class) -> set[str]:
    return set().union(*map(_mentions, described.members.values()))


def _shadowed(model: Model) -> set[str]:
    """Names such as `list` that a class has both as a member and in an annotation."""
    return {x for each in model.classes.values() for x in _mentioned_in(each) if x in each.members}


def _alias_of(name: str) -> str:
    if name in ("Any", "Iterable", "Literal", "Union", "overload"):
        return f"from typing import {name} as _{name}"
    return f"_{name} = {name}"


def _class(name: str, own: Class, parent: Class | None, changed: Collection[str]) -> Iterator[str]:
    if parent and own.is_event and (own.doc, [*own.members]) != (parent.doc, [*parent.members]):
        parent = None  # it is about something else of the same name
    if parent:
        bases = f"_base.{name}"
    elif own.is_event or name in FACADES.values():
        bases = f"{SUPPORT}.{'Event' if own.is_event else name}"
    else:
        bases = ""
    inherited = parent.members if parent else {}
    body = [_docstring(own.doc)] if own.doc and not parent else []
    if name == "Zone":
        yield "class _Cards(Sequence[Card]): ..."  # which must come before the base's `Sequence`
        bases, body = f"_Cards, {bases}", _ZONE_METHODS.split("\n")
    declarations = []
    for key, member in own.members.items():
        old = inherited.get(key)
        if member != old or not _mentions(member).isdisjoint(changed):
            is_documented = old is not None and old.doc == member.doc
            declarations += _member(key, member._replace(doc="") if is_documented else member, own)
    declarations += [f"{key}: {SUPPORT}.Absent" for key in inherited if key not in own.members]
    body += ["; ".join(declarations)] if own.is_event and declarations else declarations
    head = f"class {name}({bases}):" if bases else f"class {name}:"
    if own.is_event and len(body) == 1:
        yield f"{head} {body[0]}"
    else:
        yield from (head, *_indented(body or ["pass"]))


def _member(name: str, member: Member, owner: Class) -> list[str]:
    def unshadowed(annotation: str) -> str:
        return _NAME.sub(lambda word: "_" * (word[0] in owner.members) + word[0], annotation)

    doc = [_docstring(member.doc)] if member.doc else []
    if not member.signatures:
        return [f"{name}: {unshadowed(member.annotation)}", *doc]

    def head(parameters: str) -> str:
        result = unshadowed(member.annotation)
        return f"{'async ' * member.is_async}def {name}({parameters}) -> {result}:"

    lines, heads = [], [head(_parameters(each, unshadowed)) for each in member.signatures]
    if len(heads) > 1:
        lines = [line for each in heads for line in (f"@{unshadowed('overload')}", f"{each} ...")]
        heads = [head(f"self, *given: {unshadowed('Any')}, **named: {unshadowed('Any')}")]
    return [*lines, heads[0], *_indented(doc)] if doc else [*lines, f"{heads[0]} ..."]


def _parameters(signature: Signature, unshadowed: Callable[[str], str]) -> str:
    words = ["_self" if any(each.name == "self" for each in signature) else "self"]
    for each in signature:
        words += ["*"] * each.is_keyword_only
        words.append(f"{each.name}: {unshadowed(each.annotation)}{' = ...' * each.is_optional}")
    return ", ".join(words)


def _escaped(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _docstring(text: str) -> str:
    return '"""' + _escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"""'


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _wrapped(opening: str, words: Iterable[str], closing: str) -> list[str]:
    """Words that hold no spaces, between brackets."""
    text = ", ".join(words)
    if len(opening + text + closing) <= _WIDTH:
        return [opening + text + closing]
    lines = textwrap.wrap(text, _WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return [opening, *_indented(lines), closing]
