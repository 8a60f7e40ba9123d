"""Text to syntax tree. A file that does not parse is handed to `recovery`."""

from __future__ import annotations

import functools
import re
import weakref
from collections.abc import Collection
from importlib import resources
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from talespin import gc_pause, limits
from talespin.errors import Diagnostic, ScriptError, Source
from talespin.language.syntax import nodes, parse_cache, size_limits, syntax_errors
from talespin.language.syntax.indenter import Indentation
from talespin.language.syntax.keywords import masked
from talespin.language.syntax.reading import Parsed, Reading, current_reading
from talespin.language.syntax.syntax_errors import SyntaxFault
from talespin.language.syntax.tree_builder import TreeBuilder

_LARGEST_CACHED = 200_000  # characters; a larger file's tree is reused only while it is in use
_LONGEST_OPENING = 1_100  # characters

_in_use: weakref.WeakValueDictionary[tuple[str, str], nodes.Script] = weakref.WeakValueDictionary()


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
    """Make a keyword match only a whole word, so that `iffy` is not read as `if fy`."""
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value.isalpha():
        terminal.pattern = PatternRE(terminal.pattern.value + r"\b")
        terminal.priority = 1


def parse(source: Source) -> nodes.Script:
    script, faults = parse_leniently(source)
    if faults:
        raise ScriptError(*faults)
    return script


def parse_leniently(source: Source) -> tuple[nodes.Script, list[Diagnostic]]:
    """As much of the tree as can be recovered, and the syntax faults."""
    if type(source) is not Source:  # a sheet's script, which has the limits of a sheet
        script = parse_with_actions(source, ())
    elif len(source.text) > limits.SCRIPT_LENGTH:
        message = f"this script is past the limit of {limits.SCRIPT_LENGTH:,} characters"
        raise ScriptError(Diagnostic(source.path, 1, 1, message, code="limit"))
    else:
        # Most of a game's files are the same from one load to the next, and trees never change.
        key = source.path, source.text
        read = _parse_file if len(source.text) > _LARGEST_CACHED else _parse_file_cached
        script = _in_use[key] = _in_use.get(key) or read(*key)
    return script, list(script.faults)


def _parse_file(path: str, text: str) -> nodes.Script:
    if cached := parse_cache.fetch(path, text):
        return cached
    script = parse_with_actions(Source(path, text), ())
    if not script.faults:
        parse_cache.store(script)
    return script


_parse_file_cached = functools.lru_cache(maxsize=128)(_parse_file)


def parse_with_actions(source: Source, actions: Collection[str]) -> nodes.Script:
    """Parse leniently, with no cache. Knowing the game's actions improves some messages."""
    parse_text = functools.partial(_parse, source)
    whole = parse_text(source.text)
    if not isinstance(whole, SyntaxFault) and not whole[1]:
        return nodes.Script(source, whole[0])
    from talespin.language.syntax import recovery

    return recovery.recover(source, whole, parse_text, actions)


def parse_first_words(source: Source, line: str) -> list[nodes.Declaration]:
    """What a faulty line declares in up to four words, as in `card "Kite" is Action`."""
    line = line[:_LONGEST_OPENING]
    for word in reversed(list(re.finditer(r'[\w-]+|"_*"', masked(line)))[:4]):
        if not isinstance(parsed := _parse(source, line[: word.end()]), SyntaxFault):
            return parsed[0]
    return []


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
