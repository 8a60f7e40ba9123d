"""Every game on a server, and whose link is whose."""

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
from talespin.saves import Save, Session
from talespin.web.http import Refusal
from talespin.web.new_game import COMPILING, Offer, with_script
from talespin.web.room import Room
from talespin.web.storage import Shelf, Ticket

_GONE = "This link leads to no game."


@dataclass
class _Entry:
    ticket: Ticket
    room: Room | None = None  # a saved game is opened when someone first comes back to it
    trouble: str = ""
    opening: threading.Lock = field(default_factory=threading.Lock)


class Lobby:
    def __init__(self, offer: Offer, shelf: Shelf) -> None:
        self.offer, self.shelf = offer, shelf
        self._entries: dict[str, _Entry] = {}
        self._seats: dict[str, tuple[_Entry, str]] = {}  # by key
        self._rebuilt = weakref.WeakValueDictionary[object, Game]()
        self._lock = threading.Lock()
        for ticket in shelf.tickets():
            self._enter(_Entry(ticket))

    def open(self, table: Table, game: Game, start_with: Sequence[str] = ()) -> Ticket:
        session = Session.start(table, game, start_with)
        stem = re.sub(r"[^\w-]", "", game.name)[:40]
        name = f"{time.strftime('%Y-%m-%d')}-{stem}-{secrets.token_hex(4)}"
        entry = _Entry(Ticket.issue(name, game.name, session.seats))
        room = Room(session, functools.partial(self._note, entry))
        with self._lock:
            if len(self._entries) >= limits.SERVED_GAMES:
                limit = f"the limit of {limits.SERVED_GAMES} games"
                raise Refusal(409, f"This server is at {limit}. Delete one to start another.")
            session.save_to(self.shelf.save_of(entry.ticket))
            self.shelf.keep(entry.ticket)
            entry.room = room
            self._enter(entry)
        self._note(entry, room)
        room.set_going()
        return entry.ticket

    def open_with_script(
        self, script: str, start_with: Sequence[str], ruleset: str = "standard"
    ) -> str:
        """A game against bots with the script's cards added. The result is the seat's link."""
        game = with_script(self.offer.load(ruleset), script)
        seats = (HUMAN, *[DEFAULT_OPPONENT] * (len(game.players) - 1))
        ticket = self.open(Table(self.offer.setup(ruleset), seats), game, start_with)
        return _link(ticket.keys[game.players[0]])

    def knows(self, key: str) -> bool:
        return key in self._seats

    def seated(self, key: str) -> tuple[Room, str] | None:
        """The room and seat of a key, if that can be told without opening a save."""
        entry, seat = self._seats.get(key, (None, ""))
        return (entry.room, seat) if entry and entry.room else None

    def seat(self, key: str) -> tuple[Room, str]:
        entry, seat = self._seats.get(key, (None, ""))
        if entry is None:
            raise Refusal(404, _GONE)
        with entry.opening:
            if not self.knows(key):
                raise Refusal(404, _GONE)
            entry.room = entry.room or self._reopen(entry)
        return entry.room, seat

    def _reopen(self, entry: _Entry) -> Room:
        ticket, path = entry.ticket, self.shelf.save_of(entry.ticket)
        try:
            plugins = self.offer.plugins_for(self.shelf.plugins_of(ticket))
            save = Save(path, plugins, self._rebuild)
            session = Session.of_save(save, tuple(ticket.seats.values()))
            session.save_to(path)
            room = Room(session, functools.partial(self._note, entry))
        except TalespinError as error:
            entry.trouble = str(error)
            message = "This game cannot be opened. The host's start page says why."
            raise Refusal(422, message) from None
        entry.trouble = ""
        self._note(entry, room)
        room.set_going()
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

    def describe(self, ticket: Ticket) -> Data:
        entry = self._entries[ticket.name]
        return {
            "name": ticket.name,
            "ruleset": ticket.ruleset,
            "progress": ticket.progress,
            "over": ticket.over,
            "played_at": self.shelf.played_at(ticket),
            "trouble": "\n".join(entry.room.trouble) if entry.room else entry.trouble,
            "seats": [
                {
                    "name": seat,
                    "title": ticket.titles.get(seat, seat),
                    "who": who,
                    "link": _link(ticket.keys[seat]) if who == HUMAN else None,
                }
                for seat, who in ticket.seats.items()
            ],
        }

    def games(self) -> list[Data]:
        with self._lock:
            games = [self.describe(entry.ticket) for entry in self._entries.values()]
        return sorted(games, key=lambda game: (game["over"], -game["played_at"]))

    def delete(self, name: str) -> None:
        entry = self._entries.get(name)
        if entry is None:
            raise Refusal(404, "There is no such game.")
        with entry.opening, self._lock:
            if entry.room:
                entry.room.close()
                entry.room = None
            self.shelf.discard(entry.ticket)
            self._entries.pop(name, None)
            for key in entry.ticket.keys.values():
                self._seats.pop(key, None)

    def close(self) -> None:
        for entry in list(self._entries.values()):
            if entry.room:
                entry.room.close()

    def _enter(self, entry: _Entry) -> None:
        self._entries[entry.ticket.name] = entry
        self._seats |= {key: (entry, seat) for seat, key in entry.ticket.keys.items()}

    def _note(self, entry: _Entry, room: Room) -> None:
        """The host plays too, so the list of games goes by the seat that has been shown least."""
        scene = min((feed.scene for feed in room.feeds.values()), key=lambda s: s["turn_number"])
        turn, ending = scene["turn_number"], scene["ending"]
        noted = dataclasses.replace(
            entry.ticket,
            titles={seat["name"]: seat["title"] for seat in scene["seats"]},
            progress=ending["why"] if ending else f"Turn {turn}" if turn else "Setting up",
            over=bool(ending),
        )
        if noted != entry.ticket:
            entry.ticket = noted
            with contextlib.suppress(SetupError):  # the save fails too, and that is reported
                self.shelf.keep(noted)


def _link(key: str) -> str:
    return f"/seat/{key}/"
