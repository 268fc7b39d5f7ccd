// The log's two views, the story and table talk: new lines, changed lines, and older ones as a person scrolls back.

import { drawn } from "./morph.js";

export const scroller = document.getElementById("talk");
export const lists = { story: document.getElementById("log"), table_talk: document.getElementById("table-talk") };
export let view = "story";
export let following = true;

const NEAR = 60;
const LULL = 30 * 60; // seconds of quiet after which a line shows its time
const RETRY = 3_000;

const places = {}; // where each view was left, if not at its end
const clock = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const seqOf = (line) => Number(line?.dataset.seq ?? 0);

const toEnd = () => (scroller.scrollTop = scroller.scrollHeight);

export function scrollTo(top) {
  scroller.scrollTop = top;
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR;
}

/** Asking for the view that is already shown goes to its end. */
export function showView(name) {
  places[view] = following || name === view ? null : scroller.scrollTop;
  const changed = name !== view;
  view = name;
  for (const list of Object.values(lists)) list.hidden = list !== lists[view];
  for (const button of scroller.querySelectorAll("button[data-view]")) button.ariaPressed = button.dataset.view === view;
  scrollTo(places[view] ?? scroller.scrollHeight);
  if (changed) document.dispatchEvent(new Event("view"));
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

export function addLines(list, html, afresh) {
  if (!html && !afresh) return;
  const last = seqOf(list.lastElementChild);
  const lines = parse(html);
  if (afresh) list.replaceChildren(...lines);
  else {
    for (const line of lines) {
      if (seqOf(line) > last) list.append(line);
      else document.getElementById(line.id)?.replaceWith(line);
    }
  }
  dress(list);
  if (following) toEnd();
  const added = lines.filter((line) => seqOf(line) > last);
  if (added.length) list.dispatchEvent(new CustomEvent("lines", { bubbles: true, detail: added }));
}

/** Hidden, not removed: undoing the latest move makes the one before it the latest again. */
export function offerUndos({ after, lines }) {
  for (const undo of document.querySelectorAll("[data-undoes]")) {
    const seq = Number(undo.dataset.undoes);
    if (seq > after) undo.hidden = lines.includes(seq);
  }
}

async function loadEarlier(marker) {
  const list = marker.parentElement;
  top.unobserve(marker);
  if (!list) return; // the log was redrawn between the sighting and now
  const address = `earlier/?before=${marker.dataset.before}&view=${list.dataset.view}`;
  const html = await fetch(address).then((reply) => (reply.ok ? reply.text() : null)).catch(() => null);
  if (!marker.isConnected) return;
  if (html === null) return setTimeout(() => top.observe(marker), RETRY);
  const fromEnd = scroller.scrollHeight - scroller.scrollTop;
  marker.replaceWith(...parse(html));
  dress(list);
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
}

const top = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && loadEarlier(each.target)), { root: scroller });

function dress(list) {
  let before;
  for (const line of list.querySelectorAll(".line")) {
    const at = Number(line.dataset.at);
    const lull = before ? at - before : Date.now() / 1000 - at;
    if (lull > LULL && !list.querySelector(`time[data-for="${line.id}"]`)) {
      const time = Object.assign(document.createElement("time"), { textContent: clock.format(at * 1000) });
      time.dataset.for = line.id;
      line.before(time);
    }
    before = at;
  }
  const marker = list.querySelector("[data-before]");
  if (marker) top.observe(marker);
  drawn(list);
}

let height = scroller.clientHeight;
scroller.addEventListener("scroll", () => {
  // A check opening below shrinks the log, which is not the reader scrolling away.
  if (height === scroller.clientHeight) following = scroller.scrollHeight - scroller.scrollTop - height < NEAR;
});
scroller.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-view]");
  if (button) showView(button.dataset.view);
});
new ResizeObserver(() => {
  height = scroller.clientHeight;
  if (following) toEnd();
}).observe(scroller);
Object.values(lists).forEach(dress);
toEnd();
