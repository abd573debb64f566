// The controls that say what is shown, and the lists of parts and languages that each kit brings.

import { recall, remember } from "./memory.js";
import { all, byId, make, say, show, write } from "./words.js";

const NAMES = ["view", "target", "part", "lang", "paper", "card", "layout", "flip", "ink", "rules"];
const controls = (name) => all(`input[name="${name}"], select[name="${name}"]`);

/** `part` and `lang` stay empty until they are chosen, so that they follow the kit and the page's language. */
export const chosen = { part: "", lang: "" };
let changed;

export function setUpChoices(onChange) {
  changed = onChange;
  const earlier = recall("choices", {});
  for (const name of NAMES) {
    const [first] = controls(name);
    if (first && !display(name, earlier[name])) display(name, first.options?.[0].value ?? first.value);
    chosen[name] = first ? (controls(name).find((radio) => radio.checked) ?? first).value : (earlier[name] ?? "");
  }
  document.addEventListener("change", ({ target }) => NAMES.includes(target.name) && choose(target.name, target.value));
  byId("options").open = matchMedia("(min-width: 761px)").matches;
}

export function choose(name, value) {
  chosen[name] = value;
  if (name === "target") Object.assign(chosen, { part: "", rules: "" });
  for (const each of [name, "rules"]) display(each, chosen[each]);
  remember("choices", chosen);
  changed(name);
}

/** Sets a control, and says whether it offers `value`. */
function display(name, value) {
  const choices = controls(name).flatMap((control) => [...(control.options ?? [control])]);
  const choice = choices.find((other) => other.value === value);
  if (choice) choice[choice.type === "radio" ? "checked" : "selected"] = true;
  return Boolean(choice);
}

export function showKit(kit) {
  write("title", kit.title);
  document.title = `${kit.title} | printplay`;
  offer("parts", "part", kit.parts, (part) => say(`part_${part}`) ?? part);
  offer("langs", "lang", kit.langs, (lang) => say(lang.includes("+") ? "lang_both" : `lang_${lang}`) ?? lang);
  display("part", kit.part);
  display("lang", kit.lang);
  show("rules-field", kit.game === "cities");
}

function offer(id, name, values, label) {
  // Rebuilding the same buttons would take the keyboard's focus away.
  if (String(controls(name).map((radio) => radio.value)) === String(values)) return;
  const button = (value) => make("label", {}, make("input", { type: "radio", name, value }), make("span", {}, label(value)));
  byId(id).replaceChildren(...values.map(button));
}
