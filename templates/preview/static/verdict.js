// Whether the game can be played, which every view shows.

import { byId, say, show, write } from "./words.js";

export function showVerdict({ verdict, reason }) {
  byId("verdict").dataset.verdict = verdict;
  write("verdict-name", say(`verdict_${verdict}`));
  write("verdict-reason", reason);
  show("see-proof", verdict === "playable");
  show("playability");
}
