// Projects and their files: what is opened or dropped, a copy of a game or an invented board, renaming and taking off the list.

import { freshFor } from "./choices.js";
import { all, byId, listItems, make, show, write } from "./dom.js";
import { change, edits as editsOf, fetchDrafts, kept } from "./draft.js";
import { addColumn } from "./edit_piece.js";
import { runJob, showFailure, toast } from "./jobs.js";
import { catchUp, post, runTask, upload } from "./server.js";
import { announce, state, subscribe, update } from "./state.js";
import { on } from "./view.js";
import { isolated, say, start } from "./words.js";

/** Does what the server has proposed: opens a `target`, changes the `state`, makes `edits`, adds a box, or drops `again`. */
async function carryOut({ target = state.target, state: changes, edits, column, again }) {
  await catchUp();
  update({ ...(target !== state.target && freshFor(target)), target, ...changes });
  if (edits?.length) change(edits);
  if (column) await addColumn(column);
  if (again) runJob(say("opening"), (job) => open("drop", job, again));
}

function offerButton(offer) {
  const made = make("button", { type: "button", className: "button quiet", offer }, offer.label);
  made.onclick = () => {
    if (offer.column) made.remove();
    else show("opened", false);
    carryOut(offer);
  };
  return made;
}

function report(heading, said = [], offers = []) {
  write("opened-name", heading);
  byId("opened-said").replaceChildren(...listItems(said));
  byId("opened-offers").replaceChildren(...offers.map(offerButton));
  show("opened");
  byId("opened").scrollIntoView({ block: "nearest" });
}

/** Offers the way back to each other project that was left with a draft. */
export function offerDrafts() {
  const left = Object.entries(start.targets).filter(([target]) => target !== state.target && editsOf(target).length);
  if (left.length) report(say("left_unsaved"), [], left.map(([target, { name }]) => ({ target, state: { view: "edit" }, label: isolated(name) })));
}

/** Runs a task that makes or changes a project, and shows that, unless the user has gone on to something else. */
async function open(task, { signal, progress }, given) {
  const place = () => [state.target, state.view].join();
  const began = place();
  let made;
  await runTask(task, { progress, failure: showFailure, opened: (event) => (made = event) }, { signal, given });
  if (!made) return;
  if (made.next_seed) update({ seed: made.next_seed }, { replace: true });
  if (place() !== began) {
    await catchUp();
    return report(made.heading, made.said, [{ ...made, label: say("open_it") }]);
  }
  await carryOut(made);
  report(made.heading, made.said, made.offers);
  if (task === "drop") announce("files");
}

/** `files` has each file by its name, which may begin with folders. The server gathers them before it looks at any. */
function dropFiles(files, how = "") {
  runJob(say("opening"), async (job) => {
    const sizes = Object.fromEntries([...files].map(([name, file]) => [name, file.size]));
    const { drop, names, unread } = await post("/drops", { files: sizes });
    for (const [index, name] of names.entries()) {
      await upload(files.get(name), { drop, name }, job.signal);
      job.progress({ share: (index + 1) / (names.length + 1) });
    }
    await open("drop", job, { drop, how, unread });
  });
}

/** A folder that is dropped alone stands for what is in it. */
async function filesIn(transfer) {
  const loose = [...transfer.files];
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return byName(loose);
  const files = new Map();
  async function gather(entry, name) {
    if (entry.isFile) return files.set(name, await new Promise((got, failed) => entry.file(got, failed)));
    const reader = entry.createReader();
    const more = () => new Promise((got, failed) => reader.readEntries(got, failed));
    for (let batch = await more(); batch.length; batch = await more()) {
      for (const inner of batch) if (!inner.name.startsWith(".")) await gather(inner, name ? `${name}/${inner.name}` : inner.name);
    }
  }
  for (const entry of entries) await gather(entry, entries.length > 1 ? entry.name : "");
  return files;
}

const byName = (files) => new Map([...files].map((file) => [file.name, file]));

async function manage(given) {
  await kept();
  const { target } = await post("/projects", { target: state.target, given });
  await fetchDrafts();
  await carryOut({ target });
}

for (const input of all("input[data-drop]")) {
  input.onchange = () => {
    if (input.files.length) dropFiles(byName(input.files), input.dataset.drop);
    input.value = "";
  };
}
for (const button of all("[data-start]")) {
  button.onclick = () => runJob(button.textContent, (job) => open(button.dataset.start, job));
}
byId("rename").onclick = () => {
  show("renaming", byId("renaming").hidden);
  byId("new-name").value = start.targets[state.target].name.replace(/\.toml$/i, "");
  byId("new-name").select();
};
byId("renaming").onsubmit = (event) => {
  event.preventDefault();
  manage({ name: byId("new-name").value }).then(() => byId("rename").focus(), showFailure);
};
byId("unlist").onclick = () => {
  const { name } = start.targets[state.target];
  manage({ listed: false }).then(() => toast(say("unlisted", { name: isolated(name) })), showFailure);
};
byId("relist").onclick = () => manage({ listed: true }).catch(showFailure);
byId("close-opened").onclick = () => show("opened", false);
subscribe((changed) => {
  show("relist", start.unlisted > 0);
  write("relist", say("relist", { count: start.unlisted }));
  if (changed.has("view") && !byId("opened-offers").children.length) show("opened", false);
  if (changed.has("target")) for (const id of ["opened", "renaming"]) show(id, false);
});

// A column that the layouts print and the list no longer has. Each choice is the edits that put another in its place.
on("begin", () => byId("lost-columns").replaceChildren());
on("lost_column", ({ question, choices }) => {
  const list = make("select", {}, ...choices.map(({ label }) => make("option", {}, label)));
  const onclick = () => {
    const { edits, expression } = choices[list.selectedIndex];
    change(edits);
    // That column now has a box.
    all("#opened-offers button").find(({ offer }) => offer.column?.expression === expression)?.remove();
  };
  const use = make("button", { type: "button", className: "button", onclick }, say("use_column"));
  byId("lost-columns").append(make("div", {}, make("label", { className: "field list" }, make("span", {}, question), list), use));
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  show("dropping");
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show("dropping", false));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  show("dropping", false);
  filesIn(event.dataTransfer).then((files) => (files.size ? dropFiles(files) : toast(say("nothing_dropped"))), showFailure);
});
