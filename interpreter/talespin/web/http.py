"""What every route shares: pages, JSON bodies, and errors."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from talespin import limits

STATIC = Path(__file__).with_name("static")

_T = TypeVar("_T")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class RequestError(Exception):
    """A request that is turned down, with a sentence fit to show whoever made it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def page(name: str, status: int = 200) -> Response:
    return HTMLResponse((STATIC / name).read_bytes(), status)


def reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """A JSON response in ASCII, since a user's text may hold what UTF-8 cannot."""
    return Response(json.dumps(data), status, headers, media_type="application/json")


def too_large() -> RequestError:
    return RequestError(
        413, f"This request is past the limit of {limits.REQUEST_BYTES // 2**20} MB."
    )


async def body(request: Request) -> dict[str, Any]:
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > limits.REQUEST_BYTES:
                raise too_large()
        data = json.loads(content)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair could not be saved
    except (ValueError, RecursionError, ClientDisconnect):
        data = None
    if not isinstance(data, dict):
        raise RequestError(400, "The request must be a JSON object.")
    return data


def field(data: dict[str, Any], name: str, kind: type[_T], default: _T | None = None) -> _T:
    """A member of a body. If it is a list or an object, all that it holds is text."""
    value: Any = data.get(name, default)
    if type(value) is not kind:
        raise RequestError(400, f"`{name}` must be {_KINDS[kind]}.")
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not all(isinstance(item, str) for item in items):
        raise RequestError(400, f"`{name}` must hold only text.")
    return value
