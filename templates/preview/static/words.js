// The page's messages, and the few ways that it touches the document. Text only ever goes in as text.

export const start = JSON.parse(document.getElementById("start").textContent);
export const ui = document.documentElement.lang;

const plurals = new Intl.PluralRules(ui);

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export function digits(number) {
  const figures = String(Math.abs(number)).replace(/\d/g, (digit) => start.digits[digit]);
  return number < 0 ? `\u2066−${figures}\u2069` : figures;
}

/** The message `key` of preview.toml, or `topic.key`, or undefined if there is none. */
export function say(key, values = {}) {
  const shown = (value) => (typeof value === "number" ? digits(value) : value);
  const wording = start.words[key];
  const form = typeof wording === "object" ? (wording[plurals.select(values.count)] ?? wording.other) : wording;
  return form?.replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/** A name that keeps its own direction in any sentence. */
export const isolated = (text) => `\u2068${text}\u2069`;

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function write(id, text) {
  // Writing the same text again would have a screen reader repeat it.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** A command, which wraps between its options and not inside them. */
export function writeCommand(id, command) {
  byId(id).replaceChildren(...command.split(/( )(?=--)/).map((piece) => (piece === " " ? piece : make("span", {}, piece))));
}

/** Showing a result also says that it belongs to the present state. */
export function show(id, shown = true) {
  byId(id).classList.remove("stale");
  byId(id).hidden = !shown;
}

/** Changes a picture once the new one is ready, so that it never blinks. False if a later one took its turn. */
export async function swapPicture(image, url) {
  image.dataset.wanted = url;
  if (image.getAttribute("src") === url) return true;
  const loaded = await make("img", { src: url }).decode().then(() => true, () => false);
  if (!loaded || image.dataset.wanted !== url) return false;
  image.src = url;
  return true;
}
