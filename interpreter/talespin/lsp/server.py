"""Speaks the Language Server Protocol, whose lines and columns count from 0."""

from __future__ import annotations

import asyncio
import itertools
import re
from importlib import metadata
from pathlib import Path

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from talespin.errors import Diagnostic
from talespin.lsp import completion, lookup
from talespin.lsp.workspace import Document, Workspace

_PAUSE = 0.2  # seconds without a keystroke before a file is checked again
_MARKED = re.compile(r'"[^"]*"?|\w+|\S')
_Kind = types.CompletionItemKind
_KINDS = {
    **dict.fromkeys(("action", "verb", "ability"), _Kind.Method),
    **dict.fromkeys(("value", "function"), _Kind.Function),
    **dict.fromkeys(("field", "member"), _Kind.Field),
    **dict.fromkeys(("local", "variable", "zone"), _Kind.Variable),
    **dict.fromkeys(("word", "preposition"), _Kind.Keyword),
    **dict.fromkeys(("kind", "card"), _Kind.Class),
}


class Server(LanguageServer):
    def __init__(self, ruleset: str | None = None) -> None:
        version, sync = metadata.version("talespin"), types.TextDocumentSyncKind.Full
        super().__init__("talespin", version, sync)
        self.files = Workspace(ruleset)
        self._waiting: asyncio.TimerHandle | None = None
        triggers = types.CompletionOptions(trigger_characters=["."])
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self.changed(params))
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self.changed(params))
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self.changed(params))
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self.closed(params))
        self.feature(types.TEXT_DOCUMENT_HOVER)(lambda params: self.hover(params))
        self.feature(types.TEXT_DOCUMENT_DEFINITION)(lambda params: self.definition(params))
        self.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(lambda params: self.complete(params))

    def changed(
        self,
        params: types.DidOpenTextDocumentParams
        | types.DidChangeTextDocumentParams
        | types.DidSaveTextDocumentParams,
    ) -> None:
        uri = params.text_document.uri
        path = uris.to_fs_path(uri) if uri.startswith("file:") else None
        self.files.edit(
            uri, Path(path) if path else None, self.workspace.get_text_document(uri).source
        )
        self._publish_soon()

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self.files.close(uri)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self._publish_soon()

    def _publish_soon(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._waiting = asyncio.get_running_loop().call_later(_PAUSE, self.publish)

    def publish(self) -> None:
        for uri, document in self.files.documents.items():
            found = [self._marked(document, x) for x in self.files.analysis(document).diagnostics]
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found))

    def _marked(self, document: Document, fault: Diagnostic) -> types.Diagnostic:
        written = document.line(fault.line)
        start = max(min(fault.column, len(written.rstrip())), 1)
        token = _MARKED.match(written, start - 1)
        severity = types.DiagnosticSeverity[fault.severity.title()]
        where = self._range(written, fault.line, range(start, token.end() + 1 if token else start))
        message = "\n".join([fault.message, *fault.notes])
        return types.Diagnostic(where, message, severity, source="talespin")

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        if (cursor := self._cursor(params)) and (found := lookup.find(self.files, *cursor)):
            document, line, _ = cursor
            words = _markdown(lookup.hover(self.files, document, found))
            return types.Hover(words, self._range(document.line(line), line, found.columns))
        return None

    def definition(self, params: types.DefinitionParams) -> types.Location | None:
        if not (cursor := self._cursor(params)) or not (found := lookup.find(self.files, *cursor)):
            return None
        symbols = cursor[0].symbols
        if not (at := symbols and lookup.definition(symbols, found.meaning)):
            return None
        open_ones = (uri for uri, each in self.files.documents.items() if each.holds(at))
        uri = next(open_ones, Path(at.source.path).resolve().as_uri())
        columns = range(at.column, at.column + len(found.columns))
        return types.Location(uri, self._range(at.source.line(at.line), at.line, columns))

    def complete(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        if not (cursor := self._cursor(params)):
            return []
        document, line, column = cursor
        written = document.line(line)
        return [
            types.CompletionItem(
                item.name,
                kind=_KINDS.get(item.category, _Kind.Constant),
                detail=item.description.usage,
                documentation=_markdown(item.description.doc),
                text_edit=types.TextEdit(
                    self._range(written, line, range(item.start, column)), item.name
                ),
            )
            for item in completion.complete(self.files, *cursor)
        ]

    def _units(self, text: str) -> int:
        """In the encoding agreed with the editor, which is UTF-16 unless it asks for another."""
        return int(self.workspace.position_codec.client_num_units(text))

    def _range(self, written: str, line: int, columns: range) -> types.Range:
        start, end = (self._units(written[: n - 1]) for n in (columns.start, columns.stop))
        return types.Range(types.Position(line - 1, start), types.Position(line - 1, end))

    def _cursor(
        self, params: types.HoverParams | types.DefinitionParams | types.CompletionParams
    ) -> tuple[Document, int, int] | None:
        document = self.files.documents.get(params.text_document.uri)
        if document is None:
            return None
        line = params.position.line + 1
        passed = itertools.accumulate(map(self._units, document.line(line)))
        return document, line, 1 + sum(units <= params.position.character for units in passed)


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)
