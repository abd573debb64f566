// The buttons that fetch a file, and those that copy a command.

import { runTask } from "./server.js";
import { all, byId, isolated, make, say, writeCommand } from "./words.js";

const TOAST_MS = { brief: 3500, long: 15000 };
const ERRORS_NAMED = 3;
let fading;

export function toast(heading, lines = []) {
  byId("toast").replaceChildren(make("b", {}, heading), ...lines.map((line) => make("p", {}, line)));
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS[lines.length ? "long" : "brief"]);
}

async function download(button) {
  if (button.ariaBusy === "true") return;
  const task = button.dataset.download;
  let errors = [];
  button.ariaBusy = true;
  await runTask(task, {
    progress: ({ share }) => button.style.setProperty("--share", share),
    built(event) {
      // A part that is not on the desk may have errors, and then the command needs --force.
      writeCommand(`${task}-command`, event.command);
      errors = event.errors.slice(0, ERRORS_NAMED).map((error) => `${error.where}: ${error.message}`);
    },
    file({ name, url }) {
      make("a", { href: url, download: name }).click();
      toast(say(errors.length ? "downloaded_errors" : "downloaded", { name: isolated(name) }), errors);
    },
    failure: ({ message }) => toast(say("error"), [message]),
  });
  button.ariaBusy = false;
  button.style.removeProperty("--share");
}

export function setUpDownloads() {
  for (const button of all("[data-download]")) button.onclick = () => download(button);
  for (const button of all("[data-copy]")) {
    const command = byId(button.dataset.copy);
    const select = () => getSelection().selectAllChildren(command);
    button.onclick = () => navigator.clipboard.writeText(command.textContent).then(() => toast(say("copied")), select);
  }
}
