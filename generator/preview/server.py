"""The preview's server: the addresses that it answers on the loopback address, and its start and end."""

import errno
import io
import json
import os
import secrets
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from socketserver import TCPServer, ThreadingMixIn
from typing import Any, TextIO
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import bottle

from generator.design.options import read_count
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import INTERFACE_LANGUAGES, Message
from generator.press.folder import writing_to
from generator.preview import guards, page, uploads
from generator.preview.advice import on_page
from generator.preview.controls import CONTROLS
from generator.preview.editing.draft import differences, keep_draft, kept_draft, save
from generator.preview.guards import LOOPBACK
from generator.preview.page import PICTURES, picture_named
from generator.preview.task import MEDIA_TYPES, Choices, FileStore, malformed, read_choices
from generator.preview.worker import RUNNERS, Event, TaskRunner, failure
from generator.preview.workspace import READING, Watcher, Workspace, keep_json, kept_json
from generator.resources import FONTS

#: How long a page's question about changes is held open.
_WAIT_SECONDS = 15
#: Windows takes a file's type from its registry, where JavaScript may be listed as plain text.
_BUNDLED_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FOR_EVER = "private, max-age=31536000, immutable"
MOST_CONNECTIONS = 64
_SILENCE_SECONDS = 20
_PORTS = (0, 65535)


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
        app.post("/drafts", callback=lambda: keep_draft(self._choices()))
        app.post("/differences", callback=lambda: {"rows": differences(self._choices())})
        app.post("/projects", callback=self._manage)
        app.post("/reading", callback=self._keep_reading)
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
        with suppress(ValueError, RecursionError, OSError):
            if isinstance(body := json.load(bottle.request.body), dict):
                return body
        raise malformed("JSON")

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
            "readings": {name: kept_json(target.memory / READING) for name, target in targets.items()},
            "targets": page.described(targets, self._ui()),
        }

    def _drafts(self) -> dict[str, Any]:
        return {
            name: draft for name, target in self.workspace.targets().items() if (draft := kept_draft(target))
        }

    def _keep_reading(self) -> dict[str, Any]:
        target = self._choices().target
        values = {name: value for name, value in self._json().items() if name in CONTROLS}
        keep_json(target.folder, target.memory / READING, values)
        return values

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


class _Handler(WSGIRequestHandler):
    timeout = _SILENCE_SECONDS
    # Events are short lines, which must go out at once.
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address, and not a line for each request."""

    def get_stderr(self) -> TextIO:
        return sys.stderr if os.environ.get("PRINTPLAY_DEBUG") else io.StringIO()


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = MOST_CONNECTIONS
    # On Windows this option would let two servers take one port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        self._places = threading.BoundedSemaphore(MOST_CONNECTIONS)
        super().__init__((LOOPBACK, port), _Handler)

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"

    def server_bind(self) -> None:
        """As inherited, but with no look-up of the host's name, which can take seconds."""
        TCPServer.server_bind(self)
        self.server_name, self.server_port = LOOPBACK, self.server_address[1]
        self.setup_environ()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._places.acquire(blocking=False)

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            # A browser drops connections, and opens spare ones that it never uses.
            with suppress(OSError):
                super().finish_request(request, client_address)
        finally:
            self._places.release()


@contextmanager
def preview_server(
    target: str | None, port: int, ui: str = "en", engine: Path | None = None, **reading: str | None
) -> Iterator[Server]:
    """A server that is ready to `serve_forever`. Port 0 is any free one. `reading` is for `load_design`."""
    workspace = Workspace(target, {name: value for name, value in reading.items() if value}, engine)
    with ExitStack() as exits:
        server = exits.enter_context(_listening(port))
        with writing_to(Path(tempfile.gettempdir())):
            scratch = tempfile.TemporaryDirectory(prefix="printplay-preview-", ignore_cleanup_errors=True)
        folder = Path(exits.enter_context(scratch))
        store, runners = FileStore(folder / "store"), dict[str, TaskRunner]()
        for number, (tasks, seconds) in enumerate(RUNNERS):
            runner = TaskRunner(folder / f"work-{number}", store, seconds)
            exits.callback(runner.close)
            runners |= dict.fromkeys(tasks, runner)
        # It gets ready while the browser opens.
        runners["pages"].open()
        server.set_app(Site(server.server_port, ui, workspace, Watcher(), store, runners).application())
        yield server


def _listening(port: int) -> Server:
    try:
        return Server(read_count("--port", port, _PORTS))
    except OSError as error:
        key = "preview.port_busy" if error.errno == errno.EADDRINUSE else "preview.port_refused"
        raise PrintplayError(key, port=str(port), cause=error.strerror or error) from error
