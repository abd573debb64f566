// The controls that show the state and change it, and the lists of targets, parts and languages.

import { leaveQuietly } from "./draft.js";
import { SENT } from "./server.js";
import { addressWith, state, update } from "./state.js";
import { all, byId, make, say, show, start, write } from "./words.js";

const controls = (name) => all(`input[name="${name}"], select[name="${name}"]`);
/** What belongs to one target. */
export const FRESH = { part: "", rules: "" };

document.addEventListener("change", ({ target: { name, value } }) => {
  if (SENT.includes(name)) update({ ...(name === "target" && FRESH), [name]: value });
});
byId("options").open = matchMedia("(min-width: 761px)").matches;
for (const link of all("a.tongue")) link.onclick = leaveQuietly;

export function showChoices(changed) {
  offer("targets", "target", Object.keys(start.targets), tile);
  if (changed.has("target")) write("title", start.targets[state.target]?.name ?? "");
  for (const name of SENT) display(name, state[name]);
  for (const link of all("a.tongue")) link.href = addressWith({ ui: link.lang });
}

/** Sets a control. With no value, it shows its first. */
function display(name, value) {
  const choices = controls(name).flatMap((control) => [...(control.options ?? [control])]);
  const choice = choices.find((other) => other.value === value) ?? (["part", "lang"].includes(name) ? null : choices[0]);
  if (choice) choice[choice.type === "radio" ? "checked" : "selected"] = true;
}

export function showKit(kit) {
  write("title", kit.title);
  document.title = `${kit.title} | printplay`;
  offer("parts", "part", kit.parts, (part) => [say(`part_${part}`) ?? part]);
  offer("langs", "lang", kit.langs, (lang) => [say(lang.includes("+") ? "lang_both" : `lang_${lang}`) ?? lang]);
  display("part", kit.part);
  display("lang", kit.lang);
  show("rules-field", kit.game === "cities");
}

function tile(target) {
  const { name, kind } = start.targets[target];
  const picture = make("img", { src: `/art/${kind === "game" ? target : "file"}.svg`, alt: "", loading: "lazy" });
  return [picture, make("b", {}, make("bdi", {}, name)), make("small", {}, say(kind === "game" ? `about_${target}` : "your_file") ?? "")];
}

function offer(id, name, values, label) {
  // Rebuilding the same buttons would take the keyboard's focus away.
  if (String(controls(name).map((radio) => radio.value)) === String(values)) return;
  const className = name === "target" ? "game" : "";
  const button = (value) => make("label", { className }, make("input", { type: "radio", name, value }), make("span", {}, ...label(value)));
  byId(id).replaceChildren(...values.map(button));
}
