// The settings of a built-in game, in groups that fold.

import { byId, make } from "./dom.js";
import { change } from "./draft.js";
import { choiceField, colourField, editOf, flagField, numberField, pictureField, refill, resettable } from "./edit_fields.js";
import { state, update } from "./state.js";

const wholeField = (...given) => numberField(...given, { isWhole: true });
const FIELDS = { flag: flagField, number: wholeField, colour: colourField, picture: pictureField };
const unfolded = new Set(["look"]);

export function showSettings(groups, before) {
  refill(byId("edit-groups"), ...before, ...groups.map(group));
}

function group({ name, title, swatch, settings }) {
  const summary = make("summary", {}, make("bdi", {}, title));
  summary.dataset.control = name;
  if (swatch) summary.prepend(make("i"));
  summary.style.setProperty("--swatch", swatch);
  const details = make("details", { open: unfolded.has(name) }, summary, ...settings.map(field));
  summary.addEventListener("click", () => unfolded[details.open ? "delete" : "add"](name));
  return details;
}

function field(slot) {
  const { key, kind, label, value, choices, own, drops, index } = slot;
  const name = [...key, index ?? []].flat().join(".");
  const set = (chosen) => {
    // Rules that were chosen for printing become the design's own, since the change is made to those.
    const preset = key[0] === "rules" && state.rules && name !== "rules.preset" ? [{ key: ["rules", "preset"], value: state.rules }] : [];
    if (key[0] === "rules") update({ rules: "" });
    change([...preset, editOf(slot, chosen), ...drops.map((dropped) => ({ key: dropped, value: null }))]);
  };
  const made = kind === "choice" ? choiceField(name, label, value, Object.entries(choices), set) : FIELDS[kind](name, label, value, set);
  return resettable(made, name, own && ["colour", "picture"].includes(kind), () => change([{ key, value: null }]));
}
