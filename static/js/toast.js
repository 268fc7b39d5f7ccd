// On a phone the log is behind a tab, so its newest line shows for a moment, with its Undo. A tap puts it away.

import { drawn } from "./morph.js";

const toast = document.getElementById("toast");
const SHOWN = 6_000;

let timer, next;

function show(line) {
  clearTimeout(timer);
  next = null;
  if (!line) return toast.replaceChildren();
  const copy = document.createElement("div");
  copy.className = line.className;
  copy.innerHTML = line.innerHTML;
  copy.toggleAttribute("data-mine", line.hasAttribute("data-mine"));
  if (!line.hasAttribute("data-mine")) copy.querySelector(".undo")?.remove();
  toast.replaceChildren(copy);
  drawn(toast);
  timer = setTimeout(() => show(next), SHOWN);
}

document.addEventListener("lines", ({ detail: lines }) => {
  if (getComputedStyle(document.getElementById("talk")).visibility === "visible") return;
  const line = lines.findLast((each) => each.querySelector("[data-headline]")) ?? lines.at(-1);
  if (line.hasAttribute("data-mine")) show(null);
  else document.body.toggleAttribute("data-unread", true);
  if (line.querySelector("[data-no-toast]")) return;
  // Someone else's line waits, rather than take an Undo from under the thumb.
  if (toast.querySelector("[data-mine] .undo:not([hidden])")) next = line;
  else show(line);
});

toast.addEventListener("click", ({ target }) => target.closest("button") || show(next));
document.addEventListener("tab", () => show(null));
