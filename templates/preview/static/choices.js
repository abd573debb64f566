// The controls that show the state and change it, and the lists of targets, parts and languages.

import { all, byId, make, phone, write } from "./dom.js";
import { kept } from "./draft.js";
import { showFailure } from "./jobs.js";
import { post, SENT, upload } from "./server.js";
import { addressWith, state, update } from "./state.js";
import { languageName, say, start } from "./words.js";

/** A kit brings the choices of these, and says which of them it shows. */
const WISHES = ["part", "lang"];
/** These say how a file is read, and stay with it. */
const READING = ["backs", "back", "pages", "grid", "grid_margin", "grid_gap", "encoding", "worksheet", "picture_bleed"];
/** What does not carry over to another target. */
const OF_ONE_TARGET = [
  ...["part", "step", "selected", "rules", "only", "copies", "quantities", "changed_since", "own_card"],
  ...["font", "icc", "map", "brush", ...READING],
];
const readingIn = (values) => Object.fromEntries(READING.filter((name) => values?.[name]).map((name) => [name, values[name]]));
/** By target, what this tab has chosen since the server last told. */
const chosen = {};
const readingOf = (target) => chosen[target] ?? readingIn(start.readings[target]);

/** An address that says nothing of how its file is read gets the last way. */
export function recallReading() {
  if (!Object.keys(readingIn(state)).length) update(readingOf(state.target), { replace: true });
}

export function keepReading() {
  const { target } = state;
  if (!start.targets[target]?.traits.includes("file") || JSON.stringify(readingIn(state)) === JSON.stringify(readingOf(target))) return;
  // The page's own task shows what is wrong with a value.
  post("/reading", { target, ...(chosen[target] = readingIn(state)) }).catch(() => {});
}

/** The changes that go with a move to `target`. A file opens in its own language. */
export function freshFor(target) {
  const isGame = (name) => start.targets[name]?.kind === "game";
  const cleared = [...OF_ONE_TARGET, ...(isGame(target) && isGame(state.target) ? [] : ["lang"])];
  return { ...Object.fromEntries(cleared.map((name) => [name, ""])), ...readingOf(target) };
}

const OURS = ".views, #games, #kit-choices, #options, #inventing, #parts";

const controls = (name) => all(`:is(${OURS}) [name="${name}"]`);
const choicesOf = (name) => controls(name).flatMap((control) => (control.type === "radio" ? [control] : [...(control.options ?? [])]));
/** What the target is known to be. Its kit tells more. */
let traits = [];

document.addEventListener("change", ({ target }) => {
  const { name, value, type, checked } = target;
  if (!SENT.includes(name) || !target.closest(OURS)) return;
  const isUsual = type === "checkbox" ? !checked : !["target", ...WISHES].includes(name) && value === choicesOf(name)[0]?.value;
  update({ ...(name === "target" && freshFor(value)), [name]: isUsual ? "" : value.trim() });
});
for (const link of all("a.other-language")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    kept().then(() => location.assign(link.href));
  };
}
for (const field of all("[data-file]")) {
  const [name, input] = [field.dataset.file, field.querySelector("input")];
  field.querySelector("button").onclick = () => update({ [name]: "" });
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) upload(file).then((sent) => update({ [name]: sent.name }), showFailure);
  };
}
// On a phone these would push the pages out of sight. The Edit and Paint views need the column for their own controls.
const hasRoomForGames = () => !phone.matches && !["edit", "paint"].includes(state.view);
phone.onchange = () => {
  byId("games").open = hasRoomForGames();
  byId("options").open = byId("edit-more").open = !phone.matches;
};
phone.onchange();

/** The changes that leave `wanted` with nothing that its controls do not offer. */
export function offered(wanted) {
  const lacks = (name) => choicesOf(name).length && !choicesOf(name).some(({ value }) => value === wanted[name]);
  const strays = SENT.filter((name) => name in wanted && !["target", ...WISHES].includes(name) && lacks(name));
  if (wanted.view !== "pages" && start.targets[wanted.target]?.kind === "pictures") strays.push("view");
  return Object.fromEntries(strays.map((name) => [name, ""]));
}

export function showChoices(changed) {
  offer("targets", "target", Object.keys(start.targets), tile, start.targets);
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
  if (changed.has("view")) byId("games").open = hasRoomForGames();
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
  for (const group of all("#options .group:not(#group-quantities)")) {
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
  offer("parts", "part", kit.parts, (part) => [kit.names[part]], kit.names);
  const nameOf = (code) => say(`lang_${code}`) ?? languageName(code);
  const hasTwo = kit.langs.filter((lang) => !lang.includes("+")).length === 2;
  offer("langs", "lang", kit.langs, (lang) => [hasTwo && lang.includes("+") ? say("lang_both") : lang.split("+").map(nameOf).join(" + ")]);
  for (const name of WISHES) display(name, kit[name]);
  traits = kit.traits;
  showOffered(kit.purpose);
  const hasView = !controls("view").find(({ checked }) => checked).closest("label").hidden;
  update({ purpose: kit.purpose === "home" ? "" : kit.purpose, ...(!hasView && { view: "" }) }, { replace: true });
}

function tile(target) {
  const { name, kind, folder } = start.targets[target];
  const picture = make("img", { src: `/art/${kind === "game" ? target : "file"}.svg`, alt: "", loading: "lazy" });
  const about = say(kind === "game" ? `about_${target}` : `kind_${kind}`);
  const isShared = folder && Object.values(start.targets).filter((other) => other.name === name).length > 1;
  return [picture, make("b", { title: name }, make("bdi", {}, name)), make("small", {}, about ?? "", ...(isShared ? [" · ", make("bdi", {}, folder)] : []))];
}

function offer(id, name, values, label, facts = values) {
  // Rebuilding the same buttons would take the keyboard's focus away.
  if (byId(id).dataset.facts === JSON.stringify(facts)) return;
  byId(id).dataset.facts = JSON.stringify(facts);
  const className = name === "target" ? "game" : "";
  const button = (value) => make("label", { className }, make("input", { type: "radio", name, value }), make("span", {}, ...label(value)));
  byId(id).replaceChildren(...values.map(button));
}
