"""Keeps other web sites from using a visitor's browser to reach the server.

It refuses a request that comes from another site's page, or that calls the server by a name that is
not its own.
"""

from __future__ import annotations

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from talespin.web.http import RequestError, check_size, is_upload, reply

_PRIVATE = ("/host/", "/seat/")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",  # a page's address is its key
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}


class OriginCheck:
    """Accepts a Host header that is one of `names` or an IP address, to stop DNS rebinding."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self.app = app
        self.names = {"localhost", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith(_PRIVATE) else "no-cache"
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", caching)
            await send(message)

        error = self._error(scope) if scope["type"] == "http" else None
        app = reply({"error": str(error)}, error.status) if error else self.app
        await app(scope, receive, send_with_headers)

    def _error(self, scope: Scope) -> RequestError | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return RequestError(
                400, "This server does not go by that name. Use the link it printed."
            )
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return RequestError(403, "Requests from other sites are refused.")
        if scope["method"] in ("GET", "HEAD"):
            return None
        # Another site's form can send neither type.
        wanted = "application/octet-stream" if is_upload(scope["path"]) else "application/json"
        if headers.get("content-type", "").partition(";")[0].strip() != wanted:
            return RequestError(415, f"The request must be sent as {wanted}.")
        length = headers.get("content-length", "")
        return check_size(scope["path"], int(length)) if length.isdecimal() else None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
