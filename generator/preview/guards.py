"""What gets in. Any page in the user's browser can send requests to a local port, so each one is checked."""

import secrets
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from generator.messages import Message

LOOPBACK = "127.0.0.1"
#: A draft may change all of a design file, and an upload may be a PDF of finished cards.
LARGEST_BODY_BYTES, LARGEST_UPLOAD_BYTES = 1_000_000, 200_000_000
UPLOADS = "/uploads"
LONGEST_ADDRESS = 2048
#: On every answer. The page runs its own scripts only, loads nothing from outside, and cannot be framed.
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HTTP_PORT = 80
_UPLOAD, _JSON = ("application/octet-stream", LARGEST_UPLOAD_BYTES), ("application/json", LARGEST_BODY_BYTES)


def refusal(environ: Mapping[str, Any], port: int, token: str) -> tuple[HTTPStatus, Message] | None:
    """Why the request is not served, if it is not."""
    hosts = [f"{name}:{port}" for name in (LOOPBACK, "localhost")]
    if port == _HTTP_PORT:
        hosts += [LOOPBACK, "localhost"]
    host = environ.get("HTTP_HOST", "").lower()
    if host not in hosts:
        return HTTPStatus.FORBIDDEN, Message("preview.wrong_host", host=hosts[0])
    posted = environ["REQUEST_METHOD"] not in ("GET", "HEAD")
    foreign = environ.get("HTTP_ORIGIN", None if posted else f"http://{host}") != f"http://{host}"
    # Another site may link to the page, but may not fetch anything from it.
    followed_link = environ["PATH_INFO"] == "/" and environ.get("HTTP_SEC_FETCH_DEST") == "document"
    is_ours = environ.get("HTTP_SEC_FETCH_SITE", "none") in ("none", "same-origin")
    if foreign or not (followed_link or is_ours):
        return HTTPStatus.FORBIDDEN, Message("preview.wrong_origin")
    if len(environ["PATH_INFO"]) + len(environ.get("QUERY_STRING", "")) > LONGEST_ADDRESS:
        return HTTPStatus.REQUEST_URI_TOO_LONG, Message("preview.too_large", limit=LONGEST_ADDRESS)
    if not posted:
        return None
    if not secrets.compare_digest(environ.get("HTTP_X_PRINTPLAY_TOKEN", "").encode(), token.encode()):
        return HTTPStatus.FORBIDDEN, Message("preview.wrong_token")
    kind, limit = _UPLOAD if environ["PATH_INFO"] == UPLOADS else _JSON
    length = environ.get("CONTENT_LENGTH", "")
    if "HTTP_TRANSFER_ENCODING" in environ or not (length.isascii() and length.isdecimal()):
        return HTTPStatus.LENGTH_REQUIRED, Message("preview.malformed", field="Content-Length")
    if float(length) > limit:
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Message("preview.too_large", limit=limit)
    if environ.get("CONTENT_TYPE", "").partition(";")[0].strip() != kind:
        return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, Message("preview.malformed", field="Content-Type")
    return None
