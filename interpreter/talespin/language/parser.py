"""Text to syntax tree.

When a file does not parse, each top-level declaration is parsed alone, so that one run reports
every faulty declaration and the sound ones can still be checked.
"""

from __future__ import annotations

import functools
import importlib.util
import os
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from talespin import limits
from talespin.errors import Diagnostic, ScriptError, Source
from talespin.language import nodes, syntax_errors
from talespin.language.indentation import Indentation
from talespin.language.tree_builder import TreeBuilder, current_source

_LARGEST_REMEMBERED = 200_000
_DECLARATION_START = re.compile(r"^(?=[^\s#)\]])", re.MULTILINE)


def build_parser(**options: Any) -> Lark:
    return Lark(
        resources.files("talespin.grammar").joinpath("tale.lark").read_text(encoding="utf-8"),
        parser="lalr",
        postlex=Indentation(),
        transformer=TreeBuilder(),
        edit_terminals=_end_at_word_boundary,
        **options,
    )


@functools.cache
def shared_parser() -> Lark:
    """Its tables are kept beside Python's own compiled files, and deserve the same trust.

    lark's default place for them is a pickle in the temporary folder, which anyone can write.
    """
    folder = Path(importlib.util.cache_from_source(__file__)).parent
    return build_parser(cache=str(folder / "grammar.cache") if os.access(folder, os.W_OK) else False)


def _end_at_word_boundary(terminal: TerminalDef) -> None:
    """Otherwise `iffy` would read as `if fy`."""
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value.isalpha():
        terminal.pattern = PatternRE(terminal.pattern.value + r"\b")
        terminal.priority = 1


def parse(source: Source) -> nodes.Script:
    script, faults = parse_leniently(source)
    if faults:
        raise ScriptError(*faults)
    return script


def parse_leniently(source: Source) -> tuple[nodes.Script, list[Diagnostic]]:
    """The declarations that parse, and a fault for each that does not."""
    if type(source) is not Source or len(source.text) > _LARGEST_REMEMBERED:
        return _parse_leniently(source)
    script, faults = _remembered(source.path, source.text)
    return script, list(faults)


@functools.lru_cache(maxsize=128)
def _remembered(path: str, text: str) -> tuple[nodes.Script, list[Diagnostic]]:
    """Most of a game's files are the same from one load to the next, and trees never change."""
    return _parse_leniently(Source(path, text))


def _parse_leniently(source: Source) -> tuple[nodes.Script, list[Diagnostic]]:
    try:
        return nodes.Script(source, _parse(source, source.text)), []
    except ScriptError as whole:
        declarations: list[nodes.Declaration] = []
        faults: list[Diagnostic] = []
        for text in _each_declaration(source.text):
            try:
                declarations += _parse(source, text)
            except ScriptError as error:
                faults += error.diagnostics
            if len(faults) >= limits.REPORTED_FAULTS:
                break
        return nodes.Script(source, declarations), faults or list(whole.diagnostics)


def _each_declaration(text: str) -> Iterator[str]:
    """Each padded with blank lines, so that it keeps its line numbers."""
    lines_above = 0
    for part in _DECLARATION_START.split(text):
        yield "\n" * lines_above + part
        lines_above += part.count("\n")


def _parse(source: Source, text: str) -> list[nodes.Declaration]:
    reset = current_source.set(source)
    try:
        declarations: Any = shared_parser().parse(text + "\n")
        return list(declarations)
    except UnexpectedInput as error:
        raise ScriptError(syntax_errors.explain(source, error, shared_parser())) from None
    finally:
        current_source.reset(reset)
