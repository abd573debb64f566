// A text's fields: one for each language, and for each form of a message that counts.

import { make } from "./dom.js";
import { change } from "./draft.js";
import { control, link } from "./edit_fields.js";
import { state } from "./state.js";
import { isolated, say, ui } from "./words.js";

const PAUSE_MS = 350;
const LONGEST = 10000;
const languageNames = new Intl.DisplayNames(ui, { type: "language" });
/** What has been typed and is not yet in the draft. */
let waiting = null;

/** Puts what has been typed in the draft now. */
export function finishTyping() {
  const typed = waiting;
  waiting = null;
  clearTimeout(typed?.timer);
  if (typed?.target === state.target) typed.enter();
}

/** Whether rebuilding the fields in `holder` would lose the caret, or words that are held back. */
export const isTypingIn = (holder) => Boolean(holder.querySelector("textarea:focus, textarea[aria-invalid=true]"));

/** The language that is shown comes first. `place` may move a key, as to another layout. */
export function textFields({ fields, split }, lang, place = (key) => key) {
  const ordered = fields.toSorted((a, b) => (b.lang === lang) - (a.lang === lang));
  const made = ordered.map((field) => textField({ ...field, key: place(field.key) }));
  if (!split) return made;
  const apart = () => {
    const words = made[0].querySelector("textarea").value;
    change([{ key: place(split.key), value: Object.fromEntries(Object.keys(split.value).map((code) => [code, words])) }]);
  };
  return [...made, link("split", say("editing.split"), apart)];
}

function languageName(code) {
  try {
    return code ? languageNames.of(code.replaceAll("_", "-")) : say("editing.all_languages");
  } catch {
    return code;
  }
}

function textField({ key, lang, rtl, forms, labels, placeholders = [], needed = {}, own, note }) {
  const run = Symbol();
  const problem = make("p", { className: "problem", role: "alert" });
  const areas = Object.entries(forms).map(([form, value]) => {
    const area = control("textarea", `${key.join(".")} ${form}`, { value, maxLength: LONGEST, dir: lang ? (rtl ? "rtl" : "ltr") : "auto" });
    Object.assign(area, { lang: lang ?? "", rows: Math.min(7, Math.ceil(value.length / 32) || 1) });
    area.ariaLabel = [languageName(lang), labels?.[form]].filter(Boolean).join(": ");
    area.dataset.form = form;
    return area;
  });
  const reset = link(`${key.join(".")} reset`, say("editing.reset_text"), () => {
    for (const area of areas) area.ariaInvalid = false;
    change([{ key, value: null }]);
  });
  reset.hidden = !own;
  let lastUsed = areas.at(-1);

  function enter(isForced = false) {
    const lacking = (area) => (isForced ? [] : (needed[area.dataset.form] ?? []).filter((name) => !area.value.includes(`{${name}}`)));
    const lost = [...new Set(areas.flatMap(lacking))].map((name) => isolated(`{${name}}`));
    for (const area of areas) area.ariaInvalid = lacking(area).length > 0;
    problem.replaceChildren();
    if (lost.length) return problem.append(say("editing.keep", { names: lost.join(" ") }), link("force", say("editing.leave_out"), () => enter(true)));
    const isOne = areas.every((area) => area.value === areas[0].value);
    change([{ key, value: isOne ? areas[0].value : Object.fromEntries(areas.map((area) => [area.dataset.form, area.value])) }], run);
    reset.hidden = own === undefined;
  }

  function typed() {
    clearTimeout(waiting?.timer);
    waiting = { enter, target: state.target, timer: setTimeout(finishTyping, PAUSE_MS) };
  }

  function insert(name) {
    lastUsed.setRangeText(`{${name}}`, lastUsed.selectionStart, lastUsed.selectionEnd, "end");
    lastUsed.focus();
    typed();
  }

  for (const area of areas) Object.assign(area, { oninput: typed, onblur: finishTyping, onfocus: () => (lastUsed = area) });
  const chip = (name) => make("button", { type: "button", dir: "ltr", title: say("editing.insert"), onclick: () => insert(name) }, `{${name}}`);
  return make(
    "div",
    { className: "wording" },
    make("div", {}, make("b", {}, languageName(lang)), reset),
    ...areas.flatMap((area) => [...(labels ? [make("small", {}, labels[area.dataset.form])] : []), area]),
    make("p", { className: "chips" }, ...placeholders.map(chip)),
    problem,
    make("p", { className: "aside" }, note ?? ""),
  );
}

/** A spreadsheet is never rewritten, so this says where to change it. */
export function cellNote({ file, row, column, words }) {
  const place = { file: isolated(file.split(/[\\/]/).at(-1)), row, column: isolated(column) };
  return make("div", { className: "cell" }, make("q", { dir: "auto" }, words), make("p", {}, say(column ? "editing.cell" : "editing.row", place)));
}

addEventListener("beforeunload", (event) => {
  finishTyping();
  if (document.querySelector(".wording [aria-invalid=true]")) event.preventDefault();
});
