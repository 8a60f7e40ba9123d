"""Rates a set's cards in a process of its own, and keeps each result with what it was for."""

from __future__ import annotations

import contextlib
import secrets
import threading
import time
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import Any

from talespin.errors import TalespinError
from talespin.loading import Game
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.web.compiling import with_script
from talespin.web.http import RequestError
from talespin.web.workbench import sets
from talespin.web.workbench.jobs import Job

Data = dict[str, Any]

_SEED = 1  # the same games each time, so that two drafts can be compared
_SECONDS_BETWEEN_WRITES = 3
_GRACE_SECONDS = 10.0


def rules_digest(base: Game) -> str:
    """Differs whenever the game under a set does: its scripts, house rules or options."""
    parts = [(part.digest, [each.text for each in part.sources]) for part in base.parts]
    return sets.digest(ascii([parts, base.options]).encode())


class Rater:
    """Runs one rating at a time. A new one stops the last, whose result so far is kept."""

    def __init__(self, store: sets.SetStore) -> None:
        self._store = store
        self._job: Job | None = None
        self._written = 0.0
        self._lock = threading.Lock()

    def start(self, setup: Setup, script: str, seconds: int, about: Data) -> None:
        """`about` is kept with the result. It has the `set`, and the `cards` to rate by name."""
        news = {**about, "id": secrets.token_hex(6), "time": time.time(), "seconds": seconds}
        with self._lock:
            self.stop(grace=0)
            arguments = setup, script, list(about["cards"]), seconds
            self._job = Job(report_to, arguments, {**news, "result": []}, self._keep)

    def stop(self, grace: float = _GRACE_SECONDS) -> None:
        if self._job:
            self._job.stop(grace)

    def current(self, set_id: str) -> Data | None:
        """The last rating since the server started, if it is of this set."""
        return self._job.news if self._job and self._job.news["set"] == set_id else None

    def _keep(self, news: Data) -> None:
        is_due = time.monotonic() - self._written > _SECONDS_BETWEEN_WRITES or not news["running"]
        if news["result"] and is_due:
            self._written = time.monotonic()
            with contextlib.suppress(RequestError, TalespinError):  # the set may have been deleted
                self._store.keep_rating(news["set"], {**news, "running": False})


def report_to(
    pipe: Connection, setup: Setup, script: str, names: Sequence[str], seconds: float
) -> None:
    """Send the ratings as they sharpen. Any message from the server stops the games early."""
    from talespin.analysis.setups import LoadedSetup
    from talespin.rating import Rating
    from talespin.rating.studies import Study

    stop = threading.Event()

    def wait_for_stop() -> None:
        with contextlib.suppress(EOFError, OSError):
            pipe.poll(None)
        stop.set()

    def progress(ratings: list[Rating]) -> None:
        pipe.send({"result": ratings, "done": min((time.monotonic() - start) / seconds, 1)})

    threading.Thread(target=wait_for_stop, daemon=True).start()
    try:
        game = with_script(setup.load(), script)
        study = Study(LoadedSetup(game.name, Table(setup), game), names, _SEED, None)
        kinds = {each.kind for each in study.plan.subjects}
        shipped = {k: peers.points for k, peers in study.reference.kinds.items() if k in kinds}
        pipe.send({"shipped": shipped, "why_no_shipped": study.reference.why_none})
        start = time.monotonic()
        study.run(start + seconds, 1, progress=progress, stop=stop)
        progress(study.ratings())
    except TalespinError as error:
        pipe.send({"error": str(error)})
