// Whenever a choice, the painting or the file changes, the task under way is called off and the view is made afresh.

import { choose, chosen, setUpChoices, showKit } from "./choices.js";
import { scrollToStart } from "./desk.js";
import { setUpDownloads } from "./downloads.js";
import { pagesHandlers } from "./pages.js";
import { paintedMaps, painterHandlers, setUpPainter } from "./painter.js";
import { proofHandlers, rewindProof } from "./proof.js";
import { runTask, watchFiles } from "./server.js";
import { all, byId, show, start, write } from "./words.js";

const VIEWS = { pages: pagesHandlers, proof: proofHandlers, paint: painterHandlers };
const main = document.querySelector("main");
let underWay = null;

function currentChoices() {
  const { view, ...choices } = chosen;
  return { ...choices, regions: paintedMaps() };
}

function setProgress(share) {
  main.ariaBusy = share !== null;
  main.style.setProperty("--share", share ?? 1);
}

function refresh() {
  const { view } = chosen;
  document.body.dataset.view = view;
  for (const element of all("[data-in]")) element.classList.toggle("away", !element.dataset.in.includes(view));
  show("painted", Boolean(paintedMaps()));
  underWay?.abort();
  underWay = new AbortController();
  setProgress(0);
  const own = VIEWS[view]();
  const handlers = {
    ...own,
    progress: ({ share }) => setProgress(share),
    kit(kit) {
      show("failure", false);
      show("painted", Boolean(paintedMaps()) && kit.game === "shields");
      showKit(kit);
      own.kit?.(kit);
    },
    done() {
      own.done?.();
      setProgress(null);
    },
    failure({ message, offline }) {
      show("failure-kept", false);
      own.failure?.();
      write("failure-message", message);
      show("failure", !offline);
      setProgress(null);
    },
  };
  runTask(view, currentChoices(), handlers, underWay.signal);
}

setUpChoices((name) => {
  if (name === "target") {
    write("title", start.targets[chosen.target]);
    rewindProof();
  }
  if (name === "target" || name === "part") scrollToStart();
  refresh();
});
setUpPainter(refresh);
setUpDownloads(currentChoices);
byId("retry").onclick = refresh;
byId("paint-standard").onclick = () => choose("target", "shields");
byId("see-proof").onclick = () => {
  choose("view", "proof");
  document.querySelector('[name="view"]:checked').focus();
};
// A picture that was missing cannot be watched, so look again when the user comes back.
addEventListener("focus", () => byId("failure").hidden || refresh());
write("title", start.targets[chosen.target]);
refresh();
watchFiles(refresh, (connected) => show("offline", !connected));
