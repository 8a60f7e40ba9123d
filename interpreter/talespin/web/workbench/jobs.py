"""Runs long work in a process of its own, so that no table waits for it."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

Data = dict[str, Any]


class Job:
    """Calls `work(pipe, *arguments)`. Each dict that it sends is merged into `news`."""

    def __init__(
        self,
        work: Callable[..., None],
        arguments: tuple[object, ...],
        news: Data,
        on_news: Callable[[Data], None] = lambda news: None,
    ) -> None:
        self.news, self._on_news = {**news, "running": True}, on_news
        # A fork would inherit the locks that the server's other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_in_child, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        # Not in `args`: if those overfill their pipe and the child dies, `start` never returns.
        with contextlib.suppress(OSError):
            self._pipe.send((work, arguments))
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def stop(self, grace: float) -> None:
        """Ask the work to stop, and end it if it has not within `grace` seconds."""
        with contextlib.suppress(OSError):
            self._pipe.send("stop")
        self._listener.join(grace)
        self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self._update(self._pipe.recv())
        self._process.join()
        is_lost = not (self.news.get("result") or "error" in self.news)
        lost = {"error": "It stopped before it had a result."} if is_lost else {}
        self._update({**lost, "running": False})

    def _update(self, changes: Data) -> None:
        news = {**self.news, **changes}
        self._on_news(news)
        self.news = news


def _in_child(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):  # the server has gone
        work, arguments = pipe.recv()
        work(pipe, *arguments)
