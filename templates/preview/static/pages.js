// The view of a part: its pages, its findings and its commands. A failure brings back the last good ones.

import { showKit } from "./choices.js";
import { keepPages, layPage, markFindings, pointOut } from "./desk.js";
import { recall, remember } from "./memory.js";
import { state } from "./state.js";
import { showVerdict } from "./verdict.js";
import { byId, digits, make, say, show, write, writeCommand } from "./words.js";

/** By target, the events of the last task that ended well. */
const lastGood = recall("last-good", {});
const SHOW = { kit: showKit, page: layPage, verdict: showVerdict, checked: showChecks };

export function pagesHandlers() {
  const { target } = state;
  const events = [];
  const heard = (event) => {
    events.push({ ...event, editing: null });
    SHOW[event.event](event);
  };
  return {
    kit: heard,
    page: heard,
    verdict: heard,
    checked: heard,
    done() {
      lastGood[target] = events;
      remember("last-good", lastGood);
    },
    failure() {
      const kept = lastGood[target] ?? [];
      for (const event of kept) SHOW[event.event](event);
      if (!kept.length) {
        keepPages(0);
        for (const id of ["playability", "checked", "pages-note"]) show(id, false);
      }
      show("downloads", false);
      show("failure-kept", kept.length > 0);
    },
  };
}

function showChecks({ ok, count, whole, flip, findings, notes, commands }) {
  keepPages(count);
  show("pages-note", !whole || !count);
  write("pages-note", say(count ? "first_pages" : "no_pages", { count }));
  const marks = markFindings(findings);
  byId("findings").replaceChildren(...findings.map((finding, index) => listed(finding, index + 1, marks[index])));
  show("no-findings", !findings.length);
  write("pdf-label", say(ok ? "download_pdf" : "download_anyway"));
  writeCommand("pdf-command", commands.pdf);
  writeCommand("zip-command", commands.zip);
  const advice = [say("actual_size"), ...(flip ? [say(`two_sided_${flip}`)] : []), ...notes];
  byId("advice").replaceChildren(...advice.map((line) => make("li", {}, line)));
  show("checked");
  show("downloads", count > 0);
}

function listed(finding, number, marks) {
  const item = make(
    "li",
    { className: `finding ${finding.severity}` },
    make("b", { className: "badge" }, digits(number)),
    make("h3", {}, say(finding.severity), " ", make("code", { dir: "ltr" }, finding.code)),
    make("p", {}, finding.message),
    make("p", { className: "aside" }, finding.where),
  );
  // Each press goes on to the finding's next place.
  let presses = 0;
  const onclick = () => pointOut(marks[presses++ % marks.length]);
  if (marks.length) item.append(make("button", { type: "button", className: "link", onclick }, say("show_mark")));
  return item;
}
