// Changes to a layout as a whole: boxes are added, deleted, copied and reordered, and a piece gets a back or a size.
// `kit.tables` has each layout's `boxes` as they are written, and its `line`: itself, and then those that it extends.

import { change } from "./draft.js";
import { readNumber } from "./edit_fields.js";
import { pages } from "./edit_spots.js";
import { isOwnOnly, kit, reachOf, selectNew, sideName, sideOf } from "./editable.js";

export const PLACE = ["x", "y", "width", "height"];
const COPY_SHIFT_MM = 2;
const SMALLEST_TYPE = 6;
const BACK = {
  ground: { fill: "#1c2541" },
  title: { at: ["10%", "35%", "80%", "30%"], text: "{{ game_title }}", font: "display", size: 22, align: "centre" },
};

const common = (one, other, axis) => Math.max(0, Math.min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]) - Math.max(one[axis], other[axis]));
export const overlap = (one, other) => common(one, other, 0) * common(one, other, 1);
export const tenths = (number) => Math.round(number * 10) / 10;
const boxesOf = (layout) => kit.tables[layout].boxes;
const edit = (layout, name, value) => ({ key: ["layout", layout, name], value });
const ordered = (layout, names) => ({ key: ["order", layout], value: names });
const layoutsOf = ({ fronts, backs }) => [...fronts, ...backs];
const linesOf = (piece) => layoutsOf(piece).flatMap((layout) => kit.tables[layout].line);
const allNames = () => Object.values(kit.tables).flatMap(({ boxes }) => Object.keys(boxes));

