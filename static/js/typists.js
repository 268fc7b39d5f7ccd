// Who is typing. It passes over the socket and is stored nowhere.

import { signal } from "./live.js";

const shown = document.getElementById("typists");
const REPEAT = 3_000;
const FORGET = 6_000;

const typists = new Map(); // each name, and the timer that forgets it
let told = 0;

export function setTyping(yes) {
  if (yes ? Date.now() - told < REPEAT : !told) return;
  told = yes ? Date.now() : 0;
  signal(yes ? "typing" : "stopped");
}

function hear(name, typing) {
  clearTimeout(typists.get(name));
  if (typing) typists.set(name, setTimeout(hear, FORGET, name, false));
  else typists.delete(name);
  const words = [...typists.keys()].join(", ");
  shown.textContent = words && shown.dataset[typists.size > 1 ? "many" : "one"].replace("%s", () => words);
}

document.addEventListener("typist", ({ detail }) => hear(detail.typist, detail.typing));
