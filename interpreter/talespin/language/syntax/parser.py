"""Text to syntax tree. A file that does not parse is handed to `recovery`."""

from __future__ import annotations

import functools
from importlib import resources
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from talespin import gc_pause, limits
from talespin.errors import Diagnostic, ScriptError, Source
from talespin.language.syntax import nodes, parse_cache, size_limits, syntax_errors
from talespin.language.syntax.indenter import Indentation
from talespin.language.syntax.syntax_errors import SyntaxFault
from talespin.language.syntax.tree_builder import Parsed, Reading, TreeBuilder, current_reading

_LARGEST_CACHED = 200_000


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
    with parse_cache.grammar_file() as cached:
        return build_parser(cache=str(cached) if cached else False)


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
    is_plain = type(source) is Source  # a sheet's script has the limits of a sheet
    if is_plain and len(source.text) > limits.SCRIPT_LENGTH:
        message = f"this script is past the limit of {limits.SCRIPT_LENGTH:,} characters"
        raise ScriptError(Diagnostic(source.path, 1, 1, message))
    if not is_plain or len(source.text) > _LARGEST_CACHED:
        return _parse_leniently(source)
    script, faults = _parse_cached(source.path, source.text)
    return script, list(faults)


@functools.lru_cache(maxsize=128)
def _parse_cached(path: str, text: str) -> tuple[nodes.Script, list[Diagnostic]]:
    """Most of a game's files are the same from one load to the next, and trees never change."""
    if cached := parse_cache.fetch(path, text):
        return cached, []
    script, faults = _parse_leniently(Source(path, text))
    if not faults:
        parse_cache.store(script)
    return script, faults


def _parse_leniently(source: Source) -> tuple[nodes.Script, list[Diagnostic]]:
    parse_text = functools.partial(_parse, source)
    whole = parse_text(source.text)
    if not isinstance(whole, SyntaxFault) and not whole[1]:
        return nodes.Script(source, whole[0]), []
    from talespin.language.syntax import recovery

    return recovery.recover(source, whole, parse_text)


@gc_pause.paused()
def _parse(source: Source, text: str) -> Parsed | SyntaxFault:
    reading = Reading(source, [])
    reset = current_reading.set(reading)
    try:
        return _declarations(text + "\n"), reading.faults
    except SyntaxFault as fault:
        return fault.with_traceback(None)
    finally:
        current_reading.reset(reset)


def _declarations(text: str) -> list[nodes.Declaration]:
    parser = shared_parser().parse_interactive(text)
    try:
        last = size_limits.enforce(parser.iter_parse(), parser.parser_state.state_stack)
        return list(parser.feed_eof(last))  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        error.interactive_parser = parser
        raise syntax_errors.explain(text, error, shared_parser()) from None
