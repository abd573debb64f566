// The pages in their frame: zoom, scrolling, and the marks of findings.

import { byId, make, write } from "./dom.js";
import { recall, remember } from "./memory.js";
import { digits, say } from "./words.js";

const PIXELS_A_MM = 96 / 25.4;
const ZOOM = { least: 0.15, most: 8, step: 1.25, wheel: 0.004 };
/** In pixels: the viewer's edge beside a page, and above and below it with the caption. */
const SURROUND = { across: 40, down: 72 };
const MARK_GAP_MM = 0.6;

const viewer = byId("viewer");
const holder = byId("pages");
/** Null fits the page to the viewer. */
let zoom = recall("zoom", null);
let scale = 1;

// Only the pages in sight, or nearly, are fetched and drawn.
const inSight = new Set();
const sightListeners = [];
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      inSight[isIntersecting ? "add" : "delete"](target);
      draw(target);
    }
    for (const listener of sightListeners) listener(entries.map(({ target }) => numberOf(target)));
  },
  { root: viewer, rootMargin: "25%" },
);

const numberOf = (sheet) => Number(sheet.dataset.number);
export const isInSight = (number) => inSight.has(holder.children[number - 1]);
/** `listener` gets the numbers of the pages that have come into sight, or gone out of it. */
export const onSight = (listener) => sightListeners.push(listener);

/** Their numbers, from the one that is nearest the middle of the frame. */
export function pagesInSight() {
  const { x, y, width, height } = viewer.getBoundingClientRect();
  return nearestTo([x + width / 2, y + height / 2], inSight).map(numberOf);
}

function nearestTo([x, y], sheets) {
  const distance = ({ left, right, top, bottom }) => Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
  const measured = [...sheets].map((sheet) => [distance(sheet.getBoundingClientRect()), sheet]);
  return measured.sort(([a], [b]) => a - b).map(([, sheet]) => sheet);
}

function draw(sheet) {
  const [image, { url }] = [sheet.querySelector("img"), sheet.dataset];
  if (inSight.has(sheet) && url && image.getAttribute("src") !== url) image.src = url;
}

/** Waits until the pages in sight are on the screen. */
export async function painted() {
  await Promise.allSettled([...inSight].map((sheet) => sheet.querySelector("img").decode()));
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
}

function addSheets(count, size) {
  for (let number = holder.children.length + 1; number <= count; number++) {
    const layers = ["marks", "overlay"].map((className) => make("div", { className }));
    const paper = make("div", { className: "paper" }, make("img", { alt: "" }), ...layers);
    const sheet = holder.appendChild(make("figure", {}, paper, make("figcaption")));
    sheet.dataset.number = number;
    resize(sheet, size);
    observer.observe(sheet);
  }
}

function resize(sheet, [width, height]) {
  if (sheet.dataset.size === `${width} ${height}`) return;
  sheet.dataset.size = `${width} ${height}`;
  sheet.style.setProperty("--width", width);
  sheet.style.setProperty("--height", height);
  if (numberOf(sheet) === 1) applyZoom();
}

/** A page takes the place of the earlier one of its number, so that the frame stays scrolled where it was. */
export function layPage({ number, url, size }) {
  addSheets(number, size);
  const sheet = holder.children[number - 1];
  sheet.dataset.url = url;
  sheet.classList.remove("stale");
  resize(sheet, size);
  draw(sheet);
}

/** Makes room for all `count` pages of a long deck. Those not yet drawn are blank, or old and faded. */
export function reservePages(count, size) {
  addSheets(count, size);
  keepPages(count);
  for (const sheet of holder.querySelectorAll(".stale")) resize(sheet, size);
}

/** Lays an element of a page's layer at `rect`, in mm. */
export function layAt(element, rect) {
  ["left", "top", "width", "height"].forEach((side, at) => (element.style[side] = `calc(${rect[at]} * var(--mm))`));
}

export const isCurrent = (number) => holder.children[number - 1]?.classList.contains("stale") === false;

