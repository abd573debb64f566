// A box of a layout: its controls, and the edits that move and resize it.

import { make } from "./dom.js";
import { change } from "./draft.js";
import { choiceField, colourField, editsFor, flagField, link, numberField, pictureField, readNumber, resettable, shownNumber, typedField } from "./edit_fields.js";
import { textFields } from "./edit_text.js";
import { subscribe } from "./state.js";
import { isolated, say } from "./words.js";

const PLACE = ["x", "y", "width", "height"];
const SMALLEST_MM = 1;
const NEW_BOX = { at: ["25%", "40%", "50%", "15%"], align: "centre" };
/** Whether a change to an inherited box goes to the layout that is shown, and to no other. */
let isOwnOnly = false;
subscribe((changed) => changed.has("target") && (isOwnOnly = false));

const tenths = (number) => Math.round(number * 10) / 10;
const isShare = (value) => /[%٪]\s*$/.test(String(value));

function slotOf({ slots }, layout, name) {
  const slot = slots[name];
  if (!isOwnOnly || slot.key[1] === layout) return slot;
  return { ...slot, key: ["layout", layout, slot.key[2], name], list: undefined };
}

/** Which of x, y, width and height the page may change. A row or column places what is inside it. */
const freedom = (box, spot) => PLACE.map((name, at) => !box.slots[name].varied && !(spot?.flow && at < 2));

/**
 * The box's place once its `edges` on the page, `[left, top, right, bottom]`, have moved so many mm.
 * `spot.axes` knows how the page is turned, stretched and mirrored, so the rest is the same in every edition.
 */
export function placeAfter(box, spot, [left, top, right, bottom]) {
  const [a, b, c, d] = spot.axes;
  const free = freedom(box, spot);
  const at = [...spot.at];
  [[a, c], [b, d]].forEach(([across, down], axis) => {
    const start = across * (across > 0 ? left : right) + down * (down > 0 ? top : bottom);
    const end = across * (across > 0 ? right : left) + down * (down > 0 ? bottom : top);
    const size = spot.at[axis + 2];
    const growth = free[axis + 2] ? Math.max(end - start, Math.min(size, SMALLEST_MM) - size) : 0;
    const isMove = Math.abs(end - start) < 1e-6;
    if (free[axis]) at[axis] += isMove ? start : start && -growth;
    at[axis + 2] += growth;
  });
  return at;
}

/** A percentage stays one. A size that was left to reach the far edge is written down, or a move would change it. */
export function putBox(box, spot, at, run) {
  const hasChanged = (n) => tenths(at[n]) !== tenths(spot.at[n]);
  const pairs = PLACE.flatMap((name, n) => {
    const slot = slotOf(box, spot.layout, name);
    if (!hasChanged(n) && !(n > 1 && slot.value === null && hasChanged(n - 2))) return [];
    const share = Math.round((10000 * at[n]) / spot.within[n % 2]) / 100;
    return [[slot, isShare(slot.value) ? `${share}%` : tenths(at[n])]];
  });
  if (pairs.length) change(editsFor(...pairs), run);
  return pairs.length > 0;
}

/** Whether `other`, a box of any layout, takes its place from where a move of `box` is written. */
export const sharesPlace = (box, layout, other) => PLACE.every((name) => String(slotOf(box, layout, name).key) === String(other.slots[name].key));

export function addBox(layout, boxes) {
  let number = 1;
  while (`box_${number}` in boxes) number++;
  change([{ key: ["layout", layout, `box_${number}`], value: { ...NEW_BOX, text: say("editing.new_text") } }]);
  return `box_${number}`;
}

