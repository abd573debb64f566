// Unsaved work: each target's list of edits, with undo and redo. The browser keeps it through a reload.

import { announce, state } from "./state.js";
import { start } from "./words.js";

const STEPS_KEPT = 100;
const STORAGE_KEY = `drafts:${start.project}`;

/** By target: its edits, the lists before and after them, and the stamp of the file that they were made on. */
let drafts = stored();
/** By target, the stamp of its file as last seen. */
const stamps = {};
/** The run that made the last step, and the edits that it left. */
let last = {};
let isLeavingSafe = false;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {};
  }
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const draftOf = (target = state.target) => ({ edits: [], past: [], future: [], ...drafts[target] });

function keep(changes, target = state.target) {
  drafts[target] = { ...draftOf(target), ...changes };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(drafts));
  } catch {
    // With storage full or switched off, the warning on leaving still stands.
  }
  announce("draft");
}

/** Each is `{ key: ["text", "fa", "title"], value }`. A value of null removes the key from the file. */
export const edits = (target) => draftOf(target).edits;
export const canUndo = () => draftOf().past.length > 0;
export const canRedo = () => draftOf().future.length > 0;

/** One step that can be undone. With `merge`, it is part of the step before, as in typing. */
function setEdits(list, merge = false) {
  const { edits: before, past, stamp } = draftOf();
  if (isSame(list, before)) return;
  const steps = merge && past.length ? past : [...past, before].slice(-STEPS_KEPT);
  keep({ edits: list, past: steps, future: [], stamp: before.length ? stamp : stamps[state.target] });
}

const liesUnder = (key, outer) => outer.every((name, at) => key[at] === name);

/** Adds edits, each in place of the earlier ones of its key. Changes that follow one another in one `run` are one step. */
export function change(added, run = null) {
  const kept = edits().filter(({ key }) => !added.some((edit) => liesUnder(key, edit.key)));
  setEdits([...kept, ...added], run !== null && last.run === run && last.edits === edits());
  last = { run, edits: edits() };
}

/** Lets these keys be as the file has them. */
export const retract = (...keys) => setEdits(edits().filter((edit) => !keys.some((key) => liesUnder(key, edit.key))));
export const discard = () => setEdits([]);

export function undo() {
  const { edits: now, past, future } = draftOf();
  if (past.length) keep({ edits: past.at(-1), past: past.slice(0, -1), future: [...future, now] });
}

export function redo() {
  const { edits: now, past, future } = draftOf();
  if (future.length) keep({ edits: future.at(-1), past: [...past, now], future: future.slice(0, -1) });
}

/**
 * The edits `sent` of the target `from` are now in the file of `target`. Every other step, and whatever was changed
 * meanwhile, is carried over by first `undoing` them. With no way to undo them, the steps are dropped.
 */
export function saved(from, sent, { target, stamp, undoing }) {
  const { edits: now, past, future } = draftOf(from);
  const carried = (list) => (isSame(list, sent) ? [] : [...(undoing ?? []), ...list]);
  const steps = (lists) => (undoing ? lists.map(carried) : []);
  stamps[target] = stamp;
  delete drafts[from];
  keep({ edits: carried(now), past: steps(past), future: steps(future), stamp }, target);
}

export const noteStamp = (target, stamp) => (stamps[target] = stamp);
/** The stamp of the file that the edits were made on. */
export const baseStamp = () => draftOf().stamp ?? stamps[state.target];
export const hasFileChanged = () => edits().length > 0 && state.target in stamps && stamps[state.target] !== baseStamp();
/** The edits are to stand on the file as it is now. */
export const keepOverFile = () => keep({ stamp: stamps[state.target] });

/** For a link to this same page, which will find the drafts again. */
export function leaveQuietly() {
  isLeavingSafe = isSame(stored(), drafts);
}

addEventListener("beforeunload", (event) => {
  if (!isLeavingSafe && Object.keys(start.targets).some((target) => edits(target).length)) event.preventDefault();
  isLeavingSafe = false;
});
// Another tab has changed them.
addEventListener("storage", ({ key }) => {
  if (key !== STORAGE_KEY) return;
  drafts = stored();
  announce("draft");
});
