// The view of a proof, step by step: a board for Shields, and the table for the card games. `step` is in the state.

import { byId, listItems, make, narrow, phone, show, swapPicture, write, writeCommand } from "./dom.js";
import { tableOf } from "./proof_table.js";
import { state, subscribe, update } from "./state.js";
import { showVerdict } from "./verdict.js";
import { digits, say } from "./words.js";

const STEP_MS = 1200;
const slider = byId("round");
/** Those of the present state alone, as far as they have come. */
let steps = [];
let suits = {};
let player = null;

const wanted = () => Math.min(Math.max(0, Math.trunc(state.step) || 0), Number(slider.max));

export function proofHandlers() {
  pause();
  steps = [];
  return {
    verdict(event) {
      showVerdict(event);
      if (event.verdict === "playable") return;
      for (const id of ["proof-board-frame", "seats", "stepper", "step", "record"]) show(id, false);
      show("no-proof");
    },
    record({ name, url, summary, command }) {
      Object.assign(byId("record-link"), { href: url, download: name });
      write("record-summary", summary);
      writeCommand("replay-command", command);
      show("record");
    },
    suits: (event) => (suits = event.suits),
    step(step) {
      steps[step.index] = step;
      slider.max = step.count - 1;
      if (step.index === wanted()) showStep(step.index);
    },
    failure: () => (steps = []),
  };
}

function showStep(index) {
  slider.value = index;
  const step = steps[index];
  if (!step) return;
  write("step-title", step.title);
  slider.ariaValueText = step.title;
  // Unlike a disabled button, these keep the keyboard's focus.
  byId("previous").ariaDisabled = index === 0;
  byId("next").ariaDisabled = byId("last").ariaDisabled = index === step.count - 1;
  if (step.picture) swapPicture(byId("proof-board"), step.picture);
  byId("dice").replaceChildren(...Object.entries(step.dice ?? {}).map(die));
  byId("story").replaceChildren(...listItems(step.lines));
  byId("seats").replaceChildren(...(step.seats ? tableOf(step, suits) : []));
  const raised = step.shields?.length ?? 0;
  byId("shields").ariaLabel = byId("shields").title = say("proofs.shields_up", { count: raised });
  [...byId("shields").children].forEach((icon, at) => icon.classList.toggle("raised", at < raised));
  byId("proof-board-frame").classList.toggle("sheet", !step.shields);
  show("proof-board-frame", Boolean(step.picture));
  show("shields", Boolean(step.shields));
  show("seats", !step.picture);
  show("stepper", step.count > 1);
  show("no-proof", false);
  show("step");
  showActor();
}

/** With several players the table scrolls. On a phone the page does, which only a step that the user takes may cause. */
function showActor() {
  if (!phone.matches || state.step) document.querySelector(".seat.acts")?.scrollIntoView({ block: "nearest" });
}

function die([job, face]) {
  const picture = make("img", { src: `/art/die-${face}.svg`, alt: digits(face) });
  return make("figure", {}, picture, make("figcaption", {}, say(`proofs.job_${job}`)));
}

function goTo(index) {
  update({ step: Math.min(Math.max(0, index), Number(slider.max)) || "" }, { replace: true });
  showStep(wanted());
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
byId("last").onclick = () => turn(Infinity);
// Browsers limit how often the address may change, so a drag writes it once, at its end.
slider.oninput = () => {
  pause();
  showStep(slider.valueAsNumber);
};
slider.onchange = () => turn(0);
byId("play").onclick = () => {
  if (player) return pause();
  const advance = () => {
    goTo(atEnd() ? 0 : slider.valueAsNumber + 1);
    if (atEnd()) pause();
  };
  setPlayer(setInterval(advance, STEP_MS));
  advance();
};
subscribe((changed) => {
  if (changed.has("view")) pause();
  if (changed.size === 1 && changed.has("step")) showStep(wanted());
});

// With no column beside the stage, the dice and the story stand on it.
const aside = byId("step").parentElement;
narrow.onchange = () => (narrow.matches ? byId("proof-stage") : aside).prepend(byId("step"));
narrow.onchange();
