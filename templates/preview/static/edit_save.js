// Save: the draft becomes the design file, or for a built-in game a new one.

import { toast } from "./jobs.js";
import * as draft from "./draft.js";
import { finishTyping } from "./edit_text.js";
import { catchUp, post } from "./server.js";
import { announce, state, subscribe, update } from "./state.js";
import { byId, isolated, say, show, start } from "./words.js";

const button = byId("save");

async function save() {
  finishTyping();
  const { target } = state;
  const sent = draft.edits();
  if (!sent.length || button.ariaBusy === "true") return;
  button.ariaBusy = true;
  try {
    const answer = await post("/save", { stamp: draft.baseStamp() ?? "", name: byId("save-name").value });
    draft.noteStamp(target, answer.stamp ?? "");
    // The page then asks which to keep.
    if (answer.changed) return announce("files");
    await settle(target, sent, answer);
    const lines = answer.copy ? [say("editing.recoded", { file: isolated(answer.copy) })] : [];
    toast(say("editing.saved", { file: isolated(answer.name) }), lines);
  } catch ({ message }) {
    toast(say("editing.not_saved"), [message]);
  } finally {
    button.ariaBusy = false;
  }
}

/** Whatever was changed while the file was being written is still to be saved. */
async function settle(target, sent, answer) {
  if (answer.target !== target) await catchUp();
  const later = draft.edits(target).filter((edit) => !sent.includes(edit));
  if (state.target !== target) return later.length || draft.saved(target);
  draft.noteStamp(answer.target, answer.stamp);
  update({ target: answer.target });
  draft.saved(target);
  draft.setEdits(later);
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
