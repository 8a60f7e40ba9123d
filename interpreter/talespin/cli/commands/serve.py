"""`talespin serve`"""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from talespin.cli import options
from talespin.errors import printable


def command(
    ruleset: options.Ruleset = None,
    players: options.Players = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    base: options.Base = None,
    cards: options.Cards = None,
    plugins: options.Plugins = None,
    settings: options.Options = None,
    table: options.TableFile = None,
    trust: options.Trust = False,
    host: Annotated[
        str,
        typer.Option(
            "--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets in the local network."
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 8737,
    saves: Annotated[
        Path | None,
        typer.Option(
            "--saves", metavar="FOLDER", help="Where games are kept.", show_default="one per user"
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the start page's link.")
    ] = False,
) -> None:
    """Play in a browser, alone or with friends. The set-up given here fills the start page."""
    import threading
    import webbrowser

    from talespin import bots
    from talespin.loading.tables import HUMAN
    from talespin.web.lobby import Lobby
    from talespin.web.offer import Offer
    from talespin.web.server import Server
    from talespin.web.shelf import Shelf

    wanted = options.table_from(
        ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
    )
    offer = Offer(wanted)
    with wanted.blame():
        for seat, who in wanted.seated(offer.game).items():
            if who != HUMAN:
                bots.make_bot(who, offer.game, seat, 0)
    shelf = Shelf(saves or Path(typer.get_app_dir("talespin"), "games"))
    server = Server(Lobby(offer, shelf), host, port)

    for warning in offer.game.warnings:
        print(warning, file=sys.stderr)
    print(f"Your start page, to keep to yourself: {server.host_url}")
    if server.for_friends:
        print(f"Friends' links will begin {server.for_friends}")
    print(printable(f"Games are saved in {shelf.folder}. Ctrl-C stops the server."), flush=True)
    if not no_browser and _has_display():
        threading.Thread(target=webbrowser.open, args=[server.host_url], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


def _has_display() -> bool:
    """Without one, `webbrowser` would start a text browser over the terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("darwin", "win32")
