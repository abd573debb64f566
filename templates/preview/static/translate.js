// The view that translates a design, and the list by which a language is added.

import { byId, listItems, make, show, write } from "./dom.js";
import { change, isSame } from "./draft.js";
import { link } from "./edit_fields.js";
import { cellNote, textField } from "./edit_text.js";
import { showFailure } from "./jobs.js";
import { runTask } from "./server.js";
import { announce, state, subscribe, update } from "./state.js";
import { on } from "./view.js";
import { languageName, say, ui } from "./words.js";

/** Every language with a code of two letters is offered, and these. */
const LONGER_CODES = ["ckb", "fil", "glk", "lrc", "mzn", "bal", "yue"];
const DIGITS = { arab: "arabic", arabext: "persian" };
const [list, chooser, onlyLeft, withOurs] = ["entries", "new-language", "only-left", "with-ours"].map(byId);
/** By key: each entry as it was drawn, and its row. */
let rows = new Map();

export function translateHandlers() {
  return {
    words({ lang, entries, cells, removal }) {
      if (list.dataset.of !== `${state.target} ${lang}`) rows = new Map();
      list.dataset.of = `${state.target} ${lang}`;
      showEntries(entries);
      write("words-language", languageName(lang));
      showCounts();
      show("is-original", lang === chooser.dataset.own);
      write("ours-count", say("editing.with_ours", { count: entries.filter((entry) => entry.is_ours).length }));
      show("ours", entries.some((entry) => entry.is_ours));
      byId("words-cells").replaceChildren(...listItems(cells));
      show("remove-language", !["en", "fa"].includes(lang));
      byId("remove-language").onclick = () => change(removal);
      for (const id of ["entries", "translated"]) show(id);
    },
  };
}

const isListed = ({ entry }) => withOurs.checked || !entry.is_ours;

function showCounts() {
  const listed = [...rows.values()].filter(isListed);
  const [left, stale] = ["left", "stale"].map((status) => listed.filter(({ row }) => row.dataset.status === status).length);
  write("words-left", say("editing.left", { count: left, total: listed.length }));
  write("words-stale", say("editing.stale", { count: stale }));
  byId("words-share").style.width = `${100 * (1 - (left + stale) / listed.length)}%`;
}

/** A row that is being worked in stays as it is, and none is hidden until the filter is pressed again. */
function showEntries(entries) {
  const isNew = !isSame([...rows.keys()], entries.map(({ id }) => id));
  if (isNew) rows = new Map(entries.map((entry) => [entry.id, { entry, row: rowOf(entry) }]));
  for (const entry of entries) {
    const own = rows.get(entry.id);
    if (!isSame(own.entry, entry) && !own.row.querySelector("textarea:focus, [aria-invalid=true]")) {
      const row = Object.assign(rowOf(entry), { hidden: own.row.hidden });
      own.row.replaceWith(row);
      Object.assign(own, { entry, row });
    }
    own.row.dataset.status = entry.status;
    own.row.querySelector(".status").textContent = say(`editing.status_${entry.status}`);
  }
  if (!isNew) return;
  list.replaceChildren(...[...rows.values()].map(({ row }) => row));
  applyFilter();
}

const confirmCell = (confirmed) => runTask("words", { done: () => announce("files"), failure: showFailure }, { given: { confirmed } });

/** An entry has a `field`, or else is a cell, which is changed in its spreadsheet. */
function rowOf({ id, original, where = [], field, confirm, ...cell }) {
  const still = confirm ? [link(`${id} right`, say("editing.still_right"), () => (field ? change : confirmCell)(confirm))] : [];
  const source = make("div", {}, make("p", { dir: /\p{sc=Arabic}/u.test(original) ? "rtl" : "auto" }, original), make("small", { className: "aside" }, where.join(" · ")));
  const heading = make("b", { className: "status" });
  const words = field ? [textField({ ...field, keys: [field.key], heading, name: original })] : [heading, cellNote(cell)];
  return make("li", {}, source, make("div", {}, ...words, ...still));
}

function applyFilter() {
  for (const own of rows.values()) own.row.hidden = !isListed(own) || (onlyLeft.checked && own.row.dataset.status === "done");
  showCounts();
}

function knownCodes() {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = [...letters.flatMap((first) => letters.map((second) => first + second)), ...LONGER_CODES];
  return codes.filter((code) => languageName(code) !== code && Intl.getCanonicalLocales(code)[0] === code);
}

function offerLanguages(had) {
  const names = knownCodes().filter((code) => !had.includes(code)).map((code) => [languageName(code), code]);
  const options = names.sort(([a], [b]) => a.localeCompare(b, ui)).map(([name, value]) => make("option", { value }, name));
  chooser.replaceChildren(make("option", { value: "" }, "…"), ...options);
}

on("kit", ({ langs, own_lang: own }) => {
  if (chooser.dataset.had !== String(langs)) offerLanguages(langs);
  Object.assign(chooser.dataset, { had: langs, own });
});
byId("adding-language").onsubmit = (event) => {
  event.preventDefault();
  const code = chooser.value;
  const digits = DIGITS[new Intl.NumberFormat(code === "ar" ? "ar-EG" : code).resolvedOptions().numberingSystem];
  change([{ key: ["languages", code], value: { fallback: chooser.dataset.own, ...(digits && { digits }) } }]);
  update({ view: "translate", lang: code });
};
subscribe((changed) => changed.has("target") && showEntries([]));
onlyLeft.onchange = withOurs.onchange = applyFilter;
