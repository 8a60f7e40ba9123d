"""Text to syntax tree. A file that does not parse is handed to `recovery`."""

from __future__ import annotations

import contextlib
import functools
from importlib import resources
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from talespin.errors import Diagnostic, ScriptError, Source
from talespin.language import nodes, syntax_errors, tree_cache
from talespin.language.indentation import Indentation
from talespin.language.syntax_errors import SyntaxFault
from talespin.language.tree_builder import Reading, TreeBuilder, current_reading

_LARGEST_REMEMBERED = 200_000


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
    kept = tree_cache.file_for("grammar")
    return build_parser(cache=str(kept) if kept else False)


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
    """All that can be made of the text, and its syntax faults."""
    if type(source) is not Source or len(source.text) > _LARGEST_REMEMBERED:
        return _parse_leniently(source)
    script, faults = _remembered(source.path, source.text)
    return script, list(faults)


@functools.lru_cache(maxsize=128)
def _remembered(path: str, text: str) -> tuple[nodes.Script, list[Diagnostic]]:
    """Most of a game's files are the same from one load to the next, and trees never change."""
    if kept := tree_cache.fetch(path, text):
        return kept, []
    script, faults = _parse_leniently(Source(path, text))
    if not faults:
        tree_cache.store(script)
    return script, faults


def _parse_leniently(source: Source) -> tuple[nodes.Script, list[Diagnostic]]:
    parse_text = functools.partial(_parse, source)
    with contextlib.suppress(SyntaxFault):
        declarations, faults = parse_text(source.text)
        if not faults:
            return nodes.Script(source, declarations), []
    from talespin.language import recovery  # only a faulty file pays for it

    return recovery.recover(source, parse_text)


def _parse(source: Source, text: str) -> tuple[list[nodes.Declaration], list[SyntaxFault]]:
    reading = Reading(source, [])
    reset = current_reading.set(reading)
    try:
        declarations: Any = shared_parser().parse(text + "\n")
        return list(declarations), reading.faults
    except UnexpectedInput as error:
        raise syntax_errors.explain(text + "\n", error, shared_parser()) from None
    finally:
        current_reading.reset(reset)
