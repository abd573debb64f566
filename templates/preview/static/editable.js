// What the server says can be edited in the design that is shown, and which cards a change to a box is for.

import { subscribe, update } from "./state.js";
import { on } from "./view.js";

const NOTHING = { texts: {}, groups: [], layouts: {}, tables: {}, columns: [], icons: [], types: [], piece: null };
export let kit = NOTHING;
/** Whether a change is for the layout that is selected alone, and not for every card. */
export let isOwnOnly = false;
/** The sides, `front` and `back`, on which one type alone has been chosen. */
export const ownSides = new Set();
export const setOwnOnly = (value) => (isOwnOnly = value);
/** By event, what waits for that of the present draft. */
const arrivals = { editable: Promise.withResolvers(), checked: Promise.withResolvers() };

/** Waits until `kit` belongs to the present draft, as a change that is worked out from its tables must. */
export const current = () => arrivals.editable.promise;
/** Waits until its pages are drawn too. */
export const checked = () => arrivals.checked.promise;
export const select = (name) => update({ selected: name }, { replace: true });
export const selectBox = (layout, name) => select(`box:${layout}:${name}`);

/** The button that made it lets go of the keyboard, or a space would press it again. The box takes that once it is drawn. */
export function selectNew(layout, name) {
  document.activeElement.blur();
  selectBox(layout, name);
}

export const sideName = (layout) => (kit.piece.backs.includes(layout) ? "back" : "front");
/** The layouts of the fronts, or of the backs, whichever `layout` is among. */
export const sideOf = (layout) => kit.piece[`${sideName(layout)}s`];
/** Those that a change made in `layout` is for. */
export const reachOf = (layout) => (isOwnOnly ? [layout] : [...new Set([layout, ...sideOf(layout)])]);

on("editable", ({ event, lang, without_draft: isWithoutDraft, ...editable }) => {
  // A draft that cannot be read leaves the controls as they are, since they are how it is mended.
  if (!isWithoutDraft || kit === NOTHING) kit = { ...NOTHING, ...editable, lang: lang.split("+")[0] };
});
for (const name of Object.keys(arrivals)) {
  on(name, () => Object.assign(arrivals[name], { isOver: true }).resolve());
  on("begin", () => arrivals[name].isOver && (arrivals[name] = Promise.withResolvers()));
}
subscribe((changed) => {
  if (changed.has("target")) kit = NOTHING;
  if (!changed.has("target") && !changed.has("part")) return;
  isOwnOnly = false;
  ownSides.clear();
});
