"""Serves the printed cards' typeface, so that a card wraps on screen as it does on paper."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from talespin.printing import fonts


def _font(request: Request) -> Response:
    style = request.path_params["style"]
    if style not in fonts.STYLES:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=86400"}
    return Response(fonts.font_file(style), media_type="font/ttf", headers=headers)


ROUTE = Route("/fonts/{style}.ttf", _font)
