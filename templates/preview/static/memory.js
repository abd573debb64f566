// What a tab keeps through a reload or a change of language.

import { start } from "./words.js";

// Another preview may come to use this address, for another file.
const storageKey = (name) => `${name}:${start.project}`;

export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(name))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // With storage full or switched off, the page only forgets.
  }
}
