// How far this member has read: the divider, the counts, and the marks that the server keeps for their other devices.

import { following, lists, scroller, scrollTo, seqOf, view } from "./log.js";
import { csrfToken } from "./perform.js";

const bar = document.getElementById("views");
const PAUSE = 1_000;

const marks = JSON.parse(bar.dataset.read);
let stored = JSON.stringify(marks);
let timer;

const watching = () => !document.hidden && getComputedStyle(scroller).visibility === "visible";
const unread = (name) => [...lists[name].querySelectorAll(".line:not([data-mine])")].filter((line) => seqOf(line) > marks[name]);
/** Bookkeeping is not worth a count. */
export const notable = (line) => line.querySelector(".speech, .news, .milestone");
const countIn = (name) => unread(name).filter(notable).length;
export const unreadCount = () => countIn("story") + countIn("table_talk");

/** On coming to the log: shows where the new lines begin. To someone who has never read it, none is new. */
function arrive() {
  const [first] = unread(view);
  if (watching() && first && marks.story) {
    const divider = document.getElementById("unread-from").content.firstElementChild.cloneNode(true);
    lists[view].querySelector(".unread-from")?.remove();
    first.before(divider);
    if (following) scrollTo(divider.offsetTop - bar.offsetHeight * 2);
  }
  read();
}

function read() {
  if (watching()) {
    const { bottom } = scroller.getBoundingClientRect();
    const seen = [...lists[view].querySelectorAll(".line")].findLast((line) => line.getBoundingClientRect().top < bottom);
    marks[view] = Math.max(marks[view], seqOf(seen));
    timer ??= setTimeout(store, PAUSE);
  } else if (unreadCount()) document.body.toggleAttribute("data-unread", true);
  for (const name of Object.keys(lists)) {
    const count = countIn(name);
    Object.assign(bar.querySelector(`[data-view="${name}"] .count`), { textContent: count, hidden: !count });
  }
  document.dispatchEvent(new Event("read"));
}

async function store() {
  timer = clearTimeout(timer);
  const body = JSON.stringify(marks);
  if (body === stored || !navigator.onLine) return;
  const headers = { "X-CSRFToken": csrfToken() };
  const reply = await fetch(bar.dataset.readAt, { method: "POST", body, headers, keepalive: document.hidden }).catch(() => null);
  if (reply?.ok) stored = body;
}

document.addEventListener("updated", ({ detail: update }) => {
  for (const name of Object.keys(marks)) marks[name] = Math.max(marks[name], update.read[name]);
  read();
});
document.addEventListener("spoke", () => lists[view].querySelector(".unread-from")?.remove());
document.addEventListener("visibilitychange", () => (document.hidden ? store() : arrive()));
document.addEventListener("reconnected", store);
document.addEventListener("tab", arrive);
document.addEventListener("view", arrive);
scroller.addEventListener("scroll", read, { passive: true });
arrive();
