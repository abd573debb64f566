// The page's one state, kept in its address. Whatever is on screen follows from it and from the draft.

import { start } from "./words.js";

const usual = { view: "pages", target: start.first };
const listeners = [];
let amend = () => ({});

function inAddress() {
  const { ui, ...given } = Object.fromEntries(new URLSearchParams(location.search));
  return Object.freeze({ ...usual, ...given });
}

/** Its values are text. One that is absent has its usual value. */
export let state = inAddress();

/** `listener` gets the set of names that changed. Beside the state's own there are `draft` and `files`. */
export const subscribe = (listener) => listeners.push(listener);

export function announce(...names) {
  for (const listener of listeners) listener(new Set(names));
}

/** The address of the present state with `changes`. An empty value is left out. */
export function addressWith(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "" || value == null || value === usual[name]) query.delete(name);
    else query.set(name, value);
  }
  return `/?${query}`;
}

/** Changes the state. Back undoes it, unless it is to `replace` the last step. */
export function update(changes, { replace = false } = {}) {
  const address = addressWith(changes);
  if (address === addressWith({})) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  follow();
}

/** `check` gives the changes that make a state one which the controls can show. An address may be typed by hand. */
export function amendWith(check) {
  amend = check;
  settle();
}

function settle() {
  const changes = amend(inAddress());
  if (Object.keys(changes).length) history.replaceState(null, "", addressWith(changes));
  state = inAddress();
}

function follow() {
  const before = state;
  settle();
  const changed = Object.keys({ ...before, ...state }).filter((name) => before[name] !== state[name]);
  if (changed.length) announce(...changed);
}

addEventListener("popstate", follow);