function unused(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem}_${number}`)) number++;
  return taken.includes(stem) ? `${stem}_${number}` : stem;
}

/** The layouts to write in, so that each one that a change is for has a box once. `has` says which could take it. */
function holders(layout, has = () => true) {
  const reach = reachOf(layout);
  if (isOwnOnly) return reach.filter(has);
  const isSideOnly = (name) => kit.pieces.flatMap(layoutsOf).every((other) => reach.includes(other) || !kit.tables[other].line.includes(name));
  return [...new Set(reach.flatMap((name) => kit.tables[name].line.findLast((one) => has(one) && (one === name || isSideOnly(one))) ?? []))];
}

/** The keys of `under`, and then those of `over`, whose `at` outweighs any single side. */
function merged(under, over) {
  const kept = Object.entries(under).filter(([key]) => !(over.at && PLACE.includes(key)));
  return { ...Object.fromEntries(kept), ...over };
}

/** A box with all that it inherits, and all that it has from the box that it is `like`. */
export function whole(layout, name) {
  const written = kit.tables[layout].line.map((one) => boxesOf(one)[name]).filter(Boolean);
  const { like, ...keys } = written.reduceRight(merged, {});
  return like && like !== name ? merged(whole(layout, like), keys) : keys;
}

/** Boxes that are `like` one of `names` get its keys, so that it can go, or be drawn after them. */
export function unliked(names) {
  return Object.entries(kit.tables).flatMap(([layout, { boxes, line }]) =>
    Object.keys(boxes)
      .filter((name) => line.some((one) => names[one]?.includes(boxes[name].like)))
      .map((name) => edit(layout, name, whole(layout, name))),
  );
}

/** A box, and all that lies inside it. */
function withInner(layout, name) {
  const inner = Object.keys(kit.layouts[layout]).filter((other) => whole(layout, other).inside === name);
  return [name, ...inner.flatMap((other) => withInner(layout, other))];
}

/** Adds a box, and selects it. It is drawn before the box `before`, if the layout has that. `also` go with it. */
export function addBox(layout, stem, keys, { before, also = [] } = {}) {
  const name = unused(stem, allNames());
  const anchor = keys.inside ?? before;
  const anchored = holders(layout, (one) => !anchor || anchor in boxesOf(one));
  const added = (anchored.length ? anchored : holders(layout)).flatMap((one) => {
    const names = Object.keys(boxesOf(one));
    const at = names.indexOf(before);
    return [edit(one, name, keys), ...(at < 0 ? [] : [ordered(one, names.toSpliced(at, 0, name))])];
  });
  change([...added, ...also]);
  selectNew(layout, name);
}

export function deleteBox(layout, name) {
  const gone = {};
  const reach = reachOf(layout).filter((one) => name in kit.layouts[one]);
  if (isOwnOnly && kit.layouts[layout][name].inherited) return change([{ key: ["layout", layout, name, "when"], value: false }]);
  for (const one of reach) {
    // A layout that extends this one may change the box, which would then be left with no place.
    const family = Object.keys(kit.tables).filter((other) => kit.tables[one].line.includes(other) || kit.tables[other].line.includes(one));
    for (const other of family) gone[other] = [...(gone[other] ?? []), ...withInner(one, name)];
  }
  const deleted = Object.entries(gone).flatMap(([one, names]) => Object.keys(boxesOf(one)).filter((box) => names.includes(box)).map((box) => edit(one, box, null)));
  change([...unliked(gone), ...deleted]);
}

export function copyBox(layout, name) {
  const [taken, names] = [allNames(), {}];
  for (const box of withInner(layout, name)) taken.push((names[box] = unused(box, taken)));
  const copies = Object.entries(names).map(([box, copy]) => {
    const keys = whole(layout, box);
    const shifted = (value, at) => (box === name && at < 2 && typeof value === "number" ? tenths(value + COPY_SHIFT_MM) : value);
    return [copy, { ...keys, ...(keys.at && { at: keys.at.map(shifted) }), ...(keys.inside in names && { inside: names[keys.inside] }) }];
  });
  const has = holders(layout, (one) => name in boxesOf(one));
  change((has.length ? has : [layout]).flatMap((one) => copies.map(([copy, keys]) => edit(one, copy, keys))));
  selectNew(layout, names[name]);
}

/** The edits that draw a box one `step` later, or earlier, among those that lie in the same box. None if it cannot be. */
export function reordering(layout, name, step) {
  return holders(layout, (one) => name in boxesOf(one)).flatMap((one) => {
    const names = Object.keys(boxesOf(one));
    const isInherited = (box) => kit.tables[one].line.slice(1).some((base) => box in boxesOf(base));
    const peers = names.filter((box) => !isInherited(box) && whole(one, box).inside === whole(one, name).inside);
    const other = peers.includes(name) && peers[peers.indexOf(name) + step];
    if (!other) return [];
    return inOrder(one, names.map((box) => (box === name ? other : box === other ? name : box)));
  });
}

function inOrder(layout, names) {
  const late = names.filter((box, at) => names.slice(0, at).some((early) => boxesOf(layout)[early].like === box));
  return [...unliked({ [layout]: late }), ordered(layout, names)];
}

/** The edits `moves`, with those that bring the box in front of what would cover it at `at`. It never comes to hide what lay on it. */
export function raising(spot, at, moves) {
  const { layout, box: name, page, clip } = spot;
  const boxes = kit.layouts[layout];
  const peers = (pages.get(page) ?? []).filter((other) => String(other.clip) === String(clip) && boxes[other.box]?.inside === boxes[name].inside);
  const later = peers.slice(peers.findLastIndex(({ box }) => box === name) + 1);
  const isSolid = (one) => one.is_opaque || one.is_picture;
  const last = later.findLastIndex((other) => isSolid(other) && overlap(other.at, at) > overlap(other.at, spot.at));
  const passed = later.slice(0, last + 1);
  if (!passed.length || (isSolid(spot) && passed.some((other) => tenths(overlap(other.at, spot.at))))) return moves;
  const cover = later[last].box;
  if (giver(layout, name) !== giver(layout, cover)) return handedDown(layout, name, cover, moves);
  const tables = reachOf(layout).filter((one) => giver(one, name) && giver(one, name) === giver(one, cover)).map((one) => giver(one, name));
  const orders = [...new Set(tables)].flatMap((one) => {
    const [names, moved] = [Object.keys(boxesOf(one)), withInner(layout, name)];
    const others = names.filter((box) => !moved.includes(box));
    return names.indexOf(name) > names.indexOf(cover) ? [] : inOrder(one, others.toSpliced(others.indexOf(cover) + 1, 0, ...names.filter((box) => moved.includes(box))));
  });
  return [...orders, ...moves];
}

/** The layout that first has a box, and so sets when it is drawn. */
const giver = (layout, name) => kit.tables[layout].line.findLast((one) => name in boxesOf(one));

/** A box that layouts share is drawn before all of their own. To come after `cover`, it becomes each one's own. */
function handedDown(layout, name, cover, moves) {
  const base = giver(layout, name);
  if (kit.pieces.flatMap(layoutsOf).includes(base) || withInner(layout, name).length > 1) return moves;
  const heirs = Object.keys(kit.tables).filter((one) => kit.tables[one].line[1] === base);
  const isShared = ({ key }) => key[1] === base && key[2] === name;
  const handed = heirs.flatMap((one) => {
    const others = Object.keys(boxesOf(one)).filter((box) => box !== name);
    const own = moves.filter(isShared).map((move) => ({ ...move, key: move.key.with(1, one) }));
    return [edit(one, name, whole(one, name)), ordered(one, others.toSpliced(others.indexOf(cover) + 1, 0, name)), ...own];
  });
  return [...unliked({ [base]: [name] }), edit(base, name, null), ...handed, ...moves.filter((move) => !isShared(move))];
}

/** Gives the cards of one type a layout of their own, which extends the one that they have. */
export function splitOff(layout, type) {
  const [own, side] = [unused(layout, Object.keys(kit.tables)), sideName(layout)];
  // The next drag may come before the server's answer, so the kit and the spots are told at once.
  kit.piece[side] = `{% if ${type.condition} %}${own}{% else %}${kit.piece[side]}{% endif %}`;
  kit.tables[own] = { boxes: {}, line: [own, ...kit.tables[layout].line] };
  kit.layouts[own] = Object.fromEntries(Object.entries(kit.layouts[layout]).map(([name, box]) => [name, { ...box, inherited: true }]));
  sideOf(layout).push(own);
  type.layouts = type.layouts.map((one) => (one === layout ? own : one));
  for (const spot of [...pages.values()].flat()) {
    if (spot.layout === layout && type.rows.includes(spot.row)) spot.layout = own;
  }
  change([{ key: ["layout", own], value: { extends: layout } }, { key: ["piece", kit.piece.name, side], value: kit.piece[side] }]);
}

export function addBack(text = BACK.title.text) {
  const layout = unused("back", Object.keys(kit.tables));
  change([{ key: ["layout", layout], value: { ...BACK, title: { ...BACK.title, text } } }, { key: ["piece", kit.piece.name, "back"], value: layout }]);
  selectNew(layout, "ground");
}

/** The layouts are in mm, so they are scaled with the piece, and so is any other piece that shares them. */
export function resizePiece(written, [width, height]) {
  const factors = [width / kit.piece.size[0], height / kit.piece.size[1]];
  const layouts = new Set(linesOf(kit.piece));
  const sharers = kit.pieces.filter((piece) => linesOf(piece).some((layout) => layouts.has(layout)));
  for (const layout of sharers.flatMap(linesOf)) layouts.add(layout);
  const sizes = sharers.map(({ name, size }) => ({
    key: ["piece", name, "size"],
    value: String(size) === String(kit.piece.size) ? written : size.map((side, at) => tenths(side * factors[at])).join("x"),
  }));
  change([...sizes, ...[...layouts].flatMap((layout) => scaledBoxes(layout, factors))]);
}

function scaledBoxes(layout, [across, down]) {
  const scaled = (value, factor, least = -Infinity) => {
    const sum = /^\{\{([^{}'"%]+)\}\}$/.exec(value)?.[1].trim();
    if (sum) return `{{ (${sum}) * ${Number(factor.toFixed(4))} }}`;
    const number = typeof value === "object" ? NaN : readNumber(String(value).replace(/mm|pt/, ""));
    return Number.isNaN(number) ? value : Math.max(tenths(number * factor), Math.min(least, number));
  };
  // Unlike the smaller of the two, their mean gives the first size back when the piece gets its first size back.
  const even = Math.sqrt(across * down);
  const isTurned = (name) => Object.entries(boxesOf(layout)).some(([other, box]) => [other, box.like].includes(name) && box.rotate % 90);
  /** A turned box keeps its proportions around its middle, or it would be skewed. */
  const evenly = (at) => [...[across, down].map((factor, axis) => (at[axis] + at[axis + 2] / 2) * factor - (at[axis + 2] * even) / 2), at[2] * even, at[3] * even].map(tenths);
  const factors = { x: across, y: down, width: across, height: down, size: even, radius: even, padding: even, gap: even };
  return Object.entries(boxesOf(layout)).flatMap(([name, box]) =>
    Object.entries(box).flatMap(([key, value]) => {
      if (key !== "at" && !(key in factors)) return [];
      if (key === "at" && isTurned(name) && value.every(Number.isFinite)) return [{ key: ["layout", layout, name, key], value: evenly(value) }];
      const made = key === "at" ? value.map((side, at) => scaled(side, factors[PLACE[at]])) : scaled(value, factors[key], key === "size" ? SMALLEST_TYPE : undefined);
      return made === value ? [] : [{ key: ["layout", layout, name, key], value: made }];
    }),
  );
}
