"""`talespin serve`"""

from __future__ import annotations

import contextlib
import itertools
import os
import sys
from pathlib import Path
from typing import Unpack

import click

from talespin.cli import options
from talespin.errors import SetupError, printable


@click.command(short_help="Play in a browser, alone or with friends.")
@options.shared()
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in the local network, and :: adds IPv6.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8737, metavar="N", help="0 takes any free one."
)
@click.option(
    "--saves",
    type=options.PATH,
    metavar="FOLDER",
    help="Where games and card sets are kept. The default is talespin/games in your settings.",
)
@click.option("--no-browser", is_flag=True, help="Only print the start page's link.")
def command(
    host: str, port: int, saves: Path | None, no_browser: bool, **flags: Unpack[options.Flags]
) -> None:
    """Play in a browser, alone or with friends. The set-up given here fills the start page.

    Your cards, house rules and options also apply to the related rulesets, so cards for standard
    are in solitaire but not in hearts. Each new game reads your files again.

    Only one server at a time can use a folder. A second, with no --saves, takes games-2.
    """
    import threading
    import webbrowser

    from talespin import bots
    from talespin.loading.tables import HUMAN
    from talespin.web.lobby import Lobby
    from talespin.web.new_game import Catalogue
    from talespin.web.server import Server
    from talespin.web.storage import GameStore

    wanted = options.table_from(**flags)
    catalogue = Catalogue(wanted)
    with wanted.blame():
        for seat, who in wanted.seated(catalogue.game).items():
            if who != HUMAN:
                bots.make_bot(who, catalogue.game, seat, 0)
    store = GameStore(_locked_folder(saves, port))
    server = Server(Lobby(catalogue, store), host, port)

    for warning in catalogue.game.warnings:
        print(warning, file=sys.stderr)
    for notice in store.notices:
        print(printable(f"talespin: warning: {notice}"), file=sys.stderr)
    print(f"Your start page, to keep to yourself: {server.host_url}")
    if server.for_friends:
        print(f"Friends' links will begin {server.for_friends}")
    print(printable(f"Games are saved in {store.folder}. Ctrl-C stops the server."), flush=True)
    if not no_browser and _has_display():
        threading.Thread(target=webbrowser.open, args=[server.host_url], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


def _locked_folder(given: Path | None, port: int) -> Path:
    """The folder for this server's games: the one given, or the first default one that is free."""
    from talespin.saves import locks

    def locked(folder: Path, advice: str) -> Path:
        command = "talespin serve" + f" --port {port}" * bool(port)
        click.get_current_context().with_resource(locks.on_folder(folder, command, advice))
        return folder

    if given:
        return locked(given, "stop that server, or give this one another folder with --saves")
    folder = first = Path(click.get_app_dir("talespin"), "games")
    numbers = itertools.count(2)
    while True:
        try:
            return locked(folder, "this server uses another folder, which --saves can open later")
        except SetupError as error:
            print(printable(f"talespin: warning: {error}"), file=sys.stderr)
            folder = first.with_name(f"games-{next(numbers)}")


def _has_display() -> bool:
    """Whether there is a screen. Without one, `webbrowser` would start a text browser."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("darwin", "win32")
