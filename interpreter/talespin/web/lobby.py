"""Every game on a server, and the seat that each link leads to."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import re
import secrets
import threading
import time
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from talespin import limits
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.errors import SetupError, TalespinError
from talespin.language.editions import Edition
from talespin.loading import Game, loader
from talespin.loading.game import Part
from talespin.loading.tables import HUMAN, Table
from talespin.presentation.seat_view import Data
from talespin.saves import Save, Session, locks
from talespin.web.compiling import COMPILING, with_script
from talespin.web.http import RequestError
from talespin.web.new_game import Catalogue
from talespin.web.room import Room
from talespin.web.storage import GameInfo, GameStore
from talespin.web.workbench.sets import SetStore

_GONE = "This link leads to no game."


@dataclass
class _Entry:
    info: GameInfo
    room: Room | None = None  # a saved game is opened when someone first comes back to it
    trouble: str = ""
    opening: threading.Lock = field(default_factory=threading.Lock)


class Lobby:
    def __init__(self, catalogue: Catalogue, store: GameStore) -> None:
        self.catalogue, self.store = catalogue, store
        self.sets = SetStore(store.folder / "sets")
        self._entries: dict[str, _Entry] = {}
        self._seats: dict[str, tuple[_Entry, str]] = {}  # by key
        self._rebuilt = weakref.WeakValueDictionary[object, Game]()
        self._lock = threading.Lock()
        for info in store.list_games():
            self._register(_Entry(info))

    def open(
        self, table: Table, game: Game, start_with: Sequence[str] = (), purpose: str = ""
    ) -> GameInfo:
        session = Session.start(table, game, start_with, observed=False)
        stem = re.sub(r"[^\w-]", "", game.name)[:40]
        name = f"{time.strftime('%Y-%m-%d')}-{stem}-{secrets.token_hex(4)}"
        entry = _Entry(GameInfo.create(name, game.name, session.seats))
        entry.info.purpose = purpose
        room = Room(session, functools.partial(self._update_info, entry))
        with self._lock:
            if len(self._entries) >= limits.SERVED_GAMES:
                limit = f"the limit of {limits.SERVED_GAMES} games"
                raise RequestError(409, f"This server is at {limit}. Delete one to start another.")
            session.save_to(self.store.save_path(entry.info))
            self.store.save_info(entry.info)
            entry.room = room
            self._register(entry)
        session.observe()
        self._update_info(entry, room)
        room.start_bots()
        return entry.info

    def open_with_script(
        self, script: str, start_with: Sequence[str], ruleset: str = "standard"
    ) -> str:
        """A game against bots with the script's cards added. The result is the seat's link."""
        game = with_script(self.catalogue.load(ruleset), script)
        seats = (HUMAN, *[DEFAULT_OPPONENT] * (len(game.players) - 1))
        purpose = f"Trying {', '.join(start_with)}" if start_with else ""
        info = self.open(Table(self.catalogue.setup(ruleset), seats), game, start_with, purpose)
        return seat_link(info.keys[game.players[0]])

    def knows(self, key: str) -> bool:
        return key in self._seats

    def seated(self, key: str) -> tuple[Room, str] | None:
        """The room and seat of a key, if that can be told without opening a save."""
        entry, seat = self._seats.get(key, (None, ""))
        return (entry.room, seat) if entry and entry.room else None

    def seat(self, key: str) -> tuple[Room, str]:
        entry, seat = self._seats.get(key, (None, ""))
        if entry is None:
            raise RequestError(404, _GONE)
        with entry.opening:
            if not self.knows(key):
                raise RequestError(404, _GONE)
            entry.room = entry.room or self._reopen(entry)
        return entry.room, seat

    def _reopen(self, entry: _Entry) -> Room:
        info, path = entry.info, self.store.save_path(entry.info)
        try:
            locks.check_free(path)
            plugins = self.catalogue.plugins_for(self.store.plugins_of(info))
            save = Save(path, plugins, self._rebuild)
            session = Session.of_save(save, tuple(info.seats.values()))
            session.save_to(path, now=False)  # the file's date is when it was last played
            room = Room(session, functools.partial(self._update_info, entry), info.early)
        except TalespinError as error:
            entry.trouble = str(error)
            message = "This game cannot be opened. The host's start page says why."
            raise RequestError(422, message) from None
        entry.trouble = ""
        self._update_info(entry, room)
        room.start_bots()
        return room

    def _rebuild(
        self,
        parts: Sequence[Part],
        players: int | None,
        options: Mapping[str, str],
        plugins: Sequence[str],
        edition: Edition,
    ) -> Game:
        """Saves that carry the same scripts share one game, or a restart would compile each."""
        scripts = tuple(
            (part.name, part.role, part.python, *((each.path, each.text) for each in part.sources))
            for part in parts
        )
        key = scripts, players, tuple(options.items()), tuple(plugins), edition
        with COMPILING:
            game = self._rebuilt.get(key) or loader.rebuild(
                parts, players, options, plugins, edition
            )
            self._rebuilt[key] = game
        return game

    def describe(self, info: GameInfo) -> Data:
        entry = self._entries[info.name]
        return {
            "name": info.name,
            "ruleset": info.ruleset,
            "purpose": info.purpose,
            "progress": info.progress,
            "over": info.over,
            "played_at": self.store.played_at(info),
            "trouble": "\n".join(entry.room.trouble) if entry.room else entry.trouble,
            "seats": [
                {
                    "name": seat,
                    "title": info.titles.get(seat, seat),
                    "who": who,
                    "link": seat_link(info.keys[seat]) if who == HUMAN else None,
                }
                for seat, who in info.seats.items()
            ],
        }

    def games(self) -> list[Data]:
        with self._lock:
            games = [self.describe(entry.info) for entry in self._entries.values()]
        return sorted(games, key=lambda game: (game["over"], -game["played_at"]))

    def delete(self, name: str) -> None:
        entry = self._entries.get(name)
        if entry is None:
            raise RequestError(404, "There is no such game.")
        with entry.opening, self._lock:
            if entry.room:
                entry.room.close()
                entry.room = None
            self.store.delete(entry.info)
            self._entries.pop(name, None)
            for key in entry.info.keys.values():
                self._seats.pop(key, None)

    def close(self) -> None:
        for entry in list(self._entries.values()):
            if entry.room:
                entry.room.close()

    def _register(self, entry: _Entry) -> None:
        self._entries[entry.info.name] = entry
        self._seats |= {key: (entry, seat) for seat, key in entry.info.keys.items()}

    def _update_info(self, entry: _Entry, room: Room) -> None:
        """List the progress of the seat that has been shown least, since the host plays too."""
        scene = min((feed.scene for feed in room.feeds.values()), key=lambda s: s["turn_number"])
        turn, ending = scene["turn_number"], scene["ending"]
        updated = dataclasses.replace(
            entry.info,
            titles={seat["name"]: _title(seat, scene["names"]) for seat in scene["seats"]},
            progress=ending["why"] if ending else f"Turn {turn}" if turn else "Setting up",
            over=bool(ending),
            early=room.questions.early,
        )
        if updated != entry.info:
            entry.info = updated
            with contextlib.suppress(SetupError):  # the save fails too, and that is reported
                self.store.save_info(updated)


def _title(seat: Data, names: Mapping[str, str]) -> str:
    title: str = seat["title"]
    name = names.get(seat["name"], title)
    return title if name == title else f"{name} as {title}"


def seat_link(key: str) -> str:
    return f"/seat/{key}/"
