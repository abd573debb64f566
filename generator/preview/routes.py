"""The addresses that the preview answers."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

import bottle

from generator.errors import PrintplayError
from generator.messages import INTERFACE_LANGUAGES, Message
from generator.preview import guards, page
from generator.preview.choices import Choices, read_choices
from generator.preview.runner import TaskRunner
from generator.preview.store import MEDIA_TYPES, FileStore
from generator.preview.watcher import Watcher
from generator.resources import FONTS

#: How long a page's question about changes is held open.
_WAIT_SECONDS = 15
#: Windows takes a file's type from its registry, where JavaScript may be listed as plain text.
_BUNDLED_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FOR_EVER = "private, max-age=31536000, immutable"


@dataclass(frozen=True)
class Site:
    port: int
    ui: str
    #: The target for each name that the page may use, in the order that they are offered.
    targets: Mapping[str, str]
    watcher: Watcher
    store: FileStore
    #: The runner that does each task.
    runners: Mapping[str, TaskRunner]
    #: How the file is read: its encoding and worksheet, if they were given.
    reading: Mapping[str, str]

    def application(self) -> Any:
        app = bottle.Bottle()
        app.add_hook("before_request", self._guard)
        app.get("/", callback=self._page)
        app.get("/changes", callback=self._changes)
        app.get("/static/<name>", callback=self._bundled)
        app.get("/art/<name>.svg", callback=self._art)
        app.get("/made/<name>", callback=self._made)
        app.post("/tasks/<name>", callback=self._task)
        app.default_error_handler = self._plain_error

        def with_headers(environ: Any, start_response: Any) -> Any:
            def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
                return start_response(status, [*headers, *guards.HEADERS.items()], *error)

            return app(environ, start)

        return with_headers

    def _guard(self) -> None:
        if refusal := guards.refusal(bottle.request.environ, self.port):
            raise self._refused(*refusal)

    def _refused(self, status: HTTPStatus, message: Message) -> Any:
        text = message.render(self.ui)
        return bottle.HTTPResponse(text, status.value, content_type="text/plain; charset=utf-8")

    def _plain_error(self, error: Any) -> str:
        """Unlike bottle's own error page, this repeats nothing of the request."""
        bottle.response.content_type = "text/plain; charset=utf-8"
        return str(error.status_line)

    def _page(self) -> str:
        ui = bottle.request.query.get("ui")
        bottle.response.set_header("Cache-Control", "no-store")
        ui = ui if ui in INTERFACE_LANGUAGES else self.ui
        return page.page_html(ui, self.targets, self.watcher.revision())

    def _changes(self) -> dict[str, str]:
        bottle.response.set_header("Cache-Control", "no-store")
        return {"revision": self.watcher.wait(bottle.request.query.get("since", ""), _WAIT_SECONDS)}

    def _bundled(self, name: str) -> Any:
        for path in (*(page.FOLDER / "static").iterdir(), *FONTS.iterdir()):
            if path.name == name and path.suffix in _BUNDLED_TYPES:
                return _file(path, _BUNDLED_TYPES[path.suffix], "no-cache")
        raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)

    def _art(self, name: str) -> bytes:
        from generator.preview.art import PICTURES

        if name not in PICTURES:
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        bottle.response.content_type = MEDIA_TYPES["svg"]
        return PICTURES[name]()

    def _made(self, name: str) -> Any:
        if not self.store.holds(name):
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        return _file(self.store.folder / name, MEDIA_TYPES[name.rpartition(".")[2]], _FOR_EVER)

    def _task(self, name: str) -> Iterator[bytes]:
        if name not in self.runners:
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        try:
            choices = read_choices(json.load(bottle.request.body), self.targets, self.reading)
        except PrintplayError as error:
            raise self._refused(HTTPStatus.BAD_REQUEST, error.message) from error
        except (ValueError, RecursionError, OSError) as error:
            raise self._refused(HTTPStatus.BAD_REQUEST, Message("preview.malformed", field="JSON")) from error
        bottle.response.content_type = "application/x-ndjson"
        return self._events(name, choices)

    def _events(self, name: str, choices: Choices) -> Iterator[bytes]:
        with closing(self.runners[name].run(name, choices)) as events:
            for event in events:
                if event.get("event") == "watch":
                    self.watcher.follow(event["paths"])
                else:
                    yield (json.dumps(event).encode() if event else b"") + b"\n"


def _file(path: Path, media_type: str, caching: str) -> Any:
    return bottle.static_file(path.name, path.parent, media_type, headers={"Cache-Control": caching})
