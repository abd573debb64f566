// The controls of a project's piece: what can be added to it, its two sides, its size, and how many sheets it has.

import { make } from "./dom.js";
import { button, choiceField, link, pictureButton, readNumber, typedField } from "./edit_fields.js";
import { addBack, addBox, overlap, resizePiece, tenths, whole } from "./edit_layouts.js";
import { pages, revealHeld } from "./edit_spots.js";
import { checked, current, kit, selectBox, setOwnOnly } from "./editable.js";
import { state, update } from "./state.js";
import { isolated, say, start } from "./words.js";

const NEW = {
  text: (layout) => ({ at: freePlace(layout, [Math.min(0.6 * kit.piece.size[0], TEXT_MM[0]), TEXT_MM[1]]), text: say("editing.new_text"), align: "centre" }),
  icon: (layout) => ({ at: freePlace(layout, square(0.18)), image: "{star}" }),
  shape: (layout) => ({ at: freePlace(layout, square(0.3)), fill: "#d9a441" }),
};
const TEXT_MM = [45, 8];
/** A new box keeps this far from the cut, and is tried at this many places each way from the middle. */
const [EDGE_MM, STEPS] = [5, 16];
/** A box that fills this share of its face is the background. */
const MOST_OF_A_FACE = 0.8;
/** The box that a first layout leaves for a picture. */
export const WINDOW = "window";
/** Both dark and bright drawings show on it. */
const SAND = "#eadfc3";

const square = (share) => Array(2).fill(share * Math.min(...kit.piece.size));

/** The layout that is worked on: that of the selected box, or else the first front. */
function shownLayout() {
  const layouts = [...kit.piece.fronts, ...kit.piece.backs];
  return layouts.find((layout) => state.selected?.startsWith(`box:${layout}:`)) ?? layouts[0];
}

/** The boxes of one face of a layout, in the order that they are drawn. */
function spotsOf(layout) {
  const spots = [...pages.values()].flat().filter((spot) => spot.layout === layout && spot.box in kit.layouts[layout]);
  return spots.filter(({ page, clip }) => page === spots[0].page && String(clip) === String(spots[0].clip));
}

const hasText = (layout, name) => kit.layouts[layout][name].slots.text.value !== null;

/** The outermost boxes around those that `are` something, whose places are therefore on the face. */
function outerSpots(layout, are) {
  const outermost = (name) => (kit.layouts[layout][name].inside ? outermost(kit.layouts[layout][name].inside) : name);
  const spots = spotsOf(layout);
  const names = new Set(spots.filter(are).map(({ box }) => outermost(box)));
  return spots.filter(({ box }) => names.has(box));
}

/** The place for a box of this `size` that covers least of what is read, and of those the nearest to the middle. */
function freePlace(layout, size) {
  const taken = outerSpots(layout, (spot) => spot.is_read && !spot.isHidden);
  const steps = Array.from({ length: 2 * STEPS + 1 }, (_, at) => (at % 2 ? -at - 1 : at) / (2 * STEPS));
  const along = (axis) => steps.map((step) => (kit.piece.size[axis] - size[axis]) / 2 + step * Math.max(0, (kit.piece.size[axis] - size[axis]) / 2 - EDGE_MM));
  const covered = (at) => tenths(taken.reduce((sum, spot) => sum + overlap(at, spot.at), 0));
  const places = along(0).flatMap((x) => along(1).map((y) => [x, y, ...size].map(tenths)));
  return places.reduce((best, at) => (covered(at) < covered(best) ? at : best));
}

/** A picture or a shape goes under the words that it meets, which it would otherwise hide, but never under a panel. */
function add(layout, stem, keys) {
  const texts = keys.text ? [] : outerSpots(layout, ({ box }) => hasText(layout, box));
  const met = keys.at ? spotsOf(layout).filter(({ at }) => overlap(at, keys.at)) : [];
  const panel = met.findLastIndex((spot) => (spot.is_opaque || spot.is_picture) && !hasText(layout, spot.box));
  addBox(layout, stem, keys, { before: met.slice(panel + 1).find((spot) => texts.includes(spot))?.box });
}

/** It covers the window's ornament, which stays on the cards that have no picture. */
export function fillWindow(layout, image) {
  const at = spotsOf(layout).find(({ box }) => box === WINDOW)?.at;
  const { stroke, stroke_width, radius } = at ? whole(layout, WINDOW) : {};
  add(layout, "picture", { at: at ?? freePlace(layout, square(0.6)), image, optional: true, fill: at && SAND, stroke, stroke_width, radius });
}

