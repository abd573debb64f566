// The view that edits a design. `selected` in the state is `text:KEY`, `box:LAYOUT:NAME` or `cell:ROW:COLUMN`.

import { byId, make, show, write } from "./dom.js";
import { alike, boxFields, keepScope, placeAfter, putBox, removeBox } from "./edit_boxes.js";
import { button, link, refill } from "./edit_fields.js";
import { boxName, layoutName, shortened } from "./edit_names.js";
import { pieceFields } from "./edit_piece.js";
import "./edit_save.js";
import { showSettings } from "./edit_settings.js";
import { actions, heldSpot, keepSpots, markSelected, nameOf, pages, revealHeld, setSpots, spotsNamed } from "./edit_spots.js";
import { cellNote, enterHeld, finishTyping, isTypingIn, textFields } from "./edit_text.js";
import { current, kit, select } from "./editable.js";
import { state, subscribe } from "./state.js";
import { on } from "./view.js";
import { isCurrent } from "./viewer.js";
import { isolated, say, start } from "./words.js";

const body = byId("selection-body");
let findings = [];
/** Whether the box that is selected has yet to be drawn, and then brought into sight. */
let isAwaited = false;

const boxOf = (spot) => kit.layouts[spot.layout]?.[spot.box];
const wordsOf = (key) => (kit.texts[key].fields.find(({ lang }) => lang === kit.lang) ?? kit.texts[key].fields[0]).forms.other.replace(/\{\w+\}/g, "…");
/** What the design file, and so a finding, calls it. */
const keyNote = (key) => make("code", { dir: "ltr", className: "aside" }, key);
const isText = (key) => Object.hasOwn(kit.texts, key);

Object.assign(actions, {
  pick(spot) {
    select(nameOf(spot));
    keepScope(spot);
    showSelection();
    if (!spot.box) body.querySelector("[data-form=other]")?.focus({ preventScroll: true });
    byId("selection").closest("aside").scrollTo(0, 0);
  },
  placeAfter: (spot, edges) => (boxOf(spot) ? placeAfter(boxOf(spot), spot, edges) : spot.at),
  follows: (spot, held) => boxOf(held) && alike(held.layout, held.box, true).some(([layout, box]) => layout === spot.layout && box === spot.box),
  put: (spot, at, run) => boxOf(spot) && putBox(spot, at, run),
  remove: (spot) => current().then(() => boxOf(spot) && removeBox(spot.layout, spot.box)),
});

/** Its heading, its fields, and whether a finding's source is it. */
function selection() {
  const [, kind, rest] = state.selected?.match(/^(\w+):(.*)/s) ?? [];
  const spot = heldSpot();
  const inColumn = (source, cells) => cells.some(({ file, column }) => source.file === file && source.column?.split(" + ").includes(column));
  if (kind === "text" && isText(rest)) {
    const others = (spot?.keys ?? []).filter((key) => key !== rest && isText(key));
    const also = others.map((key) => link(key, say("editing.also", { words: isolated(shortened(wordsOf(key))) }), () => select(`text:${key}`)));
    return [say("editing.text"), [...textFields(kit.texts[rest], kit.lang), ...also, keyNote(rest)], (source) => source.key === rest];
  }
  if (kind === "text" && spot) return [say("editing.text"), [make("p", {}, say("editing.list_words"))], (source) => source.key === rest];
  if (kind === "cell" && spot) {
    return [say("editing.cell_heading"), spot.cells.map(cellNote), (source) => source.row === spot.cells[0].row && inColumn(source, spot.cells)];
  }
  const [layout, name] = boxes().find((pair) => pair.join(":") === rest) ?? boxes().find(([, box]) => box === rest?.split(":")[1]) ?? [];
  if (kind !== "box" || !name) return [];
  const fields = boxFields(layout, name, spot, redraw);
  const title = spot?.keys.length ? [link("title", say("editing.edit_title"), () => select("text:title"))] : [];
  const cells = spotsNamed(state.selected).flatMap((other) => other.cells);
  const owns = (source) => inColumn(source, cells) || (source.key?.startsWith("layout.") && source.key.split(".")[2] === name);
  return [say("editing.box_named", { name: isolated(boxName(layout, name)) }), [...title, ...fields, ...(spot?.cells ?? []).map(cellNote), keyNote(name)], owns];
}

