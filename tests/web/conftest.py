import contextlib
import shutil
import threading

import pytest
from starlette.testclient import TestClient

from support.serving import Seat, lobby_in
from talespin.loading.tables import Table
from talespin.web import app
from talespin.web.new_game import Catalogue
from talespin.web.server import Server

# The first is Chromium without its windows and services, and needs far less computing.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# A name for the tests' own servers that, unlike `localhost`, browsers do not count as secure.
_NAMED = ["--host-resolver-rules=MAP table.local 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="session")
def catalogue():
    return Catalogue(Table())


class Site:
    """The server's routes, called in this process."""

    def __init__(self, lobby, client):
        self.lobby, self.client = lobby, client
        self.home = f"/host/{lobby.store.host_key}/"

    def post(self, route, **data):
        return self.client.post(self.home + route, json=data)

    def menu(self):
        return self.client.get(self.home + "menu").json()

    def create(self, ruleset="solitaire", seats=("human",), seed=3, **form):
        """The people's seats."""
        response = self.post("create", ruleset=ruleset, seats=seats, seed=seed, **form)
        assert response.status_code == 200, response.text
        return [
            Seat(self.client, each["link"]) for each in response.json()["seats"] if each["link"]
        ]


@pytest.fixture
def open_site(tmp_path, catalogue, monkeypatch):
    """Opening the same folder again is a restart."""
    monkeypatch.setattr(app, "WAIT_SECONDS", 0.01)
    with contextlib.ExitStack() as stack:

        def opened(table=None, folder="games"):
            lobby = lobby_in(tmp_path / folder, Catalogue(table) if table else catalogue)
            stack.callback(lobby.close)
            client = TestClient(app.build(lobby), base_url="http://127.0.0.1:8737")
            return Site(lobby, stack.enter_context(client))

        yield opened


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture
def serve(tmp_path, catalogue):
    """Starts real servers. `stop()` ends one early."""
    with contextlib.ExitStack() as stack:

        def started(table=None, port=0, host="127.0.0.1"):
            lobby = lobby_in(tmp_path / "games", Catalogue(table) if table else catalogue)
            server = Server(lobby, host, port)
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()

            def stop():
                server.should_exit = True
                thread.join()

            server.stop = stop
            stack.callback(stop)
            return server

        yield started


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = filter(None, map(shutil.which, _BROWSERS))
    path = next(found, None) or pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=_QUIET + _NAMED)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Each is a browser of its own. An error, an alert or an outside request fails the test."""
    contexts, mishaps = [], []

    def opened(width=1280, height=800, pace=0, touch=False):
        size = {"width": width, "height": height}
        device = {"viewport": size, "has_touch": touch, "is_mobile": touch}
        contexts.append(browser.new_context(**device, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.add_init_script(f"try {{ localStorage.setItem('talespin.pace', {pace}) }} catch {{}}")
        page.on("pageerror", lambda error: mishaps.append(error.stack))
        page.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda m: "Security Policy" in m.text and mishaps.append(m.text))
        ours = ("http://127.0.0.1:", "http://table.local:", "blob:", "data:")
        page.on("request", lambda r: r.url.startswith(ours) or mishaps.append(r.url))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not mishaps


@pytest.fixture
def page(new_page):
    return new_page()
