// Joins the state to the views.

import { FRESH, offered, showChoices, showKit } from "./choices.js";
import "./commands.js";
import { byId, show } from "./dom.js";
import "./downloads.js";
import * as draft from "./draft.js";
import "./edit.js";
import "./opening.js";
import { pagesHandlers, pagesWanted } from "./pages.js";
import { painterHandlers } from "./painter.js";
import { proofHandlers } from "./proof.js";
import { SENT, watchFiles } from "./server.js";
import { amendWith, announce, state, subscribe, update } from "./state.js";
import { on, refresh } from "./view.js";
import { scrollToStart } from "./viewer.js";

/** Each view's task, what makes its handlers, and what else the task is given. */
const VIEWS = {
  pages: ["pages", pagesHandlers, pagesWanted],
  edit: ["pages", pagesHandlers, pagesWanted],
  proof: ["proof", proofHandlers],
  paint: ["paint", painterHandlers],
};

function showDraft() {
  const isBehind = draft.hasFileChanged();
  show("unsaved", draft.edits().length > 0 && !isBehind);
  show("file-changed", isBehind);
  show("history", ["paint", "edit"].includes(state.view) || draft.canUndo() || draft.canRedo());
  byId("undo").ariaDisabled = !draft.canUndo();
  byId("redo").ariaDisabled = !draft.canRedo();
}

function follow(changed) {
  showChoices(changed);
  showDraft();
  const isOtherPart = changed.has("target") || changed.has("part");
  if (isOtherPart) scrollToStart();
  const [task, handlers, given] = VIEWS[state.view];
  if ([...SENT, "draft", "files"].some((name) => changed.has(name))) refresh(task, handlers(), isOtherPart ? {} : given?.());
}

on("kit", showKit);
on("stamp", ({ stamp }) => {
  draft.noteStamp(state.target, stamp);
  showDraft();
});
byId("undo").onclick = draft.undo;
byId("redo").onclick = draft.redo;
byId("discard").onclick = byId("take-file").onclick = draft.discard;
byId("keep-mine").onclick = draft.keepOverFile;
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:is([type=text], [type=number], :not([type]))");
  if (isTyping || !(event.ctrlKey || event.metaKey) || !["KeyZ", "KeyY"].includes(event.code)) return;
  event.preventDefault();
  (event.shiftKey || event.code === "KeyY" ? draft.redo : draft.undo)();
});
byId("retry").onclick = () => announce("files");
byId("paint-standard").onclick = () => update({ ...FRESH, target: "shields" });
byId("see-proof").onclick = () => {
  update({ view: "proof" });
  document.querySelector('[name="view"]:checked').focus();
};
amendWith(offered);
subscribe(follow);
announce("target", "files");
watchFiles((connected) => {
  show("offline", !connected);
  // Nothing on screen can be vouched for now.
  if (!connected) announce("files");
});
