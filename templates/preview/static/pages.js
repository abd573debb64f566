// The view of a part: its pages, its findings and its commands.

import { agePages, keepPages, layPage, markFindings, pointOut } from "./desk.js";
import { state } from "./state.js";
import { showSummary, showVerdict } from "./verdict.js";
import { all, byId, digits, make, say, show, write, writeCommand } from "./words.js";

let targetOnDesk = null;

export function pagesHandlers() {
  return {
    begin() {
      if (targetOnDesk !== state.target) keepPages(0);
      targetOnDesk = state.target;
      agePages();
    },
    page: layPage,
    verdict: showVerdict,
    checked: showChecks,
    failure() {
      markFindings([]);
      show("failure-kept", agePages());
    },
  };
}

const items = (lines) => lines.map((line) => make("li", {}, line));

function showChecks({ ok, count, whole, findings, notes, advice, commands }) {
  keepPages(count);
  show("pages-note", !whole || !count);
  write("pages-note", say(count ? "first_pages" : "no_pages", { count }));
  const marks = markFindings(findings);
  byId("findings").replaceChildren(...findings.map((finding, index) => listed(finding, index + 1, marks[index])));
  byId("notes").replaceChildren(...items(notes));
  show("no-findings", !findings.length);
  show("checked");
  if (!ok) showSummary(say("summary_errors", { count: findings.filter(({ severity }) => severity === "error").length }), "unplayable");

  byId("advice").replaceChildren(...items(advice));
  show("despite", !ok);
  for (const row of all("[data-command]")) {
    const command = commands[row.dataset.command];
    row.hidden = !command;
    writeCommand(`${row.dataset.command}-command`, command ?? "");
  }
  show("no-commands", !Object.values(commands).some(Boolean));
  for (const id of ["downloads", "commands"]) show(id, count > 0);
}

function listed(finding, number, marks) {
  const item = make(
    "li",
    { className: `finding ${finding.severity}` },
    make("b", { className: "badge" }, digits(number)),
    make("h3", {}, say(finding.severity), " ", make("code", { dir: "ltr" }, finding.code)),
    make("p", {}, finding.message),
    ...finding.changes.map((place) => make("p", { className: "changes" }, say("change_here", { place }))),
    make("p", { className: "aside" }, finding.where),
  );
  // Each press goes on to the finding's next place.
  let presses = 0;
  const onclick = () => pointOut(marks[presses++ % marks.length]);
  if (marks.length) item.append(make("button", { type: "button", className: "link", onclick }, say("show_mark")));
  return item;
}
