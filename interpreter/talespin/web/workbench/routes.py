"""The workbench's routes. A script arrives as text, and nothing that it names is ever opened."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from talespin.errors import SetupError
from talespin.web.http import RequestError, field, page, posted, reply
from talespin.web.workbench import drafts, editor_routes
from talespin.web.workbench.measuring import Measurer
from talespin.web.workbench.set_routes import SetRoutes

if TYPE_CHECKING:
    from talespin.web.lobby import Lobby

Data = dict[str, Any]

MOST_GAMES = 10_000


def routes(lobby: Lobby) -> list[BaseRoute]:
    catalogue, measurer = lobby.catalogue, Measurer()

    def draft(data: Data) -> tuple[str, str]:
        return field(data, "ruleset", str, catalogue.game.name), drafts.tidy(
            field(data, "script", str)
        )

    def menu(request: Request) -> Response:
        return reply({"rulesets": list(catalogue.rulesets), "ruleset": catalogue.game.name})

    def check(data: Data) -> Data:
        ruleset, script = draft(data)
        return drafts.examine(catalogue.load(ruleset), script)

    def play(data: Data) -> Data:
        ruleset, script = draft(data)
        card = field(data, "card", str, "")
        try:
            return {"link": lobby.open_with_script(script, [card] if card else [], ruleset)}
        except SetupError as error:  # some kinds of card are never in a hand
            if not card:
                raise
            return {"link": lobby.open_with_script(script, [], ruleset), "note": str(error)}

    def measure(data: Data) -> Data:
        ruleset, script = draft(data)
        games = field(data, "games", int)
        if not 1 <= games <= MOST_GAMES:
            raise RequestError(400, f"The workbench measures from 1 to {MOST_GAMES:,} games.")
        return measurer.start(catalogue.setup(ruleset), script, games)

    return [
        Route("/", lambda request: page("workbench.html")),
        Route("/menu", menu),
        Mount("/editor", routes=editor_routes.routes(lobby)),
        Route("/measurement", lambda request: reply(measurer.news())),
        posted("/check", check),
        posted("/play", play),
        posted("/measure", measure),
        posted("/stop", lambda data: measurer.stop()),
        Mount("/sets", routes=SetRoutes(lobby).routes()),
    ]
