// The view of a proof, round by round: a board for Shields, and the expeditions for the card games.

import { showVerdict } from "./verdict.js";
import { byId, digits, make, say, show, swapPicture, write, writeCommand } from "./words.js";

const ROUND_MS = 900;
const slider = byId("round");
let steps = [];
let player = null;

export function proofHandlers() {
  const arriving = [];
  const showNone = () => {
    steps = [];
    for (const id of ["proof-easel", "seats", "transport", "step", "record"]) show(id, false);
    show("no-proof");
  };
  pause();
  return {
    verdict(event) {
      showVerdict(event);
      if (event.verdict !== "playable") showNone();
    },
    record({ name, url, summary, command }) {
      Object.assign(byId("record-link"), { href: url, download: name });
      write("record-summary", summary);
      writeCommand("replay-command", command);
      show("record");
    },
    step(step) {
      steps = arriving;
      steps[step.index] = step;
      slider.max = step.count - 1;
      if (step.index === slider.valueAsNumber) showStep();
    },
  };
}

export function rewindProof() {
  slider.value = 0;
}

function showStep() {
  const index = slider.valueAsNumber;
  const step = steps[index];
  if (!step) return;
  write("step-title", step.title);
  slider.ariaValueText = step.title;
  slider.style.setProperty("--share", index / slider.max);
  // Unlike a disabled button, these keep the keyboard's focus.
  byId("previous").ariaDisabled = index === 0;
  byId("next").ariaDisabled = index === step.count - 1;
  if (step.url) swapPicture(byId("proof-board"), step.url);
  byId("dice").replaceChildren(...Object.entries(step.dice ?? {}).map(die));
  byId("story").replaceChildren(...(step.lines ?? []).map((line) => make("li", {}, line)));
  byId("seats").replaceChildren(...(step.seats ?? []).map(seat));
  const raised = step.shields?.length ?? 0;
  byId("shields").ariaLabel = byId("shields").title = say("proofs.shields_up", { count: raised });
  [...byId("shields").children].forEach((icon, at) => icon.classList.toggle("raised", at < raised));
  for (const id of ["proof-easel", "shields"]) show(id, Boolean(step.url));
  show("seats", !step.url);
  show("transport", step.count > 1);
  show("no-proof", false);
  show("step");
}

function die([job, face]) {
  const picture = make("img", { src: `/art/die-${face}.svg`, alt: digits(face) });
  return make("figure", {}, picture, make("figcaption", {}, say(`proofs.job_${job}`)));
}

function seat({ name, score, expeditions }) {
  const columns = expeditions.map(({ name: place, colour, pale, values }) => {
    const cards = values.map((value) => make("li", { className: value ? "" : "wager" }, value ? digits(value) : say("proofs.wager")));
    const column = make("div", { className: pale ? "pale" : "" }, make("h3", {}, place), make("ol", {}, ...cards));
    column.style.setProperty("--suit", colour);
    return column;
  });
  const heading = make("h2", {}, name, make("span", {}, say("proofs.points", { score })));
  return make("section", { className: "seat" }, heading, make("div", {}, ...columns));
}

function goTo(index) {
  slider.value = index;
  showStep();
}

function setPlayer(timer) {
  clearInterval(player);
  player = timer;
  byId("play").ariaPressed = timer !== null;
  byId("play").querySelector("use").setAttribute("href", `/static/icons.svg#${timer ? "pause" : "play"}`);
}

const pause = () => setPlayer(null);
const atEnd = () => slider.value === slider.max;

function turn(by) {
  pause();
  goTo(slider.valueAsNumber + by);
}

byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
slider.oninput = () => turn(0);
byId("play").onclick = () => {
  if (player) return pause();
  const advance = () => {
    goTo(atEnd() ? 0 : slider.valueAsNumber + 1);
    if (atEnd()) pause();
  };
  setPlayer(setInterval(advance, ROUND_MS));
  advance();
};
