// A project's map in the painter, with its requirements and the sheet that it gives. `map` is in the state.

import { byId, make, makeShape, show, swapPicture } from "./dom.js";
import { change, edits, isSame, retract } from "./draft.js";
import { middleOf } from "./lattice.js";
import { layBoard } from "./painter.js";
import { state, subscribe, update } from "./state.js";
import { showSummary } from "./verdict.js";
import { digits, isolated, say, ui } from "./words.js";

const [NO_CELL, OPEN, EMPTY] = "-?.";
const SPECIAL = { [OPEN]: "scattered", [EMPTY]: "empty", [NO_CELL]: "none" };
/** For kinds that the sheet does not colour. */
const PALE = ["#cfe6e8", "#f5d9c4", "#d9e8c4", "#e3d5ee", "#f7e7b0", "#d5daf0"];
const RIM = 0.15;
const SEEDS_NAMED = 5;
const REQUIREMENT = /^(count|connected|apart|steps)\(([^()]*)\)\s*(?:(>=|<=|==|>|<)\s*(\d+))?$/;
const SIGNS = { ">=": "at_least", "<=": "at_most", "==": "exactly", ">": "over", "<": "under" };
/** By kind, the colour and icon that the sheet last printed it with. A kind that is painted away keeps its brush. */
let looks = {};
/** By kind, the name that the map gives it: one, or one for each language. */
let called = {};

const nameOf = (kind) => (SPECIAL[kind] ? say(`brush_${SPECIAL[kind]}`) : (called[kind]?.[ui] ?? (typeof called[kind] === "string" ? called[kind] : isolated(kind))));

export function mapHandlers() {
  const { target } = state;
  let map;
  const lay = () => {
    byId("paint-board-frame").classList.add("map");
    show("paint-board-frame");
    layBoard({ target, ...boardOf(map) });
  };
  return {
    maps({ names, chosen }) {
      byId("map").replaceChildren(...names.map((name) => make("option", { value: name, selected: name === chosen }, name || say("own_board"))));
      show("map-field", names.length > 1);
    },
    map(event) {
      [map, called] = [event, event.called];
      lay();
    },
    requirements(event) {
      looks = { ...looks, ...event.looks };
      lay();
      byId("requirements").replaceChildren(...event.requirements.map((one) => listed(one, event.sheets)));
      show("required", event.requirements.length > 0);
      const failing = event.requirements.filter((one) => one.failing.length).length;
      if (event.requirements.length) showSummary(say("requirements_failing", { count: failing }), failing ? "unplayable" : "playable");
    },
    sheet({ url }) {
      swapPicture(byId("painted-sheet"), url);
      show("painted");
    },
    // The map may be what is wrong, and painting is how to mend it.
    failure: () => map && lay(),
  };
}

const rowsOf = (text) => text.trim().split("\n").map((row) => [...row.replace(/[ \u200e]/g, "")]);

/** `cells` go one row and one column past the map, so that it can grow. `own` is its text in the file. */
function boardOf({ name: map, shape: cellShape, cells, own, kinds: offered, scatter }) {
  const key = ["map", map, "cells"];
  const kindsIn = (rows) => Object.fromEntries(cells.map(([name, [column, row]]) => [name, rows[row]?.[column] ?? NO_CELL]));
  const edit = () => edits().findLast((one) => isSame(one.key, key));
  const kinds = () => kindsIn(rowsOf(edit()?.value ?? own));
  const look = (kind) => ({ colour: SPECIAL[kind] ? "#fff" : PALE[offered.indexOf(kind) % PALE.length], ...looks[kind] });

  function textOf(painted) {
    const rows = [];
    for (const [name, [column, row]] of cells) (rows[row] ??= [])[column] = painted[name];
    const lines = rows.map((row, at) => (cellShape === "hex" && at % 2 ? " " : "") + row.join(" ").replace(/( -)+$/, ""));
    // The mark keeps Persian letters in this order.
    return `${lines.join("\n").replace(/(\n ?-)+$/, "").replace(/[\u0590-\u08ff]/g, "$&\u200e")}\n`;
  }

  function keep(painted) {
    if (isSame(painted, kinds())) return;
    if (isSame(painted, kindsIn(rowsOf(own)))) retract(key);
    else change([{ key, value: textOf(painted) }]);
  }

  function dress(shape, kind, [x, y], size) {
    const { colour, icon } = look(kind);
    shape.style.fill = kind === NO_CELL ? "" : colour;
    shape.classList.toggle("absent", kind === NO_CELL);
    if (icon) return makeShape("image", { href: icon, x: x - size / 2, y: y - size / 2, width: size, height: size });
    return makeShape("text", { x, y, "font-size": size }, [NO_CELL, EMPTY].includes(kind) ? "" : kind);
  }

  function draw(shape, name, kind) {
    const stamp = JSON.stringify([kind, look(kind)]);
    if (shape.stamp === stamp) return;
    shape.mark?.remove();
    shape.stamp = stamp;
    const size = { hex: 0.9, square: 0.55, triangle: 0.35 }[cellShape];
    shape.after((shape.mark = dress(shape, kind, middleOf([...shape.points].map(({ x, y }) => [x, y])), size)));
  }

  function brush(kind) {
    const square = makeShape("polygon", { points: "1,1 23,1 23,23 1,23" });
    const swatch = makeShape("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, square, dress(square, kind, [12, 12], 14));
    const label = kind in scatter ? say("brush_also_scattered", { kind: nameOf(kind), count: scatter[kind] }) : nameOf(kind);
    return { name: kind, kind, label, swatch };
  }

  const [xs, ys] = [0, 1].map((axis) => cells.flatMap(([, , corners]) => corners.map((corner) => corner[axis])));
  return {
    frame: [-RIM, -RIM, ...[xs, ys].map((values) => values.reduce((a, b) => Math.max(a, b)) + 2 * RIM)],
    outlines: cells.map(([name, , corners]) => [name, corners]),
    brushes: offered.map(brush),
    blank: offered.includes(OPEN) ? OPEN : EMPTY,
    reach: (name) => [name],
    describe: (name, kind) => `${name}: ${kind}`,
    kinds,
    keep,
    draw,
  };
}

/** A plain requirement is put in words. */
function inWords(text) {
  const [, question, given, sign, number] = text.trim().match(REQUIREMENT) ?? [];
  if (!question || (question === "connected") === Boolean(sign)) return "";
  const named = (kinds) => [...kinds].map(nameOf).join(say("or"));
  const [kinds, end, through] = [...given.matchAll(/(['"])(.*?)\1/g)].map((found) => named(found[2]));
  return kinds ? say(`requires_${question}`, { kinds, end, through, amount: sign && say(SIGNS[sign], { count: Number(number) }) }) : "";
}

function listed({ text, failing }, sheets) {
  const seeds = failing.filter((seed) => seed !== null).slice(0, SEEDS_NAMED).map(digits).join(ui === "fa" ? "، " : ", ");
  const verdict = say(failing.length ? (!seeds ? "fails" : failing.length < sheets ? "fails_on" : "fails_always") : "holds", { count: failing.length, seeds: seeds + (failing.length > SEEDS_NAMED ? " …" : "") });
  const item = make("li", { className: "verdict" }, make("b", {}, verdict), make("p", {}, inWords(text) || make("code", { dir: "ltr" }, text)));
  item.dataset.verdict = failing.length ? "unplayable" : "playable";
  return item;
}

byId("map").onchange = ({ target }) => update({ map: target.value, brush: "" });
subscribe((changed) => {
  if (changed.has("target") || changed.has("map")) looks = {};
});
