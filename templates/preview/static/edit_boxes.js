// A box of a layout: its controls, and the edits that move and resize it.

import { make } from "./dom.js";
import { change, edits, isSame } from "./draft.js";
import { button, choiceField, colourField, control, editOf, flagField, link, numberField, pictureField, readNumber, resettable, typedField } from "./edit_fields.js";
import { PLACE, copyBox, deleteBox, raising, reordering, splitOff, tenths, unliked } from "./edit_layouts.js";
import { boxName, layoutName } from "./edit_names.js";
import { WINDOW, fillWindow } from "./edit_piece.js";
import { textFields } from "./edit_text.js";
import { current, isOwnOnly, kit, ownSides, reachOf, select, selectBox, setOwnOnly, sideName, sideOf } from "./editable.js";
import { isolated, say } from "./words.js";

const SMALLEST_MM = 1;
const CHOICES = {
  font: ["regular", "bold", "display"],
  align: ["start", "centre", "end"],
  shape: ["rectangle", "circle", "ellipse", "hex", "diamond", "line"],
  fit: ["contain", "cover", "auto"],
};
const isShare = (value) => /[%٪]\s*$/.test(String(value));
const has = (box, key) => box.slots[key].value !== null;

function slotOf(layout, name, key) {
  const slot = kit.layouts[layout][name].slots[key];
  if (!isOwnOnly || slot.key[1] === layout) return slot;
  return { ...slot, key: ["layout", layout, slot.key[2], key], list: undefined };
}

/** Each `[layout, name]` that a change to this box is for. A picture is moved with the boxes that frame it. */
export function alike(layout, name, withFrames = false) {
  const placeOf = (box) => [box.inside, ...PLACE.map((key) => box.slots[key].value)];
  return reachOf(layout).flatMap((other) => {
    const [boxes, box] = [kit.layouts[other], kit.layouts[other]?.[name]];
    if (!box) return [];
    const isFramed = withFrames && has(box, "image") && has(box, "x");
    const isFrame = (frame) => frame !== name && !has(boxes[frame], "text") && isSame(placeOf(boxes[frame]), placeOf(box));
    return [name, ...(isFramed ? Object.keys(boxes).filter(isFrame) : [])].map((one) => [other, one]);
  });
}

/** Several layouts may have a key from one that they extend. */
const onceEach = (made) => made.filter((edit, at) => made.findIndex(({ key }) => isSame(key, edit.key)) === at);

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

/**
 * Boxes of that name in other layouts move as far. A percentage stays one.
 * A size that was left to reach the far edge is written down, or a move would change it.
 */
export function putBox(spot, at, run) {
  const hasChanged = (n) => tenths(at[n]) !== tenths(spot.at[n]);
  const moved = (layout, name) => (key, n) => {
    const slot = slotOf(layout, name, key);
    if (slot.varied || (!hasChanged(n) && !(n > 1 && slot.value === null && hasChanged(n - 2)))) return [];
    // The draft may be ahead of the slot.
    const written = edits().findLast((edit) => isSame(edit.key, editOf(slot).key))?.value ?? slot.value;
    const amount = parseFloat(readLength(String(written))) * (isShare(written) ? spot.within[n % 2] / 100 : 1);
    const mm = layout === spot.layout || Number.isNaN(amount) ? at[n] : amount + at[n] - spot.at[n];
    return [editOf(slot, isShare(written) ? `${Math.round((10000 * mm) / spot.within[n % 2]) / 100}%` : tenths(mm))];
  };
  const made = onceEach(alike(spot.layout, spot.box, true).flatMap(([layout, name]) => PLACE.flatMap(moved(layout, name))));
  const isDragged = run === null && !hasChanged(2) && !hasChanged(3);
  if (made.length) change(isDragged ? raising(spot, at, made) : made, run);
  return made.length > 0;
}

function readLength(text) {
  const number = readNumber(text.replace(/[%٪]\s*$/, ""));
  if (!(Math.abs(number) < 1e6)) return undefined;
  return isShare(text) ? `${number}%` : number;
}

