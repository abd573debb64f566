// Unsaved work: each target's list of edits, with undo and redo. The browser keeps it through a reload.

import { announce, state } from "./state.js";
import { start } from "./words.js";

const STEPS_KEPT = 100;
const STORAGE_KEY = `drafts:${start.project}`;

/** By target: its edits, the lists before and after them, and the stamp of the file that they were made on. */
let drafts = stored();
/** By target, the stamp of its file as last seen. */
const stamps = {};
let isLeavingSafe = false;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {};
  }
}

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
export function setEdits(list, { merge = false } = {}) {
  const { edits: before, past, stamp } = draftOf();
  if (JSON.stringify(list) === JSON.stringify(before)) return;
  const steps = merge && past.length ? past : [...past, before].slice(-STEPS_KEPT);
  keep({ edits: list, past: steps, future: [], stamp: before.length ? stamp : stamps[state.target] });
}

const without = (keys) => edits().filter((edit) => !keys.some((key) => JSON.stringify(key) === JSON.stringify(edit.key)));

/** Adds edits, each in place of an earlier one of its key. */
export const edit = (...added) => setEdits([...without(added.map(({ key }) => key)), ...added]);
/** Lets these keys be as the file has them. */
export const retract = (...keys) => setEdits(without(keys));
export const discard = () => setEdits([]);

export function undo() {
  const { edits: now, past, future } = draftOf();
  if (past.length) keep({ edits: past.at(-1), past: past.slice(0, -1), future: [...future, now] });
}

export function redo() {
  const { edits: now, past, future } = draftOf();
  if (future.length) keep({ edits: future.at(-1), past: [...past, now], future: future.slice(0, -1) });
}

/** The edits are in the file now. */
export const saved = (target) => keep({ edits: [], past: [], future: [], stamp: undefined }, target);

export const noteStamp = (target, stamp) => (stamps[target] = stamp);
/** The stamp of the file that the edits were made on. */
export const baseStamp = () => draftOf().stamp ?? stamps[state.target];
export const hasFileChanged = () => edits().length > 0 && state.target in stamps && stamps[state.target] !== baseStamp();
/** The edits are to stand on the file as it is now. */
export const keepOverFile = () => keep({ stamp: stamps[state.target] });

/** For a link to this same page, which will find the drafts again. */
export function leaveQuietly() {
  isLeavingSafe = JSON.stringify(stored()) === JSON.stringify(drafts);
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
