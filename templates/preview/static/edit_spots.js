// What can be picked on the pages, and the dragging of a box. Places are in mm on the page.

import { ARROWS, all, byId, make, narrow } from "./dom.js";
import { boxName } from "./edit_names.js";
import { isInSight, layAt, onSight, overlayOf } from "./viewer.js";
import { say } from "./words.js";

/** Which of left, top, right and bottom each handle moves. */
const HANDLES = { nw: [1, 1, 0, 0], n: [0, 1, 0, 0], ne: [0, 1, 1, 0], e: [0, 0, 1, 0], se: [0, 0, 1, 1], s: [0, 0, 0, 1], sw: [1, 0, 0, 1], w: [1, 0, 0, 0] };
const WHOLE = [1, 1, 1, 1];
const STEP_MM = { usual: 0.5, fine: 0.1 };
const CLEAR_PIXELS = 120;
const LEAST_DRAG_PIXELS = 3;
/** A picture counts as this much smaller, so that it lies over a frame of its own size. */
const PICTURE_WEIGHT = 0.9;

/** Each page's spots, by its number from 1. */
export const pages = new Map();
/** Set by the view: `pick(spot)`, `follows(spot, heldSpot)`, `placeAfter(spot, edges)` `put(spot, at, run)` and `remove(spot)`. */
export const actions = {};
let selected = null;
/** The page and card of the one spot that has handles. */
let held = {};
let drag = null;
let keyRun = null;

export function nameOf(spot) {
  if (spot.box) return `box:${spot.layout}:${spot.box}`;
  return spot.keys ? `text:${spot.keys[0]}` : `cell:${spot.cells[0].row}:${spot.cells[0].column}`;
}

const matches = (spot, name) => nameOf(spot) === name || (!spot.box && spot.keys?.some((key) => `text:${key}` === name));
export const spotsNamed = (name) => [...pages.values()].flat().filter((spot) => matches(spot, name));

/** The one that was picked, or else the first. */
export function heldSpot() {
  const spots = spotsNamed(selected);
  return spots.find((spot) => spot.page === held.page && String(spot.clip ?? spot.rect) === held.at) ?? spots[0];
}

// A long deck has tens of thousands, so only the pages in sight get theirs.
onSight((numbers) => numbers.forEach((page) => draw(page)));

export function setSpots(page, spots) {
  const isHidden = (spot, at) => spots.slice(at + 1).some((over) => hides(over, spot));
  pages.set(page, spots.map((spot, at) => ({ ...spot, page, isHidden: isHidden(spot, at) })));
  draw(page);
}

/** Forgets the spots of each page that is not `kept`. */
export function keepSpots(kept) {
  for (const page of [...pages.keys()].filter((number) => !kept(number))) {
    pages.delete(page);
    overlayOf(page)?.replaceChildren();
  }
}

export function markSelected(name) {
  selected = name;
  for (const page of pages.keys()) draw(page);
}

export function revealHeld(withFocus = false) {
  const spot = heldSpot();
  if (!spot) return;
  draw(spot.page, true);
  const made = document.querySelector(".spot.held");
  made?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (withFocus) made?.focus({ preventScroll: true });
}

function draw(page, isShown = isInSight(page)) {
  const layer = overlayOf(page);
  if (!layer || drag) return;
  const hadFocus = layer.contains(document.activeElement);
  const holding = selected && isShown && heldSpot();
  const spots = isShown ? (pages.get(page) ?? []) : [];
  // A small spot lies over a large one, so that a frame that is drawn last hides nothing. What cannot be seen lies under all.
  const area = (spot) => spot.rect[2] * spot.rect[3] * (spot.is_picture ? PICTURE_WEIGHT : 1);
  const isUnder = (spot) => spot.isHidden && spot !== holding;
  const ordered = spots.toSorted((a, b) => isUnder(b) - isUnder(a) || area(b) - area(a));
  layer.replaceChildren(...ordered.map((spot) => element(spot, holding)));
  if (hadFocus) layer.querySelector(".held")?.focus({ preventScroll: true });
}

/** A picture may be a frame with a hole in it, so it is taken to hide only bare shapes. */
function hides(over, spot) {
  const isWithin = (outer, inner) => [0, 1].every((axis) => outer[axis] <= inner[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]);
  return (over.is_opaque || (over.is_picture && !spot.is_picture && !spot.is_read)) && isWithin(over.rect, spot.rect);
}

const isSelected = (spot, holding) => matches(spot, selected) || Boolean(spot.box && holding?.box && actions.follows(spot, holding));

function element(spot, holding) {
  const isHeld = spot === holding;
  const made = make("div", { className: spot.box ? "spot box" : "spot", spot });
  made.dataset.name = nameOf(spot);
  made.classList.toggle("selected", isSelected(spot, holding));
  made.classList.toggle("held", isHeld);
  layAt(made, spot.rect);
  if (isHeld && spot.box) {
    Object.assign(made, { tabIndex: 0, role: "application", ariaLabel: say("editing.box_named", { name: boxName(spot.layout, spot.box) }), onkeydown: nudge });
    made.append(...Object.entries(HANDLES).map(([side, edges]) => make("i", { className: side, edges })));
  }
  made.onpointerdown = press;
  if (!spot.box) made.onclick = () => tap(spot);
  return made;
}