/** `spot` is where it is on a page, if it is on any. */
export function boxFields(layout, name, spot, redraw) {
  const box = kit.layouts[layout][name];
  const slot = (key) => slotOf(layout, name, key);
  const editsOf = (key, value) => onceEach(alike(layout, name, PLACE.includes(key)).map((pair) => editOf(slotOf(...pair, key), value)));
  const set = (key) => (value) => change(editsOf(key, value));
  const setShown = (value) => change([...unliked(Object.fromEntries(kit.tables[layout].line.map((one) => [one, [name]]))), ...editsOf("when", value)]);
  // A condition on the old column follows to the new one.
  const bind = (key) => (value, chosen) => {
    const asked = slot("when").column;
    const follows = asked && asked.expression === slot(key).column?.expression;
    change([...editsOf(key, value), ...(follows ? editsOf("when", asked.before + chosen + asked.after) : [])]);
  };
  const label = (key) => say(`editing.box_${key}`);
  const free = freedom(box, spot);
  const place = PLACE.map((key, n) => {
    const { value, varied } = slot(key);
    return typedField(key, label(key), varied || value === null ? (spot ? tenths(spot.at[n]) : "") : value, readLength, set(key), !free[n]);
  });
  const choice = (key) => {
    const [{ read, varied }, names] = [slot(key), CHOICES[key]];
    const own = names.includes(read) ? [] : [["", varied ? say("editing.varied") : (read ?? say("editing.usual"))]];
    const choices = names.map((value) => [value, say(`editing.${key}_${value}`)]);
    return choiceField(key, label(key), names.includes(read) ? read : "", [...own, ...choices], (value) => value && set(key)(value));
  };
  const colour = (key) => {
    const { read, varied } = slot(key);
    const words = varied ? say("editing.one_colour", { name: label(key) }) : label(key);
    return resettable(colourField(key, words, varied ? null : read, set(key)), key, read, () => set(key)("none"));
  };
  const pair = (...fields) => make("div", { className: "place" }, ...fields);
  const image = slot("image").value;
  const isIcon = /^\{[^{}]+\}$/.test(image);
  const isGround = has(box, "fill") && !has(box, "image");
  const setPicture = (file) => (isGround && name === WINDOW ? fillWindow(layout, file) : change([...editsOf("image", file), ...(isGround ? editsOf("fit", "cover") : [])]));
  const picture = pictureField("picture", label(has(box, "image") ? "picture" : "first_picture"), slot("image").varied || isIcon ? null : image, setPicture);
  return [
    ...scopeField(layout, name, spot, redraw),
    ...(has(box, "text") ? wording(layout, name, set("text"), bind("text")) : []),
    ...(isIcon ? [iconField(image, set("image")), colour("tint")] : []),
    pair(...place),
    make("p", { className: "aside" }, say(PLACE.some((key) => slot(key).varied) ? "editing.place_varies" : "editing.box_help")),
    ...(spot?.flow ? [link("flow", say("editing.in_flow", { name: isolated(boxName(layout, spot.flow)) }), () => selectBox(layout, spot.flow))] : []),
    ...(has(box, "text") ? [pair(choice("font"), choice("align")), numberField("size", label("size"), slot("size").varied ? null : slot("size").read, set("size")), colour("color")] : []),
    colour("fill"),
    colour("stroke"),
    pair(choice("shape"), ...(has(box, "image") && !isIcon ? [choice("fit")] : [])),
    ...(has(box, "image") && !isIcon ? binding("image", slot("image"), bind("image")) : []),
    ...(isIcon ? [] : [resettable(picture, "picture", has(box, "image"), () => set("image")(null))]),
    ...([null, true, false].includes(slot("when").value) ? [flagField("shown", say("editing.box_shown"), slot("when").value ?? true, setShown)] : []),
    boxButtons(layout, name),
  ];
}

