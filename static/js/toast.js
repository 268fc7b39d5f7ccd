// On a phone the log is behind a tab, so its newest line shows for a moment, with its Undo. A tap puts it away.

import { drawn } from "./morph.js";

const toast = document.getElementById("toast");
const SHOWN = 6_000;

let timer;

document.addEventListener("lines", ({ detail: lines }) => {
  if (getComputedStyle(document.getElementById("talk")).visibility === "visible") return;
  const line = lines.at(-1);
  if (!line.hasAttribute("data-mine")) document.body.toggleAttribute("data-unread", true);
  // Someone else's line must not take an Undo from under the thumb.
  else toast.replaceChildren();
  if (toast.querySelector("[data-mine] .undo") || line.querySelector("[data-no-toast]")) return;
  const copy = document.createElement("div");
  copy.className = line.className;
  copy.innerHTML = line.innerHTML;
  copy.toggleAttribute("data-mine", line.hasAttribute("data-mine"));
  if (!line.hasAttribute("data-mine")) copy.querySelector(".undo")?.remove();
  toast.replaceChildren(copy);
  drawn(toast);
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN);
});

toast.addEventListener("click", ({ target }) => target.closest("button") || toast.replaceChildren());
document.addEventListener("tab", () => toast.replaceChildren());
