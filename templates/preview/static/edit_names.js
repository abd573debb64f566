// What the page calls a layout or a box, whose name in the file may be in a script that the user cannot read.

import { kit, sideOf } from "./editable.js";
import { digits, say, ui } from "./words.js";

const LETTERS_LISTED = 48;

export const shortened = (words) => (words.length > LETTERS_LISTED ? `${words.slice(0, LETTERS_LISTED)}…` : words);
const isReadable = (name) => ui !== "fa" || !/[a-z]/i.test(name);

/** With a number, if `names` has it more than once. */
function numbered(names, at) {
  const count = (some) => some.filter((name) => name === names[at]).length;
  return count(names) > 1 ? `${names[at]} ${digits(count(names.slice(0, at + 1)))}` : names[at];
}

/** Its side, and the types of card that have it if others do not. */
export function layoutName(layout) {
  const layouts = sideOf(layout);
  const side = say(layouts === kit.piece.backs ? "editing.back" : "editing.front");
  const own = (one) => kit.types.filter((type) => type.layouts.includes(one)).map(({ name }) => name).join(" · ") || (isReadable(one) && one);
  return numbered(layouts.map((one) => (layouts.length > 1 && own(one) ? `${side}: ${own(one)}` : side)), layouts.indexOf(layout));
}

/** Its own name, or else what it shows. */
export function boxName(layout, name) {
  const boxes = kit.layouts[layout] ?? {};
  if (isReadable(name) || !(name in boxes)) return name;
  return numbered(Object.entries(boxes).map(([own, box]) => described(own, box)), Object.keys(boxes).indexOf(name));
}

function described(name, { slots: { text, image, shape, x, map, flow } }) {
  if (text.value !== null) {
    const words = String(text.value[ui] ?? (typeof text.value === "object" ? Object.values(text.value)[0] : text.value));
    const [named] = words.match(/\{\{.*?\}\}/s) ?? [""];
    const column = kit.columns.find(({ expression }) => named.split(/[\s|{}]+/).includes(expression) || named.includes(` ${expression} `));
    const fixed = words.replace(/\{\{.*?\}\}|\{%.*?%\}|\{.*?\}|\*/gs, "").trim();
    return shortened(column?.name ?? (fixed || say(/\btitle\b/.test(named) ? "editing.called_title" : "editing.add_text")));
  }
  if (image.value !== null) return say(/^\{[^{]|['"]\{/.test(image.value) ? "editing.add_icon" : "editing.add_picture");
  const kind = map.value !== null ? "map" : flow.value ? "group" : x.value === null ? "background" : name;
  return say(`editing.called_${kind}`) ?? say(`editing.shape_${shape.read}`) ?? say("editing.add_shape");
}
