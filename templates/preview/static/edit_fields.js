// The controls that edit one key. Each is built from a slot: `{ key, value }`, and `{ list, index }` for an item of a list.

import { make } from "./dom.js";
import { edits } from "./draft.js";
import { toast } from "./jobs.js";
import { upload } from "./server.js";
import { state } from "./state.js";
import { digits, say, start } from "./words.js";

/** The edits that give each slot its value. The draft may be ahead of the list that a slot came with. */
export function editsFor(...pairs) {
  const made = [];
  for (const [{ key, list, index }, value] of pairs) {
    const before = [...edits(), ...made].findLast((edit) => String(edit.key) === String(key))?.value ?? list;
    made.push({ key, value: list ? before.with(index, value) : value });
  }
  return made.filter((edit, at) => !made.slice(at + 1).some(({ key }) => String(key) === String(edit.key)));
}

/** Puts new controls in `holder`, and gives the keyboard's focus back to the one that had it. */
export function refill(holder, ...children) {
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  const [typed, caret] = focused?.type === "text" ? [focused.value, focused.selectionStart] : [];
  const isTyping = typed !== undefined && typed !== focused.defaultValue;
  // Taking a field away would otherwise enter its half-typed value.
  if (focused) focused.onchange = null;
  holder.replaceChildren(...children);
  const heir = [...holder.querySelectorAll("[data-control]")].find((other) => other.dataset.control === focused?.dataset.control);
  heir?.focus({ preventScroll: true });
  if (heir && isTyping) {
    heir.value = typed;
    heir.setSelectionRange(caret, caret);
    heir.onblur = () => heir.value === typed && heir.onchange?.();
  }
}

export function control(tag, name, properties, ...children) {
  const element = make(tag, properties, ...children);
  element.dataset.control = name;
  return element;
}

export const link = (name, text, onclick) => control("button", name, { type: "button", className: "link", onclick }, text);
export const shownNumber = (value) => String(value).replace(/\d/g, digits);

/** Persian digits and decimal marks are read too. NaN if it is no number. */
export function readNumber(text) {
  const latin = text.trim().replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) & 15);
  return latin ? Number(latin.replace(/[٫,/]/, ".").replace("−", "-")) : NaN;
}

/** `read` gives the value that is typed, or undefined. */
export function typedField(name, label, shown, read, set, disabled = false) {
  const input = control("input", name, { type: "text", inputMode: "decimal", dir: "ltr", defaultValue: shown, disabled });
  input.onchange = () => {
    const value = read(input.value);
    input.setCustomValidity(value === undefined ? say("editing.not_a_number") : "");
    if (input.reportValidity()) set(value);
  };
  return make("label", { className: "setting" }, make("span", {}, label), input);
}

export function numberField(name, label, value, set, disabled) {
  const read = (text) => (Math.abs(readNumber(text)) < 1e6 ? readNumber(text) : undefined);
  return typedField(name, label, value == null ? "" : shownNumber(value), read, set, disabled);
}

export function choiceField(name, label, value, choices, set, disabled = false) {
  const options = choices.map(([choice, text]) => make("option", { value: choice, selected: choice === value }, text));
  const select = control("select", name, { disabled, onchange: () => set(select.value) }, ...options);
  return make("label", { className: "field list" }, make("span", {}, label), select);
}

export function colourField(name, label, value, set, disabled = false) {
  const input = control("input", name, { type: "color", value: value ?? "#ffffff", disabled, onchange: () => set(input.value) });
  return make("label", { className: `setting${value ? "" : " unset"}` }, make("span", {}, label), input);
}

export function flagField(name, label, checked, set) {
  const input = control("input", name, { type: "checkbox", checked, onchange: () => set(input.checked) });
  return make("label", { className: "switch" }, input, label);
}

export function pictureField(name, label, value, set) {
  const input = control("input", name, { type: "file", accept: start.pictures.join(","), className: "unseen" });
  input.onchange = async () => {
    const { target } = state;
    try {
      const kept = input.files.length && (await upload(input.files[0]));
      if (kept && state.target === target) set(kept.name);
    } catch ({ message }) {
      toast(say("editing.not_added"), [message]);
    }
  };
  const button = make("span", { className: "button quiet" }, make("bdi", {}, value || say("editing.choose_picture")));
  return make("label", { className: "picture" }, make("small", {}, label), input, button);
}

/** A field, with a way back to the usual value if the design gives its own. */
export function resettable(field, name, isOwn, reset) {
  return isOwn ? make("div", { className: "resettable" }, field, link(`${name} reset`, say("editing.reset"), reset)) : field;
}
