"""The routes. Under `/host/KEY/` games are made, and under `/seat/KEY/` one seat plays."""

from __future__ import annotations

import io
import mimetypes
import secrets
from collections.abc import Collection
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from talespin.errors import TalespinError
from talespin.loading import files
from talespin.printing import pictures
from talespin.web.http import STATIC, RequestError, body, field, page, posted, reply
from talespin.web.lobby import Lobby, seat_link
from talespin.web.origin_check import OriginCheck
from talespin.web.room import Room
from talespin.web.workbench import fonts, set_routes
from talespin.web.workbench import routes as workbench

WAIT_SECONDS = 25.0  # that a request for news is held open

_POSTER = files.shipped_folder("rulesets") / "standard" / "poster.svg"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def build(lobby: Lobby, names: Collection[str] = (), address: str | None = None) -> Starlette:
    """`names` are the server's host names, and `address` is where friends can reach it."""
    # Starlette asks `mimetypes`, and so the Windows registry, where scripts are often plain text.
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    host_only = [Middleware(_HostOnly, key=lobby.store.host_key)]
    return Starlette(
        routes=[
            Route("/static/poster.svg", lambda request: FileResponse(_POSTER)),
            Mount("/static", StaticFiles(directory=STATIC)),
            fonts.ROUTE,
            Mount("/host/{key}", routes=_host_routes(lobby, address), middleware=host_only),
            Mount("/seat/{key}", routes=_seat_routes(lobby)),
        ],
        middleware=[Middleware(OriginCheck, names=names)],
        exception_handlers=dict.fromkeys([RequestError, TalespinError, HTTPException], _refuse),
    )


class _HostOnly:
    def __init__(self, app: ASGIApp, key: str) -> None:
        self.app, self.key = app, key.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = scope["path_params"]["key"].encode(errors="replace")
        if not secrets.compare_digest(given, self.key):
            raise HTTPException(404)
        await self.app(scope, receive, send)


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        if error.status_code == 404 and "text/html" in request.headers.get("accept", ""):
            return page("lost.html", 404)
        return reply({"error": error.detail}, error.status_code, error.headers)
    return reply({"error": str(error)}, error.status if isinstance(error, RequestError) else 400)


def _host_routes(lobby: Lobby, address: str | None) -> list[BaseRoute]:
    def menu(request: Request) -> Response:
        saved = {"games": lobby.games(), "unreadable": lobby.store.unreadable}
        sets = lobby.sets.listing()
        return reply({**lobby.catalogue.menu(), **saved, "address": address, "sets": sets})

    def scripts(form: dict[str, Any]) -> list[str]:
        return [str(lobby.sets.script_path(each)) for each in field(form, "sets", list, [])]

    def preview(form: dict[str, Any]) -> object:
        return lobby.catalogue.preview(form, scripts(form))

    def create(form: dict[str, Any]) -> object:
        table, game = lobby.catalogue.requested_table(form, scripts(form))
        names = ", ".join(lobby.sets.read(each).name for each in form.get("sets", ()))
        return lobby.describe(lobby.open(table, game, purpose=names and f"With {names}"))

    async def delete(request: Request) -> Response:
        await run_in_threadpool(lobby.delete, field(await body(request), "name", str))
        return reply({})

    def qr_code(request: Request) -> Response:
        """A seat's link as a QR code."""
        key, drawing = request.query_params.get("seat", ""), io.BytesIO()
        if not lobby.knows(key):
            raise HTTPException(404)
        link = (address or f"http://{request.url.netloc}") + seat_link(key)
        segno.make_qr(link).save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    return [
        Route("/", lambda request: page("start.html")),
        Route("/menu", menu),
        Route("/qr", qr_code),
        posted("/preview", preview),
        posted("/create", create),
        Route("/delete", delete, methods=["POST"]),
        Mount("/workbench", routes=workbench.routes(lobby)),
    ]


def _seat_routes(lobby: Lobby) -> list[BaseRoute]:
    async def seated(request: Request) -> tuple[Room, str]:
        key = request.path_params["key"]
        return lobby.seated(key) or await run_in_threadpool(lobby.seat, key)

    async def table(request: Request) -> Response:
        if not lobby.knows(request.path_params["key"]):
            raise HTTPException(404)
        return page("table.html")

    async def about(request: Request) -> Response:
        room, _ = await seated(request)
        return reply(await run_in_threadpool(lambda: room.about))

    async def news(request: Request) -> Response:
        room, seat = await seated(request)
        found = await room.feeds[seat].wait(request.query_params.get("after", ""), WAIT_SECONDS)
        return Response(found or "{}", media_type="application/json")

    def image(request: Request) -> Response:
        """Only the host's own cards can name a file. A set's cards name one of its pictures."""
        room, _ = lobby.seat(request.path_params["key"])
        name, catalogue = request.query_params.get("card", ""), lobby.catalogue
        card = room.game.symbols.cards.get(name)
        given = card.given.get("image") if card else None
        if card and given and (set_id := lobby.sets.id_of(given.source.path)):
            return set_routes.picture(lobby.sets, set_id, card.fields["image"] or "")
        game = catalogue.load(catalogue.game.name)
        if not (name in room.game.symbols.cards and name in game.symbols.cards):
            raise HTTPException(404)
        try:
            content = game.symbols.cards[name].fields["image"] and pictures.picture(
                game, name, catalogue.table.setup
            )
        except TalespinError:
            content = b""
        if not content:
            raise HTTPException(404)
        return Response(content, media_type=pictures.media_type(content))

    async def rename(request: Request) -> Response:
        room, seat = await seated(request)
        await run_in_threadpool(room.rename, seat, field(await body(request), "name", str))
        return reply({})

    def asking(name: str, **fields: type) -> Route:
        async def ask(request: Request) -> Response:
            room, seat = await seated(request)
            data = await body(request)
            given: list[object] = [
                field(data, each, kind) for each, kind in {"seen": str, **fields}.items()
            ]
            return reply({name: await run_in_threadpool(getattr(room, name), seat, *given)})

        return Route(f"/{name}", ask, methods=["POST"])

    return [
        Route("/", table),
        Route("/about", about),
        Route("/news", news),
        Route("/image", image),
        Route("/rename", rename, methods=["POST"]),
        asking("choose", choice=str),
        asking("start_again"),
        asking("unpick", number=int),
        asking("undo"),
        asking("hint"),
        asking("why", card=str),
        asking("house_rules"),
    ]
