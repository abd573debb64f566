// Joins the state to the views.

import { keepReading, offered, recallReading, showChoices, showKit } from "./choices.js";
import "./commands.js";
import { all, byId, show } from "./dom.js";
import "./downloads.js";
import { adoptBrowserDrafts, fetchDrafts } from "./draft.js";
import "./edit.js";
import { offerDrafts } from "./opening.js";
import { pagesHandlers, pagesWanted } from "./pages.js";
import { boardHandlers } from "./paint_board.js";
import { mapHandlers } from "./paint_map.js";
import { proofHandlers } from "./proof.js";
import { SENT, watchFiles } from "./server.js";
import { amendWith, announce, state, subscribe, update } from "./state.js";
import { translateHandlers } from "./translate.js";
import { on, refresh } from "./view.js";
import { scrollToStart } from "./viewer.js";

/** Each view's task, what makes its handlers, and what else the task is given. */
const VIEWS = {
  pages: ["pages", pagesHandlers, pagesWanted],
  edit: ["pages", pagesHandlers, pagesWanted],
  translate: ["words", translateHandlers],
  proof: ["proof", proofHandlers],
  paint: ["paint", () => ({ ...boardHandlers(), ...mapHandlers() }), () => ({ map: state.map })],
};

function follow(changed) {
  showChoices(changed);
  keepReading();
  const isOtherPart = changed.has("target") || changed.has("part");
  if (isOtherPart) scrollToStart();
  const [task, handlers, given] = VIEWS[state.view];
  if ([...SENT, "draft", "files", "map"].some((name) => changed.has(name))) refresh(task, handlers(), isOtherPart ? {} : given?.());
}

on("kit", showKit);
byId("retry").onclick = () => announce("files");
byId("see-proof").onclick = () => {
  update({ view: "proof" });
  document.querySelector('[name="view"]:checked').focus();
};
amendWith(offered);
recallReading();
subscribe(follow);
// Until now, a press would have been lost.
document.body.inert = false;
announce("target", "view", "files");
if (!new URLSearchParams(location.search).has("target")) offerDrafts();
// A browser may have its storage switched off.
adoptBrowserDrafts().catch(() => {});
watchFiles((connected) => {
  if (byId("offline").hidden === connected) return;
  show("offline", !connected);
  // A change could not be kept, and nothing on screen can be vouched for.
  for (const element of all("[data-edits]")) element.inert = !connected;
  if (connected) fetchDrafts();
  else announce("files");
});
