// How much is printed: how many of each part, how many different sheets, and only what changed since a download.

import { byId, make, show } from "./dom.js";
import { change } from "./draft.js";
import { control, numberField, refill } from "./edit_fields.js";
import { toast } from "./jobs.js";
import { state, subscribe, update } from "./state.js";
import { on } from "./view.js";
import { isolated, say, ui } from "./words.js";

const WHOLE_KIT = "all";
const times = new Intl.DateTimeFormat(ui, { dateStyle: "medium", timeStyle: "short" });
/** What the present kit has told. */
let kit = null;

/** In the state they are written as the command takes them: `sheet=12 rules=2`. */
const asked = () => Object.fromEntries((state.quantities?.split(" ") ?? []).map((pair) => pair.split("=")));

function quantityField(part) {
  const input = control("input", `quantity ${part}`, { type: "text", inputMode: "numeric", dir: "ltr", maxLength: 6, defaultValue: asked()[part] ?? "" });
  input.onchange = () => {
    const pairs = Object.entries({ ...asked(), [part]: input.value.replace(/[\s=]/g, "") });
    update({ quantities: pairs.filter(([, count]) => count).map((pair) => pair.join("=")).join(" ") });
  };
  if (input.value) input.dataset.option = "copies";
  return make("label", { className: "field number" }, make("span", {}, part === WHOLE_KIT ? say("whole_kits") : kit.names[part]), input);
}

/** Those that held the part that is shown, in its language. The latest comes first. */
function showDownloads(downloads) {
  const fits = ({ id, printed }) => id === state.changed_since || printed.some(([part, lang]) => part === kit.part && lang === kit.lang);
  const option = ({ id, time, name }) => make("option", { value: id, selected: id === state.changed_since }, `${times.format(1000 * time)} · ${isolated(name)}`);
  const options = downloads.filter(fits).map(option).reverse();
  byId("changed-since").replaceChildren(make("option", { value: "" }, say("everything")), ...options);
  show("reprint", options.length > 0);
}

function showSeeds({ piece, count }) {
  const set = (value) => change([{ key: ["piece", piece, "seeds"], value }]);
  return numberField(`piece.${piece}.seeds`, say("editing.seeds"), count, set, { isWhole: true });
}

on("kit", (event) => {
  kit = event;
  refill(byId("quantities"), ...[WHOLE_KIT, ...kit.parts].map(quantityField));
  refill(byId("seeds"), ...(kit.seeds ? [showSeeds(kit.seeds)] : []));
  byId("group-quantities").classList.toggle("changed", Boolean(state.quantities));
  showDownloads(kit.downloads);
});
subscribe((changed) => {
  // Against a download in another language, every card would be new.
  if (changed.has("lang") && !changed.has("changed_since") && state.changed_since) {
    update({ changed_since: "" });
    if (state.view !== "translate") toast(say("reprint_dropped"));
  }
  if (!changed.has("target")) return;
  byId("seeds").replaceChildren();
  show("reprint", false);
});
byId("changed-since").onchange = ({ target }) => update({ changed_since: target.value });

export const noteDownloads = ({ downloads }) => showDownloads(downloads);
