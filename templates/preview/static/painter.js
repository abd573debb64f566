// The view that paints a board. A stroke shows at once in flat colour, until the printed board catches up.

import { chosen } from "./choices.js";
import { mapsOf, middleOf, nextCell, numbersOf, turnsOf } from "./lattice.js";
import { recall, remember } from "./memory.js";
import { showVerdict } from "./verdict.js";
import { all, byId, digits, say, show, swapPicture, write } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels: how closely a quick drag is followed, so that it skips no cell. */
const DRAG_STEP = 4;

const surface = byId("cells");
const brushes = all('[name="brush"]');
const brushFor = (kind) => brushes.find((brush) => brush.value === kind);

/** By target: the kind of each cell, once any is painted, and the paintings before this one. */
const paintings = recall("paintings", {});
const histories = {};
const history = () => (histories[chosen.target] ??= []);
/** The board in the picture: its target, the kind of each cell, and the cells that can be painted. */
let board = null;
let cursor = null;
let stroke = null;
let changed;

const kinds = () => paintings[chosen.target] ?? board.kinds;

export const paintedMaps = () => (paintings[chosen.target] ? mapsOf(paintings[chosen.target]) : null);

export function setUpPainter(onChange) {
  changed = onChange;
}

export function painterHandlers() {
  const { target } = chosen;
  byId("odds").classList.add("stale");
  return {
    kit({ game }) {
      for (const element of all("[data-needs-board]")) element.hidden = game !== "shields";
      show("only-shields", game !== "shields");
      if (game !== "shields") for (const id of ["playability", "odds"]) show(id, false);
    },
    async board(event) {
      if (await swapPicture(byId("paint-board"), event.url)) layCells(target, event);
    },
    verdict(event) {
      showVerdict(event);
      byId("keep-design").disabled = event.verdict === "bad_board";
      if (["unplayable", "bad_board"].includes(event.verdict)) show("odds", false);
    },
    odds({ games, share, rate, interval, rounds }) {
      write("win-rate", rate);
      write("win-interval", interval);
      write("odds-basis", say("odds", { games, rounds }));
      byId("win-share").style.width = `${100 * share}%`;
      byId("odds").classList.remove("stale");
      show("odds");
    },
  };
}

function layCells(target, { radius, cells }) {
  const paintable = cells.filter(([, kind]) => brushFor(kind));
  if (board?.radius !== radius) {
    surface.setAttribute("viewBox", [-radius, -radius, 2 * radius, 2 * radius].join(" "));
    board = { radius, cells: paintable.map(([name, , corners]) => cellOf(name, corners)) };
    surface.replaceChildren(...board.cells.map((cell) => cell.shape));
    cursor = null;
  }
  Object.assign(board, { target, kinds: Object.fromEntries(cells) });
  redraw();
}

function cellOf(name, corners) {
  const shape = document.createElementNS(surface.namespaceURI, "polygon");
  shape.setAttribute("points", corners.join(" "));
  shape.dataset.cell = name;
  return { name, shape, middle: middleOf(corners) };
}

function redraw() {
  const now = kinds();
  for (const { name, shape } of board.cells) shape.dataset.kind = now[name] === board.kinds[name] ? "" : now[name];
  byId("undo").ariaDisabled = !history().length;
  byId("discard").ariaDisabled = !paintings[chosen.target];
}

const reachOf = (name) => (byId("symmetry").checked ? turnsOf(name) : [name]);

function aim(name) {
  const reach = name ? reachOf(name) : [];
  for (const cell of board?.cells ?? []) {
    cell.shape.classList.toggle("aimed", reach.includes(cell.name));
    cell.shape.classList.toggle("cursor", cell === cursor);
  }
}

/** A stroke that begins on a cell of the brush's own kind rubs out. */
function beginStroke(name) {
  const brush = brushes.find((other) => other.checked).value;
  stroke = { kind: kinds()[name] === brush ? brushes.at(-1).value : brush, before: paintings[chosen.target] };
}

function paint(name) {
  const cells = reachOf(name).filter((other) => kinds()[other] !== stroke.kind);
  if (!cells.length) return;
  paintings[chosen.target] = { ...kinds(), ...Object.fromEntries(cells.map((other) => [other, stroke.kind])) };
  redraw();
}

function endStroke() {
  if (stroke && stroke.before !== paintings[chosen.target]) {
    history().push(stroke.before);
    setPainting(paintings[chosen.target]);
  }
  stroke = null;
}

function setPainting(painting) {
  paintings[chosen.target] = painting;
  remember("paintings", paintings);
  redraw();
  changed();
}

function undo() {
  if (history().length) setPainting(history().pop());
}

const isReady = () => board?.target === chosen.target;
const cellAt = (x, y) => (isReady() ? document.elementFromPoint(x, y)?.dataset.cell : undefined);

surface.onpointerdown = (event) => {
  const name = cellAt(event.x, event.y);
  if (!name || event.button) return;
  surface.setPointerCapture(event.pointerId);
  cursor = board.cells.find((cell) => cell.name === name);
  beginStroke(name);
  stroke.at = [event.x, event.y];
  paint(name);
};
surface.onpointermove = (event) => {
  aim(cellAt(event.x, event.y));
  if (!stroke) return;
  const [x, y] = stroke.at;
  const count = Math.ceil(Math.hypot(event.x - x, event.y - y) / DRAG_STEP);
  for (let step = 1; step <= count; step++) {
    const name = cellAt(x + ((event.x - x) * step) / count, y + ((event.y - y) * step) / count);
    if (name) paint(name);
  }
  stroke.at = [event.x, event.y];
};
surface.onpointerup = surface.onpointercancel = endStroke;
surface.onpointerleave = surface.onblur = () => aim(null);
surface.onfocus = () => surface.matches(":focus-visible") && isReady() && moveCursor(cursor ?? board.cells[0]);

function moveCursor(cell) {
  cursor = cell;
  aim(cell.name);
  const [region, row, place] = numbersOf(cell.name);
  const kind = say(`brush_${brushFor(kinds()[cell.name]).dataset.name}`);
  write("cursor-name", say("cell", { region, row, place, kind }));
}

surface.onkeydown = (event) => {
  if (!isReady() || stroke || event.altKey) return;
  const brush = brushes.find((_, index) => [String(index + 1), digits(index + 1)].includes(event.key));
  cursor ??= board.cells[0];
  if (event.ctrlKey || event.metaKey) {
    if (event.code !== "KeyZ") return;
    undo();
  } else if (ARROWS[event.key]) {
    cursor = nextCell(board.cells, cursor, ARROWS[event.key]);
  } else if (event.key === " " || event.key === "Enter") {
    beginStroke(cursor.name);
    paint(cursor.name);
    endStroke();
  } else if (brush) {
    brush.checked = true;
  } else {
    return;
  }
  event.preventDefault();
  moveCursor(cursor);
};

byId("undo").onclick = undo;
byId("discard").onclick = () => {
  if (!isReady() || !paintings[chosen.target]) return;
  history().push(paintings[chosen.target]);
  setPainting(undefined);
};
