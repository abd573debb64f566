// Starting from something: files that are opened or dropped, a copy of a game, or an invented board.

import { FRESH } from "./choices.js";
import { byId, listItems, show, write } from "./dom.js";
import { runJob, showFailure, toast } from "./jobs.js";
import { catchUp, post, runTask, upload } from "./server.js";
import { announce, state, subscribe, update } from "./state.js";
import { isolated, say, start, ui } from "./words.js";

async function open(target, changes = {}) {
  await catchUp();
  update({ ...FRESH, target, ...changes });
}

/** Runs a task that makes a design file, and opens that. Says whether it did. */
async function makeDesign(task, { signal, progress }, instead) {
  let made;
  await runTask(task, { progress, failure: showFailure, opened: (event) => (made = event) }, { signal, instead });
  if (!made) return false;
  await open(made.target, made.lang && { lang: made.lang });
  write("opened-name", say("opened", { name: isolated(made.name) }));
  byId("opened-said").replaceChildren(...listItems(made.said ?? []));
  show("opened");
  return true;
}

/** `files` has each file by its name, which may begin with folders. */
function openFiles(files) {
  runJob(say("opening"), async ({ signal, progress }) => {
    const sizes = Object.fromEntries([...files].map(([name, file]) => [name, file.size]));
    const { target, names } = await post("/drops", { files: sizes });
    for (const [index, name] of names.entries()) {
      await upload(files.get(name), { beside: target, name }, signal);
      progress({ share: (index + 1) / (names.length + 1) });
    }
    await catchUp();
    const isList = start.targets[target].kind === "list";
    // A list that gets no layout is still opened, so that the page shows what is wrong with it.
    if (isList && (await makeDesign("layout", { signal, progress }, { target }))) return;
    if (!signal.aborted) await open(target, { view: "" });
  });
}

function addFiles(files) {
  const beside = state.target;
  runJob(say("opening"), async ({ signal, progress }) => {
    const names = [];
    for (const file of files.values()) {
      names.push(isolated((await upload(file, { beside }, signal)).name));
      progress({ share: names.length / files.size });
    }
    toast(say("added", { names: new Intl.ListFormat(ui).format(names) }));
    announce("files");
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

for (const [id, take] of [["open", openFiles], ["add", addFiles]]) {
  byId(id).onchange = ({ target: input }) => {
    if (input.files.length) take(byName(input.files));
    input.value = "";
  };
}
for (const [id, task] of [["copy-game", "copy"], ["first-layout", "layout"], ["invent", "invent"]]) {
  byId(id).onclick = () => runJob(byId(id).textContent, (job) => makeDesign(task, job));
}
byId("close-opened").onclick = () => show("opened", false);
subscribe((changed) => changed.has("target") && show("opened", false));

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
  filesIn(event.dataTransfer).then((files) => files.size && openFiles(files), showFailure);
});
