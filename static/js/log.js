// The log: new lines, changed lines, and older ones as a person scrolls back.

import { drawn } from "./morph.js";

const log = document.getElementById("log");
const scroller = document.getElementById("talk");
const NEAR = 60;

let following = true;

const toEnd = () => (scroller.scrollTop = scroller.scrollHeight);
const seqOf = (line) => Number(line?.dataset.seq ?? 0);

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

export function addLines(html, afresh) {
  if (!html && !afresh) return;
  const last = seqOf(log.lastElementChild);
  const lines = parse(html);
  if (afresh) log.replaceChildren(...lines);
  else {
    for (const line of lines) {
      if (seqOf(line) > last) log.append(line);
      else document.getElementById(line.id)?.replaceWith(line);
    }
  }
  drawn(log);
  if (following) toEnd();
  watchTop();
  const added = lines.filter((line) => seqOf(line) > last);
  if (added.length) log.dispatchEvent(new CustomEvent("lines", { bubbles: true, detail: added }));
}

async function loadEarlier(marker) {
  const reply = await fetch(`earlier/?before=${marker.dataset.before}`).catch(() => null);
  if (!reply?.ok) return;
  const lines = parse(await reply.text());
  const fromEnd = scroller.scrollHeight - scroller.scrollTop;
  marker.replaceWith(...lines);
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
  drawn(log);
  watchTop();
}

const top = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && loadEarlier(each.target)), { root: scroller });

function watchTop() {
  const marker = log.querySelector("[data-before]");
  if (marker) top.observe(marker);
}

let height = scroller.clientHeight;
scroller.addEventListener("scroll", () => {
  // A check opening below shrinks the log, which is not the reader scrolling away.
  if (height === scroller.clientHeight) following = scroller.scrollHeight - scroller.scrollTop - height < NEAR;
});
new ResizeObserver(() => {
  height = scroller.clientHeight;
  if (following) toEnd();
}).observe(scroller);
toEnd();
watchTop();
