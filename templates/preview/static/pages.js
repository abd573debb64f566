// The view of a part: its pages and its findings.

import { byId, listItems, make, show, write } from "./dom.js";
import { state, update } from "./state.js";
import { showSummary, showVerdict } from "./verdict.js";
import { alsoRun } from "./view.js";
import { agePages, keepPages, layPage, markFindings, onSight, pagesInSight, painted, pointOut, reservePages } from "./viewer.js";
import { digits, say, start } from "./words.js";

const PAGES_AT_ONCE = 6;
let shownTarget = null;
/** While a long deck is shown: the pages that have been drawn for the present state, or asked for. */
let drawing = null;

/** The pages that the user is looking at are wanted first. */
export const pagesWanted = () => ({ pages: pagesInSight().slice(0, PAGES_AT_ONCE) });

export function pagesHandlers() {
  const own = { had: new Set(), isBusy: false };
  const isLongDeck = drawing !== null && state.view === "pages";
  return {
    // Its check would take a core from the browser, so it waits until the pages in sight are painted.
    async before(given) {
      if (!isLongDeck || !given.pages?.length) return;
      // The check meets any failure again, and shows it.
      await alsoRun("redraw", "page", { given, failure: null });
      await painted();
    },
    begin() {
      if (shownTarget !== state.target) keepPages(0);
      [shownTarget, drawing] = [state.target, null];
      agePages();
    },
    page(event) {
      own.had.add(event.number);
      layPage(event);
    },
    undrawn({ count, size }) {
      reservePages(count, size);
      drawing = own;
      drawInSight();
    },
    verdict: showVerdict,
    checked: showChecks,
    failure() {
      drawing = null;
      markFindings([]);
      show("failure-kept", agePages());
    },
  };
}

/** One request at a time, so that a quick scroll draws only where it comes to rest. */
async function drawInSight() {
  const own = drawing;
  const pages = own && !own.isBusy ? pagesInSight().filter((number) => !own.had.has(number)).slice(0, PAGES_AT_ONCE) : [];
  if (!pages.length) return;
  for (const number of pages) own.had.add(number);
  own.isBusy = true;
  await alsoRun("draw", "page", { given: { pages } });
  own.isBusy = false;
  drawInSight();
}

onSight(drawInSight);

function showChecks({ ok, count, whole, findings, notes, advice }) {
  keepPages(count);
  show("pages-note", !whole || !count);
  write("pages-note", say(count ? "first_pages" : ok && state.changed_since ? "unchanged" : "no_pages", { count }));
  const marks = markFindings(findings);
  byId("findings").replaceChildren(...findings.map((finding, index) => listed(finding, index + 1, marks[index])));
  byId("notes").replaceChildren(...listItems(notes));
  show("no-findings", !findings.length);
  show("checked");
  if (!ok) showSummary(say("summary_errors", { count: findings.filter(({ severity }) => severity === "error").length }), "unplayable");

  byId("advice").replaceChildren(...listItems(advice));
  show("despite", !ok);
  show("downloads", count > 0 || Boolean(state.changed_since));
}

function listed(finding, number, marks) {
  const item = make(
    "li",
    { className: `finding ${finding.severity}` },
    make("b", { className: "badge" }, digits(number)),
    make("h3", {}, say(finding.severity), " ", make("code", { dir: "ltr" }, finding.code)),
    make("p", {}, finding.message),
    ...finding.changes.map((place) => make("p", { className: "changes" }, say(finding.code === "overlap" ? "text_from" : "change_here", { place }))),
    make("p", { className: "aside" }, finding.where),
  );
  // Each press goes on to the finding's next place.
  let presses = 0;
  const onclick = () => pointOut(marks[presses++ % marks.length]);
  if (marks.length) item.append(make("button", { type: "button", className: "link", onclick }, say("show_mark")));
  const selected = selectionFor(finding);
  const mend = () => update({ view: "edit", selected });
  if (selected) item.append(make("button", { type: "button", className: "link", onclick: mend }, say("change_it")));
  return item;
}

/** The box or the text that a finding comes from, as the Edit view selects it. */
function selectionFor({ sources }) {
  const key = start.targets[state.target]?.traits.includes("editable") && sources.find((source) => source.key)?.key;
  if (!key) return null;
  return key.startsWith("layout.") ? `box:${key.split(".").slice(1, 3).join(":")}` : `text:${key}`;
}
