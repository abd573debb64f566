// The pages as they lie on the desk: zoom, scrolling, and the marks of findings.

import { recall, remember } from "./memory.js";
import { byId, digits, make, say, swapPicture, write } from "./words.js";

const PIXELS_A_MM = 96 / 25.4;
const ZOOM = { least: 0.15, most: 8, step: 1.25, wheel: 0.004 };
/** In pixels: the desk's edge beside a page, and above and below it with the caption. */
const SURROUND = { across: 40, down: 72 };
const MARK_GAP_MM = 0.6;

const desk = byId("desk");
const pile = byId("pages");
/** Null fits the page to the desk. */
let zoom = recall("zoom", null);
let scale = 1;

// Only the pages in sight, or nearly, are fetched and drawn.
const inSight = new Set();
const lookout = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      inSight[isIntersecting ? "add" : "delete"](target);
      draw(target);
    }
  },
  { root: desk, rootMargin: "25%" },
);

function draw(sheet) {
  if (inSight.has(sheet)) swapPicture(sheet.querySelector("img"), sheet.dataset.url);
}

/** A page takes the place of the earlier one of its number, so that the desk stays scrolled where it was. */
export function layPage({ number, url, size: [width, height] }) {
  while (pile.children.length < number) {
    const layers = ["marks", "overlay"].map((className) => make("div", { className }));
    const paper = make("div", { className: "paper" }, make("img", { alt: "" }), ...layers);
    pile.append(make("figure", {}, paper, make("figcaption")));
  }
  const sheet = pile.children[number - 1];
  const resized = sheet.dataset.size !== `${width} ${height}`;
  Object.assign(sheet.dataset, { url, size: `${width} ${height}` });
  sheet.classList.remove("stale");
  sheet.style.setProperty("--width", width);
  sheet.style.setProperty("--height", height);
  if (resized && number === 1) applyZoom();
  lookout.observe(sheet);
  draw(sheet);
}

/** A layer over page `number`, as large as it, in which `--mm` is a millimetre. */
export const overlayOf = (number) => pile.children[number - 1]?.querySelector(".overlay");

/** Marks the pages as belonging to an earlier state. Says whether there are any. */
export function agePages() {
  for (const sheet of pile.children) sheet.classList.add("stale");
  return pile.children.length > 0;
}

export function keepPages(count) {
  for (const sheet of [...pile.children].slice(count)) {
    lookout.unobserve(sheet);
    inSight.delete(sheet);
    sheet.remove();
  }
  [...pile.children].forEach((sheet, index) => {
    const name = say("page_of", { number: index + 1, count });
    sheet.querySelector("img").alt = sheet.querySelector("figcaption").textContent = name;
  });
}

export function scrollToStart() {
  desk.scrollTo(0, 0);
}

/** Marks each finding's places with its number. Returns each finding's marks. */
export function markFindings(findings) {
  for (const layer of pile.querySelectorAll(".marks")) layer.replaceChildren();
  return findings.map((finding, index) =>
    finding.places.flatMap(({ page, rect }) => {
      const layer = page && rect && pile.children[page - 1]?.querySelector(".marks");
      if (!layer) return [];
      const mark = make("div", { className: `mark ${finding.severity}`, title: finding.message });
      mark.append(make("b", {}, digits(index + 1)));
      ["left", "top", "width", "height"].forEach((side, at) => {
        mark.style[side] = `calc(${rect[at] + (at < 2 ? -1 : 2) * MARK_GAP_MM} * var(--mm))`;
      });
      return [layer.appendChild(mark)];
    }),
  );
}

export function pointOut(mark) {
  pile.querySelector(".pointed")?.classList.remove("pointed");
  mark.classList.add("pointed");
  mark.scrollIntoView({ block: "center", inline: "center" });
}

function applyZoom() {
  const size = pile.firstElementChild?.dataset.size?.split(" ");
  if (!size || !desk.offsetWidth) return;
  const fitted = Math.min((desk.offsetWidth - SURROUND.across) / size[0], (desk.offsetHeight - SURROUND.down) / size[1]);
  scale = zoom ?? Math.max(ZOOM.least, fitted / PIXELS_A_MM);
  pile.style.setProperty("--mm", `${scale * PIXELS_A_MM}px`);
  write("zoom", say("percent", { value: Math.round(scale * 100) }));
  byId("zoom-fit").ariaPressed = zoom === null;
}

/** Zooms, and keeps the spot under the pointer, or else at the middle of the desk, where it is. */
function setZoom(wanted, pointer) {
  const frame = desk.getBoundingClientRect();
  const [x, y] = pointer ?? [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const distance = (box) => Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
  const boxes = [...pile.children].map((sheet) => [sheet, sheet.getBoundingClientRect()]);
  const [sheet, before] = boxes.sort((a, b) => distance(a[1]) - distance(b[1]))[0] ?? [];
  zoom = wanted && Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
  remember("zoom", zoom);
  applyZoom();
  if (!sheet) return;
  if (zoom === null) return desk.scrollBy(0, sheet.getBoundingClientRect().y - frame.y - SURROUND.across / 2);
  const after = sheet.getBoundingClientRect();
  const growth = after.width / before.width;
  desk.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
}

const zoomIn = () => setZoom(scale * ZOOM.step);
const zoomOut = () => setZoom(scale / ZOOM.step);
const zoomToFit = () => setZoom(null);

byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-fit").onclick = zoomToFit;
desk.onkeydown = (event) => {
  const keys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoomToFit, "۰": zoomToFit };
  if (!event.ctrlKey && !event.metaKey) keys[event.key]?.();
};
desk.ondblclick = (event) => setZoom(zoom === null ? scale * ZOOM.step ** 4 : null, [event.x, event.y]);
desk.addEventListener(
  "wheel",
  (event) => {
    // A pinch on a touchpad comes as a wheel with Ctrl, too.
    if (!event.ctrlKey) return;
    event.preventDefault();
    setZoom(scale * Math.exp(-event.deltaY * ZOOM.wheel), [event.x, event.y]);
  },
  { passive: false },
);
new ResizeObserver(applyZoom).observe(desk);