function pick(spot) {
  held = { page: spot.page, at: String(spot.clip ?? spot.rect) };
  keyRun = Symbol();
  actions.pick(spot);
  markSelected(selected);
  if (spot.box) document.querySelector(".spot.held")?.focus({ preventScroll: true });
}

/** On a narrow screen its fields rise from the foot of the window, and must not cover it. */
function tap(spot) {
  pick(spot);
  const covered = innerHeight - byId("selection").offsetHeight;
  const overlap = document.querySelector(".spot.held")?.getBoundingClientRect().bottom - covered;
  if (narrow.matches && overlap > -CLEAR_PIXELS) scrollBy(0, overlap + CLEAR_PIXELS);
}

/** Where `spot` lies on its page once its place has changed by `by`, in the layout's mm. */
function shifted({ rect: [x, y, width, height], axes: [a, b, c, d] }, [dx, dy, dw, dh]) {
  const onPage = (u, v) => [(d * u - c * v) / (a * d - b * c), (a * v - b * u) / (a * d - b * c)];
  const [mx, my] = onPage(dx + dw / 2, dy + dh / 2);
  const grown = [0, 1].map((axis) => Math.abs(onPage(1, 0)[axis]) * dw + Math.abs(onPage(0, 1)[axis]) * dh);
  return [x + mx - grown[0] / 2, y + my - grown[1] / 2, width + grown[0], height + grown[1]];
}

/** Shows every card's box at the place `at`, before the pages are drawn again. */
function follow(spot, at, isDone) {
  const by = at.map((value, n) => value - spot.at[n]);
  for (const made of all(".spot.selected")) layAt(made, shifted(made.spot, by));
  if (!isDone) return;
  for (const other of [...pages.values()].flat().filter((one) => isSelected(one, spot))) {
    Object.assign(other, { rect: shifted(other, by), at: other.at.map((value, n) => value + by[n]) });
  }
}

function settle(spot, at, run) {
  follow(spot, actions.put(spot, at, run) ? at : spot.at, true);
}

const edgesMoved = (edges, dx, dy) => edges.map((moves, at) => moves * (at % 2 ? dy : dx));

/** The row or column that lines it up, which is what a drag moves. */
const flowOf = ({ page, flow, clip }) => flow && pages.get(page).find((other) => other.box === flow && String(other.clip) === String(clip));

function press(down) {
  let { spot } = this;
  if (!spot.box || down.button || !down.isPrimary) return;
  // A finger scrolls the viewer, unless it is on the box that is held.
  if (down.pointerType === "touch" && !this.classList.contains("held")) return void (this.onclick = () => tap(spot));
  // A fingertip covers a small box's handles too, so it resizes only from outside the box.
  const { left, right, top, bottom } = this.getBoundingClientRect();
  const isFingerInside = down.pointerType === "touch" && left < down.x && down.x < right && top < down.y && down.y < bottom;
  const edges = (!isFingerInside && down.target.edges) || WHOLE;
  const layer = this.parentElement;
  const pixels = layer.getBoundingClientRect().width / layer.closest("figure").style.getPropertyValue("--width");
  down.preventDefault();
  document.activeElement.blur();
  pick(spot);
  layer.setPointerCapture(down.pointerId);
  drag = { at: null };
  layer.onpointermove = ({ clientX, clientY, altKey }) => {
    const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
    if (!drag.at && Math.hypot(dx, dy) < LEAST_DRAG_PIXELS) return;
    if (edges === WHOLE && flowOf(spot)) {
      drag = null;
      while (flowOf(spot)) spot = flowOf(spot);
      pick(spot);
      drag = {};
    }
    const step = altKey ? STEP_MM.fine : STEP_MM.usual;
    drag.at = actions.placeAfter(spot, edgesMoved(edges, ...[dx, dy].map((moved) => Math.round(moved / pixels / step) * step)));
    follow(spot, drag.at, false);
  };
  layer.onpointerup = layer.onpointercancel = ({ type }) => {
    const { at } = drag;
    drag = layer.onpointermove = layer.onpointerup = layer.onpointercancel = null;
    if (at && type === "pointerup") settle(spot, at, null);
    markSelected(selected);
  };
}

/** The arrows move it as they point on the page. With Shift they move its right and bottom edges. Delete deletes it. */
function nudge(event) {
  if (event.key === "Delete") return void actions.remove(this.spot);
  if (!ARROWS[event.key] || event.metaKey) return;
  event.preventDefault();
  const step = event.altKey || event.ctrlKey ? STEP_MM.fine : STEP_MM.usual;
  const edges = edgesMoved(event.shiftKey ? HANDLES.se : WHOLE, ...ARROWS[event.key].map((sign) => sign * step));
  settle(this.spot, actions.placeAfter(this.spot, edges), (keyRun ??= Symbol()));
}
