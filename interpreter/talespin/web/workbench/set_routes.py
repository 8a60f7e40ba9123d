"""The workbench's routes for sets. They reach files only by way of the `SetStore`."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

from talespin import limits
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.errors import ScriptError, SetupError, Source
from talespin.loading import Game, files
from talespin.loading.setup import Setup
from talespin.loading.tables import HUMAN, Table
from talespin.presentation.starters import starter_cards
from talespin.printing import pictures
from talespin.rating import trying
from talespin.web.compiling import COMPILING, with_source
from talespin.web.http import RequestError, content_of, field, posted, reply
from talespin.web.lobby import seat_link
from talespin.web.workbench import drafts, export, outline, set_files, sets
from talespin.web.workbench.rating import Rater, rules_digest
from talespin.web.workbench.sets import CardSet, SetStore

if TYPE_CHECKING:
    from talespin.web.lobby import Lobby

Data = dict[str, Any]


class SetRoutes:
    """A method that takes `data` answers a POST of that JSON, in which `set` is a set's ID."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby, self.catalogue, self.store = lobby, lobby.catalogue, lobby.sets
        self.rater = Rater(self.store)

    def routes(self) -> list[BaseRoute]:
        answers: list[Callable[[Data], Data]] = [
            *(self.listing, self.open, self.create, self.save),
            *(self.rename, self.delete, self.restore),
            *(self.check, self.illustrate, self.play, self.export),
            *(self.rate, self.stop, self.ratings, self.news),
        ]
        return [
            *(posted(f"/{answer.__name__}", answer) for answer in answers),
            Route("/upload", self.upload, methods=["POST"]),
            Route("/download", self.download),
            Route("/image", self.image),
        ]

    def listing(self, data: Data) -> Data:
        return {
            "sets": self.store.listing(),
            "deleted": self.store.listing(deleted=True),
            "folder": str(self.store.folder),
        }

    def open(self, data: Data) -> Data:
        return _described(self._set(data))

    def create(self, data: Data) -> Data:
        """With no `script`, it has one example. With a `set`, it gets that one's pictures."""
        ruleset = field(data, "ruleset", str, self.catalogue.game.name)
        example = next(iter(starter_cards(self.catalogue.load(ruleset)).values()), "")
        script = drafts.tidy(field(data, "script", str, example))
        used = self.store.pictures_in(field(data, "set", str), script) if "set" in data else {}
        return _described(self.store.create(field(data, "name", str), ruleset, script, used))

    def save(self, data: Data) -> Data:
        set_id, revision, ruleset = (field(data, x, str) for x in ("set", "revision", "ruleset"))
        script = drafts.tidy(field(data, "script", str))
        return {"revision": self.store.save(set_id, revision, ruleset[:100], script).revision}

    def rename(self, data: Data) -> Data:
        return _described(self.store.rename(field(data, "set", str), field(data, "name", str)))

    def delete(self, data: Data) -> Data:
        self.store.delete(field(data, "set", str))
        return {}

    def restore(self, data: Data) -> Data:
        return _described(self.store.restore(field(data, "set", str)))

    def news(self, data: Data) -> Data:
        """What a page asks for every few seconds."""
        card_set = self._set(data)
        rating = self.rater.current(card_set.id)
        return {"name": card_set.name, "revision": card_set.revision, "rating": rating}

    def check(self, data: Data) -> Data:
        """What the page shows of a script, which need not have been saved."""
        base = self.catalogue.load(field(data, "ruleset", str))
        script = drafts.tidy(field(data, "script", str))
        return {
            **drafts.examine(base, script, self.store.pictures(field(data, "set", str))),
            "outline": outline.outline(script),
            "taken": [*base.symbols.cards],
            "digests": _digests(base, script),
        }

    def illustrate(self, data: Data) -> Data:
        script, card, image = (field(data, each, str) for each in ("script", "card", "image"))
        return {"script": outline.with_picture(drafts.tidy(script), card, image)}

    def play(self, data: Data) -> Data:
        """A game against bots, in which the `cards` come into play at once."""
        card_set, names = self._set(data), field(data, "cards", list)
        if len(names) > limits.TRIED_CARDS:
            raise RequestError(400, f"A game can try at most {limits.TRIED_CARDS} cards.")
        trial = self._trial_anywhere(card_set, names)
        purpose = f"Trying {', '.join(names)}, from" if names else "With"
        info = self.lobby.open(*trial[:3], purpose=f"{purpose} {card_set.name}")
        return {"link": seat_link(info.keys[trial.game.players[0]]), "notes": trial.notes}

    def _trial_anywhere(self, card_set: CardSet, names: list[str]) -> trying.TryOut:
        """If the set's ruleset has no place for a card, a variant of it may have."""
        try:
            return self._trial(card_set, names)
        except trying.NoPlace:
            for variant in self.catalogue.variants(card_set.ruleset):
                with contextlib.suppress(ScriptError, SetupError):
                    trial = self._trial(dataclasses.replace(card_set, ruleset=variant), names)
                    why = f"This game is {variant}, since {card_set.ruleset} has no place for that."
                    return trial._replace(notes=[*trial.notes, why])
            raise

    def _trial(self, card_set: CardSet, names: list[str]) -> trying.TryOut:
        setup, game = self._loaded(card_set)
        table = Table(setup, (HUMAN, *[DEFAULT_OPPONENT] * (len(game.players) - 1)))
        with COMPILING:
            return trying.set_up(table, game, names)

    def export(self, data: Data) -> Data:
        card_set = self._set(data)
        base = self.catalogue.load(card_set.ruleset)
        return export.make(self.store, card_set, *self._loaded(card_set), base, data)

    def rate(self, data: Data) -> Data:
        card_set, names = self._set(data), field(data, "cards", list)
        seconds = field(data, "seconds", int)
        if not 1 <= seconds <= limits.RATING_SECONDS:
            raise RequestError(400, f"A rating takes from 1 to {limits.RATING_SECONDS:,} seconds.")
        sources = {x["name"]: x["source"] for x in outline.outline(card_set.script)}
        if not names or not sources.keys() >= set(names):
            raise RequestError(400, "Choose one or more of the set's cards to rate.")
        self._loaded(card_set)
        about = {
            "set": card_set.id,
            "ruleset": card_set.ruleset,
            "cards": {name: sources[name] for name in names},
            "digests": _digests(self.catalogue.load(card_set.ruleset), card_set.script),
        }
        self.rater.start(self.catalogue.setup(card_set.ruleset), card_set.script, seconds, about)
        return self.news(data)

    def stop(self, data: Data) -> Data:
        if self.rater.current(field(data, "set", str)):
            self.rater.stop()
        return self.news(data)

    def ratings(self, data: Data) -> Data:
        return {"ratings": self.store.ratings(field(data, "set", str))}

    async def upload(self, request: Request) -> Response:
        """The body is a file: a picture for the `set`, if there is one, or else a new set."""
        query, content = dict(request.query_params), await content_of(request)
        keep = self._keep_picture if "set" in query else self._keep_set
        name = PureWindowsPath(field(query, "name", str)).name
        return reply(await run_in_threadpool(keep, query, name, content))

    def _keep_picture(self, query: Data, name: str, content: bytes) -> Data:
        return {
            "image": self.store.add_picture(query["set"], pictures.decoded(content, Path(name)))
        }

    def _keep_set(self, query: Data, name: str, content: bytes) -> Data:
        ruleset = field(query, "ruleset", str, self.catalogue.game.name)
        found = set_files.read(self.store, name, content, self.catalogue.load(ruleset))
        title = (found.name or Path(name).stem)[: limits.SET_NAME_LENGTH]
        made = self.store.create(title, found.ruleset or ruleset, found.script, found.pictures)
        return {**_described(made), "notes": found.notes}

    def download(self, request: Request) -> Response:
        """The set as one file or, with a `name`, something that was exported from it."""
        query = dict(request.query_params)
        card_set = self._set(query)
        if "name" not in query:
            name, content = set_files.packed(self.store, card_set)
            headers = {"content-disposition": f"attachment; filename*=utf-8''{quote(name)}"}
            return Response(content, headers=headers, media_type="application/octet-stream")
        if path := self.store.exports(card_set.id).get(query["name"]):
            return FileResponse(path, filename=path.name)
        raise RequestError(404, "There is no such file. Make it again.")

    def image(self, request: Request) -> Response:
        query = dict(request.query_params)
        return picture(self.store, field(query, "set", str), field(query, "path", str))

    def _set(self, data: Data) -> CardSet:
        return self.store.read(field(data, "set", str))

    def _loaded(self, card_set: CardSet) -> tuple[Setup, Game]:
        path, setup = self.store.script_path(card_set.id), self.catalogue.setup(card_set.ruleset)
        game = with_source(
            self.catalogue.load(card_set.ruleset), Source(str(path), card_set.script)
        )
        return dataclasses.replace(setup, cards=(*setup.cards, str(path))), game


def picture(store: SetStore, set_id: str, written: str) -> Response:
    """One of a set's pictures, by the path that its script gives."""
    if not (path := store.pictures(set_id).get(sets.picture_key(written))):
        raise RequestError(404, "The set has no such picture.")
    content = _decoded(path, path.stat().st_mtime)
    headers = {"cache-control": "private, max-age=600"}
    return Response(content, media_type=pictures.media_type(content), headers=headers)


@functools.lru_cache(maxsize=32)
def _decoded(path: Path, modified: float) -> bytes:
    return pictures.decoded(files.read_bytes(path), path)


def _described(card_set: CardSet) -> Data:
    return {**dataclasses.asdict(card_set), "revision": card_set.revision}


def _digests(base: Game, script: str) -> Data:
    """By these a page tells whether a rating is still of the same rules and the same set."""
    in_play = outline.without_looks(script)
    return {"rules": rules_digest(base), "script": sets.digest(in_play.encode())}
