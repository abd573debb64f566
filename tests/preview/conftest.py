"""One server and one Chromium for all tests of the page."""

from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from generator.preview.project import Project
from tests.browser import chromium, preview, settled

# Time enough for a busy machine. Nothing here measures speed.
PATIENCE_MS = 60_000
HEAD = 'format = 1\ngame = "shields"\n'
LIST = "title,text\nOne,Draw a card.\nTwo,Pass.\n"
expect.set_options(timeout=PATIENCE_MS)


class Site(NamedTuple):
    browser: Any
    address: str
    folder: Path
    #: The file that the server was started with.
    design: Path


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    design = tmp_path_factory.mktemp("designs") / "my board.toml"
    design.write_text(HEAD)
    with preview(design) as (_, address), chromium() as browser:
        yield Site(browser, address, design.parent, design)


@pytest.fixture
def design(site):
    site.design.write_text(HEAD)
    return site.design


@pytest.fixture
def tab(site, request):
    """An empty tab, a phone's if the test's name says so. It may meet no script error or stray request."""
    is_phone = "phone" in request.node.name
    size = {"width": 390, "height": 844} if is_phone else {"width": 1400, "height": 900}
    faults = []
    with site.browser.new_context(viewport=size, has_touch=is_phone, is_mobile=is_phone) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "dialog",
            lambda dialog: dialog.accept() if dialog.type == "beforeunload" else faults.append(dialog),
        )
        page.on(
            "request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url)
        )
        yield page
    assert faults == []


@pytest.fixture
def visit(site, tab):
    """Opens the page in a state."""

    def visit(**state):
        tab.goto(f"{site.address}?{urlencode(state)}")
        settled(tab)
        return tab

    return visit


@pytest.fixture
def page(visit, design):
    return visit()


@pytest.fixture
def opened(site, visit):
    """Writes a file in the project's folder, and opens it."""

    def opened(name, text, **state):
        (path := site.folder / name).write_text(text, encoding="utf-8")
        return visit(target=Project(str(site.folder), {}).add(path), **state)

    return opened
