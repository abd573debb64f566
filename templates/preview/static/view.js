// Whenever the state, the draft or a file changes, the task under way is called off and the view is made afresh.
// An element with `data-result` shows what a task said. It is marked as old until the new task shows it again.

import { runTask } from "./server.js";
import { state } from "./state.js";
import { all, show, write } from "./words.js";

const main = document.querySelector("main");
const listeners = {};
let underWay = null;
let shown = null;

/** Hears each event `name` of the view's task, once the page has shown it. The first is `begin`. */
export const on = (name, listener) => (listeners[name] ??= []).push(listener);

function setProgress(share) {
  main.ariaBusy = share !== null;
  main.style.setProperty("--share", share ?? 1);
}

function clear(selector) {
  for (const element of all(selector)) element.hidden = true;
}

const COMMON = {
  progress: ({ share }) => setProgress(share),
  kit: () => show("failure", false),
  done() {
    clear("[data-result].stale");
    setProgress(null);
  },
  failure({ message, offline }) {
    clear("[data-result]");
    show("failure-kept", false);
    write("failure-message", message);
    show("failure", !offline);
    setProgress(null);
  },
};

/** `own` has the view's handler for each event of `task`. */
export function refresh(task, own) {
  const { view, target } = state;
  document.body.dataset.view = view;
  for (const element of all("[data-in]")) element.classList.toggle("away", !element.dataset.in.split(" ").includes(view));
  if (shown !== `${task} ${target}`) clear("[data-result], #failure");
  shown = `${task} ${target}`;
  for (const element of all("[data-result]")) element.classList.add("stale");
  underWay?.abort();
  underWay = new AbortController();
  setProgress(0);
  const hear = (event) => [COMMON[event.event], own[event.event], ...(listeners[event.event] ?? [])].forEach((f) => f?.(event));
  hear({ event: "begin" });
  runTask(task, hear, { signal: underWay.signal });
}
