// The controls that show the state and change it, and the lists of targets, parts and languages.

import { all, byId, make, phone, write } from "./dom.js";
import { leaveQuietly } from "./draft.js";
import { showFailure } from "./jobs.js";
import { SENT, upload } from "./server.js";
import { addressWith, state, update } from "./state.js";
import { say, start } from "./words.js";

/** A kit brings the choices of these, and says which of them it shows. */
const WISHES = ["part", "lang"];
const OF_ONE_TARGET = ["part", "step", "selected", "rules", "only", "backs", "back", "own_card", "grid", "grid_margin", "grid_gap"];
/** What does not carry over to another target. */
export const FRESH = Object.fromEntries([...OF_ONE_TARGET, "encoding", "worksheet", "picture_bleed", "font", "icc"].map((name) => [name, ""]));

const OURS = ".views, #games, #kit-choices, #options, #inventing, #parts";

const controls = (name) => all(`:is(${OURS}) [name="${name}"]`);
const choicesOf = (name) => controls(name).flatMap((control) => (control.type === "radio" ? [control] : [...(control.options ?? [])]));
/** What the target is known to be. Its kit tells more. */
let traits = [];

document.addEventListener("change", ({ target }) => {
  const { name, value, type, checked } = target;
  if (!SENT.includes(name) || !target.closest(OURS)) return;
  const isUsual = type === "checkbox" ? !checked : !["target", ...WISHES].includes(name) && value === choicesOf(name)[0]?.value;
  update({ ...(name === "target" && FRESH), [name]: isUsual ? "" : value.trim() });
});
for (const link of all("a.other-language")) link.onclick = leaveQuietly;
for (const field of all("[data-file]")) {
  const [name, input] = [field.dataset.file, field.querySelector("input")];
  field.querySelector("button").onclick = () => update({ [name]: "" });
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) upload(file).then((kept) => update({ [name]: kept.name }), showFailure);
  };
}
(phone.onchange = () => (byId("games").open = byId("options").open = !phone.matches))();

/** The changes that leave `wanted` with nothing that its controls do not offer. */
export function offered(wanted) {
  const lacks = (name) => choicesOf(name).length && !choicesOf(name).some(({ value }) => value === wanted[name]);
  const strays = SENT.filter((name) => name in wanted && !["target", ...WISHES].includes(name) && lacks(name));
  if (wanted.view !== "pages" && start.targets[wanted.target]?.kind === "pictures") strays.push("view");
  return Object.fromEntries(strays.map((name) => [name, ""]));
}

export function showChoices(changed) {
  offer("targets", "target", Object.keys(start.targets), tile);
  if (changed.has("target")) {
    traits = start.targets[state.target]?.traits ?? [];
    write("title", start.targets[state.target]?.name ?? "");
    document.title = "printplay";
    offer("parts", "part", []);
    offer("langs", "lang", []);
  }
  for (const name of SENT) display(name, state[name], changed.has(name));
  for (const field of all("[data-file]")) {
    field.querySelector("bdi").textContent = state[field.dataset.file] ?? say("choose_file");
    field.querySelector("button").hidden = !state[field.dataset.file];
  }
  for (const link of all("a.other-language")) link.href = addressWith({ ui: link.lang });
  if (changed.has("target")) showChosenTarget();
  showOffered(state.purpose ?? "home");
}

function showChosenTarget() {
  const [list, tile] = [byId("targets"), document.querySelector(".game:has(:checked)")];
  if (!tile) return;
  // Unlike `scrollIntoView`, this leaves the rest of the page where it is.
  const [frame, own] = [list, tile].map((element) => element.getBoundingClientRect());
  list.scrollTop += Math.max(0, own.bottom - frame.bottom) + Math.min(0, own.top - frame.top);
}

/** Each purpose, and each kind of target, has its own controls. */
function showOffered(purpose) {
  for (const element of all("[data-for], [data-needs]")) {
    const { for: purposes, needs } = element.dataset;
    element.hidden = Boolean((purposes && !purposes.split(" ").includes(purpose)) || (needs && !traits.includes(needs)));
  }
  for (const group of all("#options .group")) {
    const fields = [...group.querySelectorAll(".field:not([hidden])")];
    group.classList.toggle("changed", fields.some((field) => (field.dataset.file ?? field.querySelector("[name]").name) in state));
  }
}

/** Sets a control. With no value, it shows its usual one. What is being typed is left alone, unless its value `isNew`. */
function display(name, value, isNew) {
  const [choices, [control]] = [choicesOf(name), controls(name)];
  if (control?.type === "checkbox") control.checked = Boolean(value);
  if (control?.type === "text" && (isNew || control !== document.activeElement)) control.value = value ?? "";
  if (WISHES.includes(name) && !choices.some((choice) => choice.value === value)) return;
  for (const choice of choices) choice[choice.type === "radio" ? "checked" : "selected"] = choice.value === (value ?? choices[0].value);
}

export function showKit(kit) {
  write("title", kit.title);
  document.title = `${kit.title} | printplay`;
  offer("parts", "part", kit.parts, (part) => [partName(part)]);
  offer("langs", "lang", kit.langs, (lang) => [say(lang.includes("+") ? "lang_both" : `lang_${lang}`) ?? lang]);
  for (const name of WISHES) display(name, kit[name]);
  traits = kit.traits;
  if (kit.purpose === (state.purpose ?? "home")) showOffered(kit.purpose);
  else update({ purpose: "" }, { replace: true });
}

/** A user's own pieces keep their names. */
function partName(part) {
  const [, deck] = part.match(/^(.+)-box$/) ?? [];
  return say(`part_${part}`) ?? (deck ? say("box_of", { name: partName(deck) }) : part);
}

function tile(target) {
  const { name, kind } = start.targets[target];
  const picture = make("img", { src: `/art/${kind === "game" ? target : "file"}.svg`, alt: "", loading: "lazy" });
  const about = say(kind === "game" ? `about_${target}` : `kind_${kind}`);
  return [picture, make("b", { title: name }, make("bdi", {}, name)), make("small", {}, about ?? "")];
}

function offer(id, name, values, label) {
  // Rebuilding the same buttons would take the keyboard's focus away.
  if (String(controls(name).map((radio) => radio.value)) === String(values)) return;
  const className = name === "target" ? "game" : "";
  const button = (value) => make("label", { className }, make("input", { type: "radio", name, value }), make("span", {}, ...label(value)));
  byId(id).replaceChildren(...values.map(button));
}
