// The commands that write what the downloads do. Whether one needs `--force` takes a check of the whole kit,
// so they are asked for only while they are unfolded.

import { all, byId, show, write, writeCommand } from "./dom.js";
import { edits } from "./draft.js";
import { toast } from "./jobs.js";
import { state } from "./state.js";
import { alsoRun, on } from "./view.js";
import { say } from "./words.js";

const details = document.querySelector("#commands details");
/** Whether the present state has pages, and its commands have not been asked for. */
let isDue = false;

function ask() {
  if (!isDue || !details.open) return;
  isDue = false;
  // The part that is shown stands, whatever is wrong with another.
  alsoRun("commands", "commands", { failure: ({ message }) => write("commands-note", message) });
}

function list(commands) {
  for (const row of all("[data-command]")) {
    const command = commands[row.dataset.command];
    row.hidden = !command;
    writeCommand(`${row.dataset.command}-command`, command ?? "");
  }
}

details.ontoggle = ask;
on("begin", () => (isDue = false));
on("checked", ({ count }) => {
  // No command can name edits that are in no file.
  const isSaved = !edits().length;
  list({});
  write("commands-note", say(isSaved ? "commands_coming" : "save_for_command"));
  show("commands-note");
  show("commands", count > 0);
  isDue = count > 0 && isSaved && state.view === "pages";
  ask();
});
on("commands", ({ commands }) => {
  list(commands);
  show("commands-note", false);
});

for (const button of all("[data-copy]")) {
  const command = byId(button.dataset.copy);
  const select = () => getSelection().selectAllChildren(command);
  button.onclick = () => navigator.clipboard.writeText(command.textContent).then(() => toast(say("copied")), select);
}
