// On a phone the log is behind a tab, so its newest line shows for a moment, with its Undo. A tap puts it away.

import { drawn } from "./morph.js";

const toast = document.getElementById("toast");
const SHOWN = 6_000;
const MOST = 3;

let timer, next;

function copyOf(line) {
  const copy = document.createElement("div");
  copy.className = line.className;
  copy.innerHTML = line.innerHTML;
  copy.toggleAttribute("data-mine", line.hasAttribute("data-mine"));
  if (!line.hasAttribute("data-mine")) copy.querySelector(".undo")?.remove();
  return copy;
}

function show(lines) {
  clearTimeout(timer);
  next = null;
  if (!lines) return toast.replaceChildren();
  toast.replaceChildren(...lines.map(copyOf));
  drawn(toast);
  timer = setTimeout(() => show(next), SHOWN);
}

document.addEventListener("lines", ({ detail: lines }) => {
  if (getComputedStyle(document.getElementById("talk")).visibility === "visible") return;
  const last = lines.at(-1);
  if (last.hasAttribute("data-mine")) show(null);
  else document.body.toggleAttribute("data-unread", true);
  // What a secret did, or who fell, must not be lost behind the line that sums the round up.
  const news = lines.filter((line) => (line === last || line.querySelector("[data-headline]")) && !line.querySelector("[data-no-toast]")).slice(-MOST);
  if (!news.length) return;
  // Someone else's line waits, rather than take an Undo from under the thumb.
  if (toast.querySelector("[data-mine] .undo:not([hidden])")) next = news;
  else show(news);
});

toast.addEventListener("click", ({ target }) => target.closest("button") || show(next));
document.addEventListener("tab", () => show(null));
