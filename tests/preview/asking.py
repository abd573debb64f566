"""Requests to a server that a test has started, as the page makes them."""

import http.client
import json
from urllib.parse import urlparse


def ask(address, path, body=None, **headers):
    """Gives the answer's status, text and headers. A header that is `None` is left out."""
    usual, port = {}, urlparse(address).port
    assert port, "the address must be that of the test's own server"
    if body is not None:
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        usual = {"Origin": address.rstrip("/"), "Content-Type": "application/json"}
        usual["X-Printplay-Token"] = json.loads(ask(address, "/changes")[1])["token"]
    sent = usual | {name.replace("_", "-"): value for name, value in headers.items()}
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=90)
    try:
        method = "GET" if body is None else "POST"
        connection.request(method, path, body, {name: value for name, value in sent.items() if value})
        answer = connection.getresponse()
        return answer.status, answer.read().decode(), answer.headers
    finally:
        connection.close()


def events_of(address, task, body):
    return [json.loads(line) for line in ask(address, f"/tasks/{task}", body)[1].split("\n") if line]
