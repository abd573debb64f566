"""The addresses that the preview answers."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any

import bottle

from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import INTERFACE_LANGUAGES, Message
from generator.preview import guards, page, uploads
from generator.preview.advice import on_page
from generator.preview.art import PICTURES, picture_named
from generator.preview.editing.draft import differences, keep_draft, kept_draft, save
from generator.preview.task import MEDIA_TYPES, Choices, FileStore, malformed, read_choices
from generator.preview.worker import Event, TaskRunner, failure
from generator.preview.workspace import Watcher, Workspace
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
    workspace: Workspace
    watcher: Watcher
    store: FileStore
    #: The runner that does each task.
    runners: Mapping[str, TaskRunner]
    #: Every request that may change something carries it. Only our own page can read it.
    token: str = field(default_factory=secrets.token_urlsafe)

    def application(self) -> Any:
        app = bottle.Bottle()
        app.add_hook("before_request", self._guard)
        app.get("/", callback=self._page)
        app.get("/changes", callback=self._changes)
        app.get("/static/<name>", callback=self._bundled)
        app.get("/art/<name>.svg", callback=self._art)
        app.get("/made/<name>", callback=self._made)
        app.post("/tasks/<name>", callback=self._task)
        app.post(guards.UPLOADS, callback=self._upload)
        app.post("/drops", callback=lambda: uploads.begin_drop(self.store, self._json().get("files")))
        app.post("/save", callback=lambda: save(self.workspace, self._choices()))
        app.get("/drafts", callback=self._drafts)
        app.post("/drafts", callback=self._keep_draft)
        app.post("/differences", callback=lambda: {"rows": differences(self._choices())})
        app.post("/projects", callback=self._manage)
        app.install(self._explaining)
        app.default_error_handler = self._plain_error

        def with_headers(environ: Any, start_response: Any) -> Any:
            def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
                return start_response(status, [*headers, *guards.HEADERS.items()], *error)

            return app(environ, start)

        return with_headers

    def _guard(self) -> None:
        if refusal := guards.refusal(bottle.request.environ, self.port, self.token):
            raise self._refused(*refusal)
        bottle.response.set_header("Cache-Control", "no-store")  # A file is answered with headers of its own.

    def _refused(self, status: HTTPStatus, message: Message) -> Any:
        text = on_page(message, self._ui())
        return bottle.HTTPResponse(text, status.value, content_type="text/plain; charset=utf-8")

    def _ui(self) -> str:
        ui = bottle.request.query.get("ui")
        return ui if ui in INTERFACE_LANGUAGES else self.ui

    def _explaining(self, route: Callable[..., Any]) -> Callable[..., Any]:
        """A route that raises our own error answers with its message."""

        def answer(**parts: str) -> Any:
            try:
                return route(**parts)
            except PrintplayError as error:
                raise self._refused(HTTPStatus.BAD_REQUEST, error.message) from error

        return answer

    def _choices(self) -> Choices:
        """What the request under way asks for."""
        return read_choices(self._json(), self.workspace)

    def _json(self) -> dict[str, Any]:
        try:
            body = json.load(bottle.request.body)
        except (ValueError, RecursionError, OSError) as error:
            raise malformed("JSON") from error
        if not isinstance(body, dict):
            raise malformed("JSON")
        return body

    def _plain_error(self, error: Any) -> str:
        """Unlike bottle's own error page, this repeats nothing of the request."""
        bottle.response.content_type = "text/plain; charset=utf-8"
        return str(error.status_line)

    def _page(self) -> str:
        return page.page_html(self._ui(), self._status(self.watcher.revision()) | {"drafts": self._drafts()})

    def _changes(self) -> dict[str, Any]:
        return self._status(self.watcher.wait(bottle.request.query.get("since", ""), _WAIT_SECONDS))

    def _status(self, revision: str) -> dict[str, Any]:
        """All that a page must know again after the server was restarted."""
        workspace, targets = self.workspace, self.workspace.targets()
        return {
            "revision": revision,
            "token": self.token,
            "project": workspace.key,
            "first": workspace.first,
            "unlisted": len(workspace.remembered("unlisted")),
            "revisions": {name: self.watcher.revisions.get(target.word) for name, target in targets.items()},
            "targets": page.described(targets, self._ui()),
        }

    def _drafts(self) -> dict[str, Any]:
        return {
            name: draft for name, target in self.workspace.targets().items() if (draft := kept_draft(target))
        }

    def _keep_draft(self) -> dict[str, Any]:
        choices = self._choices()
        keep_draft(choices.target, choices.given)
        return {}

    def _manage(self) -> dict[str, str]:
        """Renames a target, takes it off the list, or lists all again. Gives the one to show."""
        choices, workspace = self._choices(), self.workspace
        if "name" in choices.given:
            return {"target": workspace.rename(choices.target, str(choices.given["name"]))}
        unlisted = workspace.remembered("unlisted")
        if choices.given.get("listed"):
            workspace.remember("unlisted", [])
            return {"target": workspace.add(unlisted[-1]) if unlisted else GAMES[0]}
        workspace.remember("unlisted", filter(None, [*unlisted, choices.target.path]))
        return {"target": GAMES[0]}

    def _upload(self) -> dict[str, str]:
        return uploads.receive(self.workspace, self.store, bottle.request.query.decode(), bottle.request.body)

    def _bundled(self, name: str) -> Any:
        for path in (*(page.FOLDER / "static").iterdir(), *FONTS.iterdir()):
            if path.name == name and path.suffix in _BUNDLED_TYPES:
                return _file(path, _BUNDLED_TYPES[path.suffix], "no-cache")
        raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)

    def _art(self, name: str) -> bytes:
        if name not in PICTURES:
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        bottle.response.content_type = MEDIA_TYPES["svg"]
        return picture_named(name)

    def _made(self, name: str) -> Any:
        if not self.store.holds(name):
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        return _file(self.store.folder / name, MEDIA_TYPES[name.rpartition(".")[2]], _FOR_EVER)

    def _task(self, name: str) -> Iterator[bytes]:
        if name not in self.runners:
            raise bottle.HTTPError(HTTPStatus.NOT_FOUND.value)
        choices = self._choices()
        bottle.response.content_type = "application/x-ndjson"
        return self._events(name, choices)

    def _events(self, name: str, choices: Choices) -> Iterator[bytes]:
        if choices.target.path:
            self.watcher.follow(choices.target.word)
        with closing(self.runners[name].run(name, choices)) as events:
            for event in events:
                if event.get("event") == "watch":
                    self.watcher.follow(choices.target.word, event["paths"])
                    continue
                told = self._with_targets(event, choices) if event.get("event") == "opened" else event
                yield (json.dumps(told).encode() if told else b"") + b"\n"
                if told.get("event") == "failure":
                    return

    def _with_targets(self, event: Event, choices: Choices) -> Event:
        """A task names a project by its path, and the page by its id."""
        try:
            for named in (event, *event["offers"]):
                if path := named.pop("path", None):
                    named["target"] = self.workspace.adopt(path, named.get("is_dropped", False))
        except PrintplayError as error:
            return failure(error.message, choices)
        return event


def _file(path: Path, media_type: str, caching: str) -> Any:
    return bottle.static_file(path.name, path.parent, media_type, headers={"Cache-Control": caching})
