// The controls that edit one key. Each is built from a slot: `{ key, value }`, and `{ list, index }` for an item of a list.

import { make, markField } from "./dom.js";
import { toast } from "./jobs.js";
import { upload } from "./server.js";
import { state } from "./state.js";
import { digits, say, start } from "./words.js";

const RETRY_MS = 50;
/** The uploads that will soon be in the draft. */
export const uploading = new Set();

/** One item of a list is changed alone, so that a change to another, in the file, still stands. */
export const editOf = ({ key, list, index }, value) => (list ? { key: [...key, index], value, list } : { key, value });

/** Puts new controls in `holder`, and gives the keyboard's focus back to the one that had it. */
export function refill(holder, ...children) {
  clearTimeout(holder.retry);
  // A button that is replaced between press and release is never clicked, and a list or picker that is open would close.
  if (holder.querySelector(":is(:active, select:open, input:open)")) return void (holder.retry = setTimeout(refill, RETRY_MS, holder, ...children));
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
    heir.addEventListener("blur", () => heir.value !== heir.defaultValue && heir.onchange?.());
  }
}

export function control(tag, name, properties, ...children) {
  const element = make(tag, properties, ...children);
  element.dataset.control = name;
  return element;
}

export const link = (name, text, onclick) => control("button", name, { type: "button", className: "link", onclick }, text);
export const button = (name, text, onclick) => control("button", name, { type: "button", className: "button quiet", onclick }, text);
const shownNumber = (value) => String(value).replace(/\d/g, digits);

/** Persian digits and decimal marks are read too. NaN if it is no number. */
export function readNumber(text) {
  const latin = text.trim().replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) & 15);
  return latin ? Number(latin.replace(/[٫,/]/, ".").replace("−", "-")) : NaN;
}

/** `read` gives the value that is typed, or undefined, for which the field shows the message `wrong`. */
export function typedField(name, label, value, read, set, disabled = false, wrong = "editing.not_a_number") {
  const input = control("input", name, { type: "text", inputMode: "decimal", dir: "ltr", defaultValue: shownNumber(value ?? ""), disabled });
  input.onchange = () => {
    const typed = read(input.value);
    markField(input, typed === undefined && say(wrong));
    if (typed === undefined) return;
    // It is no longer being typed, so `refill` must not enter it again, as it might after a save.
    input.defaultValue = input.value;
    set(typed);
  };
  return make("label", { className: "setting" }, make("span", {}, label), input);
}

export function numberField(name, label, value, set, { isWhole = false } = {}) {
  const read = (text) => [readNumber(text)].find((number) => Math.abs(number) < 1e6 && (!isWhole || Number.isInteger(number)));
  return typedField(name, label, value, read, set, false, isWhole ? "editing.not_whole" : undefined);
}

export function choiceField(name, label, value, choices, set) {
  const options = choices.map(([choice, text]) => make("option", { value: choice, selected: choice === value }, text));
  const select = control("select", name, { onchange: () => set(select.value) }, ...options);
  return make("label", { className: "field list" }, make("span", {}, label), select);
}

export function colourField(name, label, value, set) {
  const input = control("input", name, { type: "color", value: value ?? "#ffffff", onchange: () => set(input.value) });
  return make("label", { className: `setting${value ? "" : " unset"}` }, make("span", {}, label), input);
}

export function flagField(name, label, checked, set) {
  const input = control("input", name, { type: "checkbox", checked, onchange: () => set(input.checked) });
  return make("label", { className: "switch" }, input, label);
}

function pictureInput(name, set) {
  const input = control("input", name, { type: "file", accept: start.pictures.join(","), className: "unseen" });
  input.onchange = () => {
    const [{ target }, [file]] = [state, input.files];
    if (!file) return;
    const work = upload(file)
      .then((kept) => state.target === target && set(kept.name))
      .catch(({ message }) => toast(say("editing.not_added"), [message]))
      .finally(() => uploading.delete(work));
    uploading.add(work);
  };
  return input;
}

export const pictureButton = (name, text, set) => make("label", {}, pictureInput(name, set), make("span", { className: "button quiet" }, text));

export function pictureField(name, label, value, set) {
  const face = make("span", { className: "button quiet" }, make("bdi", {}, value || say("editing.choose_picture")));
  return make("label", { className: "picture" }, make("small", {}, label), pictureInput(name, set), face);
}

/** A field, with a way back to the usual value if the design gives its own. */
export function resettable(field, name, isOwn, reset) {
  return isOwn ? make("div", { className: "resettable" }, field, link(`${name} reset`, say("editing.reset"), reset)) : field;
}