function redraw() {
  markSelected(state.selected);
  keepScope(heldSpot());
  showSelection();
}

const boxes = () => Object.entries(kit.layouts).flatMap(([layout, own]) => Object.keys(own).map((name) => [layout, name]));

function showSelection() {
  const [heading, fields, owns] = selection();
  const isSame = body.dataset.of === `${state.target} ${state.selected}`;
  show("selection", Boolean(heading));
  byId("pick").value = state.selected ?? "";
  if (!heading) return body.replaceChildren();
  write("selection-name", heading);
  if (!isSame || !isTypingIn(body)) refill(body, ...fields);
  body.dataset.of = `${state.target} ${state.selected}`;
  // An overlap names the text that is covered, though it may be this box that covers it.
  const own = [...new Set([...findings.filter(({ sources }) => sources.some(owns)), ...findings.filter(({ code }) => code === "overlap")])];
  byId("selection-findings").replaceChildren(...own.map(({ severity, message }) => make("li", { className: severity }, make("b", {}, say(severity)), " ", message)));
}

/** All that can be picked, for the keyboard, and for what is hard to hit or is not on these pages. */
function showList() {
  const option = (value, text) => make("option", { value }, text);
  const group = (label, options) => (options.length ? [make("optgroup", { label }, ...options)] : []);
  const texts = (keys) => keys.map((key) => option(`text:${key}`, shortened(wordsOf(key).trim() || key)));
  const printed = new Set([...pages.values()].flat().flatMap((spot) => spot.keys ?? []).filter(isText));
  const layouts = Object.entries(kit.layouts).flatMap(([layout, own]) =>
    group(layoutName(layout), Object.keys(own).map((name) => option(`box:${layout}:${name}`, boxName(layout, name)))),
  );
  // A project's other messages are those of parts that it may not have. The Translate view has all that it prints.
  const others = Object.keys(kit.texts).filter((key) => !printed.has(key) && (!kit.is_project || key === "title"));
  byId("pick").replaceChildren(option("", "…"), ...layouts, ...group(say("editing.on_pages"), texts([...printed])), ...group(say("editing.elsewhere"), texts(others)));
  byId("pick").value = state.selected ?? "";
  show("pick-field", Boolean(kit.editable));
}

function showKit() {
  const title = isText("title") ? [button("title", say("editing.edit_title"), editTitle)] : [];
  const help = kit.piece?.fronts.length ? "help_boxes" : start.targets[state.target]?.kind === "list" ? "help_list" : "help";
  write("edit-help", say(`editing.${help}`));
  showPiece();
  showSettings(kit.groups, title);
  showList();
  showSelection();
  const words = body.querySelector("textarea");
  if (isUnfocused() && words?.value === say("editing.new_text")) {
    words.focus({ preventScroll: true });
    words.select();
  }
}

const isUnfocused = () => document.activeElement === document.body;

const showPiece = () => refill(byId("piece"), ...pieceFields());

function editTitle() {
  select("text:title");
  body.querySelector("[data-form=other]")?.focus();
}

on("editable", showKit);
on("page", ({ number, spots }) => spots && setSpots(number, spots));
on("undrawn", () => keepSpots(isCurrent));
on("begin", () => byId("selection-findings").classList.add("stale"));
on("checked", (event) => {
  if (state.view !== "edit") return;
  findings = event.findings;
  keepSpots(isCurrent);
  byId("selection-findings").classList.remove("stale");
  showList();
  showSelection();
  if (isAwaited) revealHeld(isUnfocused());
  isAwaited = false;
});
// The controls stay, since they are how the mistake is mended.
on("failure", () => byId("selection-findings").replaceChildren(...(findings = [])));

subscribe((changed) => {
  if (["target", "part", "lang", "view"].some((name) => changed.has(name))) keepSpots(() => false);
  if (changed.has("target")) {
    findings = [];
    showKit();
  }
  if (changed.has("selected") || changed.has("target")) {
    finishTyping();
    if (!changed.has("target")) enterHeld(body);
    showPiece();
    redraw();
    isAwaited = !heldSpot();
  }
});
byId("pick").onchange = ({ target }) => {
  select(target.value);
  revealHeld();
};
byId("unselect").onclick = () => select("");
addEventListener("keydown", ({ key }) => key === "Escape" && state.view === "edit" && select(""));
