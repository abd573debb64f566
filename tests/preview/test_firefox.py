"""The page in the system's Firefox, which Playwright cannot drive. Marionette is its own remote control."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.preview.conftest import PATIENCE_MS

PREFERENCES = {
    "marionette.port": 0,
    # It has no business with any other host.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
JOURNEY = """
const finish = arguments[0];
const find = (selector) => document.querySelector(selector);
const until = (holds) => new Promise(function look(done) { holds() ? done() : setTimeout(look, 50, done); });
const isDrawn = () => find("#pages img")?.naturalWidth && find("main").ariaBusy === "false";
(async () => {
  await until(() => isDrawn());
  find('[name="paper"][value="letter"]').click();
  await until(() => find("#pdf-command").textContent.includes("letter"));
  history.back();
  await until(() => !find("#pdf-command").textContent.includes("letter"));
  const paper = find('[name="paper"]:checked').value;
  const transfer = new DataTransfer();
  transfer.items.add(new File(["title,text\\nFox,Runs.\\n"], "fox.csv"));
  find("#open").files = transfer.files;
  find("#open").dispatchEvent(new Event("change"));
  await until(() => !find("#opened").hidden && isDrawn());
  return [paper, find(".game:has(:checked) b").textContent, document.dir];
})().then(finish, (error) => finish(String(error)));
"""


@contextmanager
def firefox(profile):
    """Gives a function that sends a command, and returns its result."""
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items())
    )
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "tests/install-readers.sh installs Firefox"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            port = next(int(line.split()[-1]) for line in process.stdout if "Listening on port" in line)
            with socket.create_connection(("127.0.0.1", port)) as link, link.makefile("rb") as answers:

                def read():
                    return json.loads(
                        answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":"))))
                    )

                def send(name, **values):
                    packet = json.dumps([0, 1, f"WebDriver:{name}", values]).encode()
                    link.sendall(b"%d:%b" % (len(packet), packet))
                    _, _, error, result = read()
                    assert not error, error
                    return result

                read()
                yield send
        finally:
            process.terminate()


@pytest.mark.sweep
def test_firefox_shows_pages_goes_back_and_opens_a_list(site, tmp_path):
    with firefox(tmp_path) as send:
        send("NewSession")
        send("SetTimeouts", script=PATIENCE_MS)
        send("Navigate", url=f"{site.address}?ui=fa&target=shields&part=direction")
        assert send("ExecuteAsyncScript", script=JOURNEY, args=[])["value"] == ["a4", "fox.toml", "rtl"]