/** Words are changed in the other layouts only where those have the same ones. */
function wording(layout, name, set, bind) {
  const box = kit.layouts[layout][name];
  const slot = slotOf(layout, name, "text");
  const slots = alike(layout, name).map((pair) => slotOf(...pair, "text")).filter(({ value }) => isSame(value, slot.value));
  const keysOf = (key) => [...new Set(slots.map((other) => other.key[1]))].map((other) => key.with(1, other));
  // One language's words cannot be laid over an inherited text, which is replaced as a whole.
  const isWhole = box.text.split || slot.key[1] === box.slots.text.key[1];
  const fields = isWhole ? textFields(box.text, kit.lang, keysOf) : [link("own text", say("editing.own_text"), () => set(slot.value))];
  const help = /\{\{|\*\*/.test(JSON.stringify(slot.value)) ? [make("p", { className: "aside" }, say("editing.markup"))] : [];
  return [...fields, ...help, ...binding("text", slot, bind)];
}

function boxButtons(layout, name) {
  const act = (key, work) => button(key, say(`editing.${key}`), () => current().then(() => kit.layouts[layout]?.[name] && work()));
  const mover = (key, step) => Object.assign(act(key, () => change(reordering(layout, name, step))), { ariaDisabled: !reordering(layout, name, step).length });
  return make("div", { className: "buttons" }, mover("forward", 1), mover("backward", -1), act("duplicate", () => copyBox(layout, name)), act("delete", () => removeBox(layout, name)));
}

export function removeBox(layout, name) {
  deleteBox(layout, name);
  select("");
}

const typeOf = (spot) => kit.types.find(({ rows }) => rows.includes(spot?.row));

/** Whether a change to `layout` would reach other cards than those of `type`. */
function isShared(layout, type) {
  const hasHeirs = sideOf(layout).some((other) => other !== layout && kit.tables[other].line.includes(layout));
  return Boolean(type) && (hasHeirs || kit.types.some((other) => other !== type && other.layouts.includes(layout)));
}

/** While one type alone is chosen, a type that shares its layout gets one of its own as soon as its box is selected. */
export function keepScope(spot) {
  if (!kit.layouts[spot?.layout] || !ownSides.has(sideName(spot.layout)) || !isShared(spot.layout, typeOf(spot))) return;
  splitOff(spot.layout, typeOf(spot));
  selectBox(spot.layout, spot.box);
}

/** All cards, or one type. */
function scopeField(layout, name, spot, redraw) {
  const [type, side] = [typeOf(spot), sideName(layout)];
  const mustSplit = isShared(layout, type);
  // The choice has been undone.
  if (mustSplit) ownSides.delete(side);
  setOwnOnly(ownSides.has(side));
  if (!mustSplit && sideOf(layout).length < 2 && !kit.layouts[layout][name].inherited) return [];
  const choices = [["all", say("editing.scope_all")], ["own", say("editing.scope_own", { name: isolated(type?.name ?? layoutName(layout)) })]];
  const choose = (scope) => {
    ownSides[scope === "own" ? "add" : "delete"](side);
    redraw();
  };
  return [choiceField("scope", say("editing.scope"), isOwnOnly ? "own" : "all", choices, choose)];
}

/** Another column takes the place of the one that it has, so that a folder or a label around that stays. */
function binding(key, { column: bound }, set) {
  if (!kit.columns.length) return [];
  const choices = [...(bound ? [] : [["", say("editing.unbound")]]), ...kit.columns.map((column) => [column.expression, column.name])];
  const choose = (chosen) => chosen && set(bound ? bound.before + chosen + bound.after : `{{ ${chosen} }}`, chosen);
  return [choiceField(`${key} column`, say(`editing.${key}_column`), bound?.expression ?? "", choices, choose)];
}

function iconField(image, set) {
  const choice = ({ name, label, url }) => {
    const properties = { type: "button", title: label, ariaPressed: image === `{${name}}`, onclick: () => set(`{${name}}`) };
    return control("button", `icon ${name}`, properties, url ? make("img", { src: url, alt: label }) : label);
  };
  return make("div", { className: "icons", role: "group", ariaLabel: say("editing.add_icon") }, ...kit.icons.map(choice));
}
