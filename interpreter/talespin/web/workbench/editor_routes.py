"""The routes of the workbench's editor, which answers with the language server's own code."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from starlette.routing import BaseRoute

from talespin.lsp import completion, descriptions, lookup, tokens
from talespin.lsp.drafts import Draft
from talespin.web.compiling import COMPILING, SCRIPT_NAME, with_script
from talespin.web.http import RequestError, field, posted
from talespin.web.workbench import editor_reference
from talespin.web.workbench.drafts import tidy

if TYPE_CHECKING:
    from talespin.loading import Game
    from talespin.web.lobby import Lobby

Data = dict[str, Any]


def routes(lobby: Lobby) -> list[BaseRoute]:
    """Lines and columns count from 1, and columns count code points."""

    def base(data: Data) -> Game:
        return lobby.catalogue.load(field(data, "ruleset", str, lobby.catalogue.game.name))

    def cursor(data: Data) -> tuple[Draft, int, int]:
        load = functools.partial(with_script, base(data))
        draft = Draft(load, SCRIPT_NAME, tidy(field(data, "script", str)))
        line, column = field(data, "line", int), field(data, "column", int)
        if not 1 <= line <= len(draft.document.lines) or column < 1:
            raise RequestError(400, "That place is not in the script.")
        return draft, line, column

    def colours(data: Data) -> Data:
        found = tokens.in_lines(tidy(field(data, "script", str)).split("\n"))
        return {"tokens": [[x.line, x.columns.start, x.columns.stop, x.kind] for x in found]}

    def complete(data: Data) -> Data:
        draft, line, column = cursor(data)
        with COMPILING:
            items = completion.complete(draft, draft.document, line, column)
        return {
            "items": [
                {"name": x.name, "category": x.category, "start": x.start} | x.description._asdict()
                for x in items
            ]
        }

    def hover(data: Data) -> Data:
        draft, line, column = cursor(data)
        with COMPILING:
            if not (found := lookup.find(draft, draft.document, line, column)):
                return {"help": None}
            usage, doc = descriptions.describe(found.meaning)
            doc = "\n\n".join(filter(None, [doc, lookup.rules_text(draft.document, found)]))
        start, end = found.columns.start, found.columns.stop
        return {"help": {"usage": usage, "doc": doc, "start": start, "end": end}}

    def reference(data: Data) -> Data:
        return editor_reference.entries(base(data))

    return [posted(f"/{each.__name__}", each) for each in (colours, complete, hover, reference)]