/** `spot` is where it is on a page, if it is on any. `select` picks another box of the layout. */
export function boxFields({ layout, name, box, spot, columns, lang, select, redraw }) {
  const slot = (key) => slotOf(box, layout, key);
  const set = (key) => (value) => change(editsFor([slot(key), value]));
  const label = (key) => say(`editing.box_${key}`);
  const free = freedom(box, spot);
  const place = PLACE.map((key, n) => {
    const { value, varied } = slot(key);
    const shown = varied || value === null ? (spot ? tenths(spot.at[n]) : "") : value;
    return typedField(key, label(key), shownNumber(shown), readLength, set(key), !free[n]);
  });
  const choice = (key, names) => {
    const { read, varied } = slot(key);
    const choices = names.map((value) => [value, say(`editing.${key}_${value}`)]);
    const own = names.includes(read) ? [] : [["", varied ? say("editing.varied") : (read ?? say("editing.usual"))]];
    return choiceField(key, label(key), names.includes(read) ? read : "", [...own, ...choices], (value) => value && set(key)(value), varied);
  };
  const colour = (key) => {
    const { read, varied } = slot(key);
    return resettable(colourField(key, label(key), varied ? null : read, set(key), varied), key, read && !varied, () => set(key)("none"));
  };
  const hasImage = slot("image").value !== null;
  const hasText = slot("text").value !== null || !hasImage;
  const ownKey = (key) => (isOwnOnly ? key.with(1, layout) : key);
  // One language's words cannot be laid over an inherited text, which is replaced as a whole.
  const isWhole = box.text.split || ownKey(slot("text").key)[1] === box.slots.text.key[1];
  return [
    ...inheritance(box, layout, redraw),
    make("div", { className: "place" }, ...place),
    make("p", { className: "aside" }, say(PLACE.some((key) => slot(key).varied) ? "editing.place_varies" : "editing.box_help")),
    ...(spot?.flow ? [link("flow", say("editing.in_flow", { name: isolated(spot.flow) }), () => select(spot.flow))] : []),
    ...(hasImage ? [...binding("image", slot("image"), columns, set("image")), pictureField("picture", label("picture"), null, set("image"))] : []),
    ...(hasText ? binding("text", slot("text"), columns, set("text")) : []),
    ...(hasText && isWhole ? textFields(box.text, lang, ownKey) : []),
    ...(hasText && !isWhole ? [link("own text", say("editing.own_text"), () => set("text")(slot("text").value))] : []),
    ...(hasText ? [make("div", { className: "place" }, choice("font", ["regular", "bold", "display"]), choice("align", ["start", "centre", "end"]))] : []),
    ...(hasText ? [numberField("size", label("size"), slot("size").varied ? null : slot("size").read, set("size"), slot("size").varied), colour("color")] : []),
    colour("fill"),
    ...(box.conditional ? [] : [flagField("shown", say("editing.box_shown"), !box.hidden, (shown) => set("when")(shown))]),
  ];
}

function readLength(text) {
  const number = readNumber(text.replace(/[%٪]\s*$/, ""));
  if (!(Math.abs(number) < 1e6)) return undefined;
  return isShare(text) ? `${number}%` : number;
}

function inheritance({ inherited, shared }, layout, redraw) {
  if (!inherited) return [];
  const choices = [
    ["all", say("editing.scope_all", { name: isolated(inherited), count: shared.length })],
    ["own", say("editing.scope_own", { name: isolated(layout) })],
  ];
  const choose = (scope) => {
    isOwnOnly = scope === "own";
    redraw();
  };
  return [choiceField("scope", say("editing.scope"), isOwnOnly ? "own" : "all", choices, choose)];
}

function binding(key, { value }, columns, set) {
  if (!columns.length) return [];
  const plain = (text) => String(text).replaceAll(" ", "").toLowerCase();
  const bound = columns.find((column) => plain(column.value) === plain(value));
  const choices = [...(bound ? [] : [["", say("editing.unbound")]]), ...columns.map((column) => [column.value, column.name])];
  return [choiceField(`${key} column`, say(`editing.${key}_column`), bound?.value ?? "", choices, (chosen) => chosen && set(chosen))];
}