/** A column's words join the others, if the layout lines any up. Its pictures go in the layout's window. */
export async function addColumn({ label, expression, pictures, kind }) {
  update({ view: "edit" });
  await checked();
  setOwnOnly(false);
  const isBack = kind === "back" && !kit.piece.is_sheet;
  if (isBack && !kit.piece.backs.length) return addBack(`{{ ${expression} }}`);
  const [layout] = isBack ? kit.piece.backs : kit.piece.fronts;
  const boxes = kit.layouts[layout];
  if (pictures) return fillWindow(layout, pictures);
  const inside = Object.keys(boxes).map((name) => hasText(layout, name) && boxes[name].inside).find((name) => boxes[name]?.slots.flow.read === "column");
  const keys = { when: `${expression} != ''`, text: `${isBack ? "" : `**${label}:** `}{{ ${expression} }}`, align: "centre" };
  add(layout, "column", inside ? { inside, ...keys } : { at: NEW.text(layout).at, ...keys });
}

/** Selects the last box that colours most of the face, or adds one under all the others. */
function pickBackground(layout) {
  const boxes = kit.layouts[layout];
  const isLarge = ({ at, within }) => at[2] * at[3] >= MOST_OF_A_FACE * within[0] * within[1];
  const isGround = ({ box }) => !boxes[box].inside && (boxes[box].slots.fill.value || boxes[box].slots.image.value);
  const ground = spotsOf(layout).findLast((spot) => isLarge(spot) && isGround(spot));
  if (ground) selectBox(layout, ground.box);
  else addBox(layout, "background", { fill: "#f6eedc" }, { before: Object.keys(boxes)[0] });
}

function pickSide(layouts) {
  if (!layouts.length) return addBack();
  selectBox(layouts[0], Object.keys(kit.layouts[layouts[0]]).at(0));
  revealHeld();
}

/** Each works on the tables of the present draft. */
const later = (work) => (value) => current().then(() => work(shownLayout(), value));

export function pieceFields() {
  const { piece, columns } = kit;
  if (!piece?.fronts.length) return piece ? [sizeFields()] : [];
  const side = (name, label, layouts) => {
    const made = button(name, say(label), later(() => pickSide(kit.piece[layouts])));
    made.ariaPressed = piece[layouts].includes(shownLayout());
    return made;
  };
  const adder = (kind) => button(`add ${kind}`, say(`editing.add_${kind}`), later((layout) => add(layout, kind, NEW[kind](layout))));
  const offers = columns.filter(({ offer }) => offer).map(({ name, offer }) => {
    const label = say(offer.pictures ? "editing.show_pictures" : "editing.print_column", { name: isolated(name) });
    return link(`print ${name}`, label, () => addColumn(offer));
  });
  return [
    make("div", { className: "buttons" }, side("front", "editing.front", "fronts"), ...(piece.is_sheet ? [] : [side("back", piece.backs.length ? "editing.back" : "editing.own_back", "backs")])),
    make("h3", {}, say("editing.add")),
    make(
      "div",
      { className: "buttons" },
      adder("text"),
      pictureButton("add picture", say("editing.add_picture"), later((layout, image) => add(layout, "picture", { at: freePlace(layout, square(0.5)), image }))),
      adder("icon"),
      adder("shape"),
    ),
    button("background", say("editing.background"), later(pickBackground)),
    ...offers,
    ...(piece.is_sheet ? [] : [sizeFields()]),
  ];
}

function sizeFields() {
  const { name, size, shape } = kit.piece;
  const resize = (written, sides) => current().then(() => resizePiece(written, sides));
  const named = Object.keys(start.cards).find((card) => String(start.cards[card].size) === String(size)) ?? "";
  const choices = [...(named ? [] : [["", say("editing.other_size")]]), ...Object.entries(start.cards).map(([card, { label }]) => [card, label])];
  const read = (text) => (readNumber(text) > 0 && readNumber(text) < 1e6 ? readNumber(text) : undefined);
  const sideField = (key, at) => {
    const sides = (value) => (shape === "rectangle" ? size.with(at, value) : size.map((side) => (side * value) / size[0]));
    const set = (value) => resize(shape === "circle" ? value : sides(value).map(tenths).join("x"), sides(value));
    return typedField(`piece.${name}.size.${key}`, say(`editing.box_${key}`), tenths(size[at]), read, set);
  };
  if (shape !== "rectangle") return sideField("width", 0);
  const list = choiceField("piece size", say("editing.size"), named, choices, (card) => card && resize(card, start.cards[card].size));
  return make("div", { className: "stack" }, list, make("div", { className: "place" }, sideField("width", 0), sideField("height", 1)));
}
