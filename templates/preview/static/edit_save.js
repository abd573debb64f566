// Save: the draft becomes the design file, or for a built-in game a new one.

import { byId, show } from "./dom.js";
import * as draft from "./draft.js";
import { finishTyping } from "./edit_text.js";
import { toast } from "./jobs.js";
import { catchUp, post, request } from "./server.js";
import { announce, state, subscribe, update } from "./state.js";
import { isolated, say, start } from "./words.js";

const button = byId("save");

async function save() {
  finishTyping();
  const { target } = state;
  const sent = draft.edits();
  if (!sent.length || button.ariaBusy === "true") return;
  button.ariaBusy = true;
  try {
    const answer = await post("/save", request({ stamp: draft.baseStamp() ?? "", name: byId("save-name").value }));
    if (answer.changed) {
      // The page then asks which to keep.
      draft.noteStamp(target, answer.stamp);
      return announce("files");
    }
    if (answer.target !== target) await catchUp();
    draft.saved(target, sent, answer);
    if (state.target === target) update({ target: answer.target });
    const lines = answer.copy ? [say("editing.recoded", { file: isolated(answer.copy) })] : [];
    toast(say("editing.saved", { file: isolated(answer.name) }), lines);
  } catch ({ message }) {
    toast(say("editing.not_saved"), [message]);
  } finally {
    button.ariaBusy = false;
  }
}

button.onclick = save;
byId("save-name").onkeydown = ({ key }) => key === "Enter" && save();
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.code !== "KeyS") return;
  event.preventDefault();
  save();
});
subscribe((changed) => {
  if (!changed.has("target")) return;
  show("save-as", start.targets[state.target]?.kind === "game");
  byId("save-name").value = state.target;
});
