import re
import shutil
import socket
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from lattice.view.explorer.answers import Answers
from lattice.view.explorer.server import server_for
from lattice.view.explorer.snapshot import write_explorer

# Only a failing test waits this long, however busy the machine.
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def tab():
    """One tab for all the tests of a file, as opening one costs more than a test."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


@pytest.fixture(scope="module")
def serve():
    """Start a live explorer on a free port, and give its address."""
    running = []

    def start(source, title="sample.txt", grammar=None):
        listener = socket.create_server(("127.0.0.1", 0))
        server = server_for(Answers(source, title, grammar), title)
        running.append((server, threading.Thread(target=server.run, args=[[listener]])))
        running[-1][1].start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}/"

    yield start
    for server, _ in running:
        server.should_exit = True
    for _, thread in running:
        thread.join()


@pytest.fixture
def explore(tab, serve, tmp_path):
    """Open the explorer of a table. The test fails on a console error or a request to elsewhere."""
    faults, addresses = [], []
    listeners = {
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "pageerror": lambda error: faults.append(error.stack),
        "request": lambda request: (
            request.url.startswith(tuple(addresses)) or faults.append(request.url)
        ),
    }

    def open_explorer(source, form="live", grammar=None, title="sample.txt"):
        if form == "offline":
            write_explorer(source, tmp_path / "page.html", title=title, grammar=grammar)
            addresses.append((tmp_path / "page.html").as_uri())
        else:
            addresses.append(serve(source, title, grammar))
        tab.goto(addresses[-1])
        expect(tab.locator("#shown")).to_contain_text(re.compile("all | of "))
        return tab

    with ExitStack() as cleanup:
        for event, listener in listeners.items():
            tab.on(event, listener)
            cleanup.callback(tab.remove_listener, event, listener)
        yield open_explorer
        tab.goto("about:blank")
    assert faults == []
