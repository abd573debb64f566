"""A preview of our own, and a real Chromium to look at it. The benchmarks and the gallery use these too."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
#: A page gets its picture in the frame after it has come into sight.
_NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_ARE_DRAWN = '() => [...document.querySelectorAll("main img:not([loading])")].every((img) => img.complete)'


@contextmanager
def preview(*words, cwd=None, port=0, **environment):
    """Runs `printplay preview` on `port`, or any free one. Gives the process and its address."""
    command = [
        sys.executable,
        "-m",
        "generator",
        "preview",
        *map(str, words),
        "--port",
        str(port),
        "--no-open",
    ]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "LANGUAGE": "en", **environment}
    with subprocess.Popen(
        command, cwd=cwd, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            line = server.stdout.readline()
            assert line, server.stderr.read()
            yield server, next(word for word in line.split() if word.startswith("http"))
        finally:
            server.send_signal(signal.SIGINT)


@contextmanager
def chromium():
    """PRINTPLAY_BROWSER, or else the system's, or else the one that Playwright has installed."""
    path = os.environ.get("PRINTPLAY_BROWSER") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


def settled(page):
    """Waits until the task under way has ended, and every picture in sight is drawn."""
    page.wait_for_selector('main[aria-busy="false"]')
    drawn(page)


def drawn(page):
    page.evaluate(_NEXT_FRAME)
    page.wait_for_function(_ARE_DRAWN)


def pick(page, name, value):
    """Presses a radio button as a user does: by its label."""
    page.locator(f'label:has(input[name="{name}"][value="{value}"])').click()


def command(page, way):
    """Unfolds the commands, and gives the element of one."""
    if not page.locator("#commands details[open]").count():
        page.click("#commands summary")
    return page.locator(f"#{way}-command")


def swipe(page, start, down):
    """Moves a finger so many pixels down the screen."""
    (x, y), touch = start, page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)):
        points = [] if share is None else [{"x": x, "y": y + share * down}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def download(page, selector, folder):
    with page.expect_download() as started:
        page.click(selector)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
