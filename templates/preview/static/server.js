// The two things that the page asks of the server: to do a task, and to say when a file is saved.

import { say, start, ui } from "./words.js";

const RECONNECT_MS = 1000;

/** Calls `handlers[name]` for each event of a task. It ends with `done` or `failure`, unless it is aborted. */
export async function runTask(task, choices, handlers, signal) {
  let ended = false;
  for await (const event of events(task, choices, signal)) {
    if (signal?.aborted) return;
    ended = event.event === "done" || event.event === "failure";
    handlers[event.event]?.(event);
  }
  if (!ended && !signal?.aborted) handlers.failure({ message: say("offline"), offline: true });
}

async function* events(task, choices, signal) {
  const body = JSON.stringify({ ...choices, ui });
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(`/tasks/${task}`, { method: "POST", headers, body, signal });
    if (!response.ok) return yield { event: "failure", message: await response.text() };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      yield* lines.filter(Boolean).map((line) => JSON.parse(line));
    }
  } catch {
    // The task was aborted or the server has gone, which `runTask` can tell apart.
  }
}

/** Calls `changed` after each save, and `connected` with whether the server answers. */
export async function watchFiles(changed, connected) {
  let revision = start.revision;
  for (;;) {
    // A browser allows one server only six connections, so a hidden tab holds none.
    while (document.hidden) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    try {
      const answer = await (await fetch(`/changes?since=${revision}`)).json();
      connected(true);
      if (answer.revision !== revision) changed();
      revision = answer.revision;
    } catch {
      connected(false);
      revision = "";
      await new Promise((wake) => setTimeout(wake, RECONNECT_MS));
    }
  }
}
