"""Listens on the loopback address, and tidies up afterwards."""

import errno
import io
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socketserver import TCPServer, ThreadingMixIn
from typing import Any, TextIO
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from generator.design.options import read_count
from generator.errors import PrintplayError
from generator.press.folder import writing_to
from generator.preview.guards import LOOPBACK
from generator.preview.routes import Site
from generator.preview.task import FileStore
from generator.preview.worker import RUNNERS, TaskRunner
from generator.preview.workspace import Watcher, Workspace

MOST_CONNECTIONS = 64
_SILENCE_SECONDS = 20
_PORTS = (0, 65535)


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