/** A layer over page `number`, as large as it, in which `--mm` is a millimetre. */
export const overlayOf = (number) => holder.children[number - 1]?.querySelector(".overlay");

/** Marks the pages as belonging to an earlier state. Says whether there are any. */
export function agePages() {
  for (const sheet of holder.children) sheet.classList.add("stale");
  return holder.children.length > 0;
}

export function keepPages(count) {
  for (const sheet of [...holder.children].slice(count)) {
    observer.unobserve(sheet);
    inSight.delete(sheet);
    sheet.remove();
  }
  [...holder.children].forEach((sheet, index) => {
    const name = say("page_of", { number: index + 1, count });
    const caption = sheet.querySelector("figcaption");
    if (caption.textContent !== name) sheet.querySelector("img").alt = caption.textContent = name;
  });
}

export function scrollToStart() {
  viewer.scrollTo(0, 0);
}

/** Marks each finding's places with its number. Returns each finding's marks. */
export function markFindings(findings) {
  for (const layer of holder.querySelectorAll(".marks")) layer.replaceChildren();
  return findings.map((finding, index) =>
    finding.places.flatMap(({ page, rect }) => {
      const layer = page && rect && holder.children[page - 1]?.querySelector(".marks");
      if (!layer) return [];
      const mark = make("div", { className: `mark ${finding.severity}`, title: finding.message });
      mark.append(make("b", {}, digits(index + 1)));
      layAt(mark, rect.map((length, at) => length + (at < 2 ? -1 : 2) * MARK_GAP_MM));
      return [layer.appendChild(mark)];
    }),
  );
}

export function pointOut(mark) {
  holder.querySelector(".pointed")?.classList.remove("pointed");
  mark.classList.add("pointed");
  mark.scrollIntoView({ block: "center", inline: "center" });
}

function applyZoom() {
  const size = holder.firstElementChild?.dataset.size?.split(" ");
  if (!size || !viewer.offsetWidth) return;
  const fitted = Math.min((viewer.offsetWidth - SURROUND.across) / size[0], (viewer.offsetHeight - SURROUND.down) / size[1]);
  scale = zoom ?? Math.max(ZOOM.least, fitted / PIXELS_A_MM);
  holder.style.setProperty("--mm", `${scale * PIXELS_A_MM}px`);
  write("zoom", say("percent", { value: Math.round(scale * 100) }));
  byId("zoom-fit").ariaPressed = zoom === null;
}

/** Zooms, and keeps the spot under the pointer, or else at the middle of the viewer, where it is. */
function setZoom(wanted, pointer) {
  const frame = viewer.getBoundingClientRect();
  const [x, y] = pointer ?? [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const [sheet] = nearestTo([x, y], inSight);
  const before = sheet?.getBoundingClientRect();
  zoom = wanted && Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
  remember("zoom", zoom);
  applyZoom();
  if (!sheet) return;
  if (zoom === null) return viewer.scrollBy(0, sheet.getBoundingClientRect().y - frame.y - SURROUND.across / 2);
  const after = sheet.getBoundingClientRect();
  const growth = after.width / before.width;
  viewer.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
}

const zoomIn = () => setZoom(scale * ZOOM.step);
const zoomOut = () => setZoom(scale / ZOOM.step);
const zoomToFit = () => setZoom(null);

byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-fit").onclick = zoomToFit;
viewer.onkeydown = (event) => {
  const keys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoomToFit, "۰": zoomToFit };
  if (!event.ctrlKey && !event.metaKey) keys[event.key]?.();
};
viewer.ondblclick = (event) => setZoom(zoom === null ? scale * ZOOM.step ** 4 : null, [event.x, event.y]);
viewer.addEventListener(
  "wheel",
  (event) => {
    // A pinch on a touchpad comes as a wheel with Ctrl, too.
    if (!event.ctrlKey) return;
    event.preventDefault();
    setZoom(scale * Math.exp(-event.deltaY * ZOOM.wheel), [event.x, event.y]);
  },
  { passive: false },
);
new ResizeObserver(applyZoom).observe(viewer);
