"""A seat's side of the server's routes, over any HTTP client."""

import time

from talespin.loading.tables import Table
from talespin.web.lobby import Lobby
from talespin.web.new_game import Catalogue
from talespin.web.storage import GameStore


def lobby_in(folder, catalogue=None):
    return Lobby(catalogue or Catalogue(Table()), GameStore(folder))


class Seat:
    """Keeps the latest scene and the log as a page does, and every byte that it was sent."""

    def __init__(self, client, link):
        self.client, self.link = client, link
        self.scene, self.scenes, self.log, self.received = {"id": ""}, [], [], []

    def keep(self, response):
        self.received.append((response.status_code, dict(response.headers), response.text))
        return response

    def listen(self):
        response = self.client.get(f"{self.link}news", params={"after": self.scene["id"]})
        news = self.keep(response).raise_for_status().json()
        if news:
            self.log = self.log[: news["log_from"]] + news["log"]
            self.scenes += news["scenes"]
            self.scene = self.scenes[-1]
        return self.scene

    def wait(self):
        """Until the seat must choose, or the game has ended or halted."""
        give_up = time.monotonic() + 120
        while not any(map(self.listen().get, ("decision", "ending", "fault"))):
            assert time.monotonic() < give_up, "the seat was never asked"
        return self.scene

    def ask(self, route, **data):
        data = {"seen": self.scene["id"], **data}
        return self.keep(self.client.post(self.link + route, json=data))

    @property
    def choices(self):
        return (self.scene["decision"] or {}).get("choices", [])

    def preferred(self, *labels):
        """The text of the first choice with one of these labels, or else of the first of all."""
        ranked = (each for label in labels for each in self.choices if each["label"] == label)
        return next(ranked, self.choices[0])["text"]

    def choose(self, text):
        self.ask("choose", choice=text).raise_for_status()
