"""Plays games with a script and without it, for programs that post to `measure`."""

from __future__ import annotations

import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from talespin.errors import TalespinError
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.web.compiling import with_script
from talespin.web.workbench.drafts import cards_in
from talespin.web.workbench.jobs import Job

Data = dict[str, Any]

GRACE_SECONDS = 10.0  # for the game in hand to end, after Stop

_SEED = 1  # the same deals each time, so that two drafts can be compared


class Measurer:
    """Runs one measurement at a time. A new one takes the place of the last."""

    def __init__(self) -> None:
        self._current: Job | None = None
        self._lock = threading.Lock()

    def start(self, setup: Setup, script: str, games: int) -> Data:
        with self._lock:
            if self._current:
                self._current.stop(grace=0)
            news = {"done": 0, "games": games, "script": script}
            self._current = Job(report_to, (setup, script, games), news)
            return self._current.news

    def stop(self) -> Data:
        if self._current:
            self._current.stop(GRACE_SECONDS)
        return self.news()

    def news(self) -> Data:
        return self._current.news if self._current else {"running": False}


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
