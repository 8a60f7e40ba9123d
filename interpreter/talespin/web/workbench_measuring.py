"""Measures a script in a process of its own, so that no table waits for it."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from talespin.errors import TalespinError
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.web.new_game import with_script
from talespin.web.workbench_drafts import cards_in

Data = dict[str, Any]

GRACE_SECONDS = 10.0  # for the game in hand to end, after Stop

_SEED = 1  # the same deals each time, so that two drafts can be compared


class Measurer:
    """Runs one measurement at a time. A new one takes the place of the last."""

    def __init__(self) -> None:
        self._current: _Measurement | None = None
        self._lock = threading.Lock()

    def start(self, setup: Setup, script: str, games: int) -> Data:
        with self._lock:
            if self._current:
                self._current.process.kill()
            self._current = _Measurement(setup, script, games)
            return self._current.news

    def stop(self) -> Data:
        if self._current:
            self._current.stop()
        return self.news()

    def news(self) -> Data:
        return self._current.news if self._current else {"running": False}


class _Measurement:
    def __init__(self, setup: Setup, script: str, games: int) -> None:
        self.news: Data = {"running": True, "done": 0, "games": games, "script": script}
        # A fork would inherit the locks that the server's other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=_in_child, args=(theirs, setup, script, games), daemon=True
        )
        self.process.start()
        theirs.close()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def stop(self) -> None:
        with contextlib.suppress(OSError):
            self._pipe.send("stop")
        self._listener.join(GRACE_SECONDS)
        self.process.kill()
        self._listener.join()

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self.news = {**self.news, **self._pipe.recv()}
        self.process.join()
        lost = {} if "result" in self.news else {"error": "It stopped before it had a result."}
        self.news = {**lost, **self.news, "running": False}


def _in_child(pipe: Connection, setup: Setup, script: str, games: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(OSError):  # the server has gone
        report_to(pipe, setup, script, games)


def report_to(pipe: Connection, setup: Setup, script: str, games: int) -> None:
    """Send progress and then the result. Any message from the server stops the games early."""

    def progress(done: int) -> None:
        pipe.send({"done": done})
        if pipe.poll():
            raise KeyboardInterrupt  # on which a study reports what it has

    try:
        pipe.send({"result": _measured(setup, script, games, progress), "running": False})
    except TalespinError as error:
        pipe.send({"error": str(error), "running": False})


def _measured(setup: Setup, script: str, games: int, progress: Callable[[int], None]) -> Data:
    from talespin.analysis import report_tables, studies
    from talespin.analysis.setups import LoadedSetup

    table, without = Table(setup), setup.load()
    game = with_script(without, script)
    setups = [LoadedSetup("without", table, without), LoadedSetup("with", table, game)]
    report = studies.study(setups, games, _SEED, True, 1, progress=progress, subject=1)
    comparison, changes = report["comparisons"][0], []
    for row in comparison["differences"]:
        before, after, change = report_tables.change(row)
        changes.append([change.label, before, after, change.value, change.bounds, row["verdict"]])
    figures = {name: report_tables.card_figures(card) for name, card in report["cards"].items()}
    return {
        "headline": report_tables.headline(report, report),
        "verdict": report_tables.verdict(comparison),
        "changes": changes,
        "cards": [
            {
                "name": name,
                "flags": report["cards"][name]["flags"],
                "figures": [
                    [each.label + ", a game" * (each.unit == "number"), each.value, each.bounds]
                    for each in figures[name]
                    if each.estimate
                ],
            }
            for name in cards_in(script)
            if name in figures
        ],
        "faults": ["\n".join(report_tables.fault_lines(fault)) for fault in report["faults"]],
    }
