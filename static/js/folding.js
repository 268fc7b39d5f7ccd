// Keeps the log short. A run of bookkeeping folds into one button, and of all that is `data-about` one thing
// (a roll, its added die, its open card) only the latest shows. A voided roll is struck out.

import { following, lists, scroller, scrollTo } from "./log.js";
import { notable } from "./unread.js";

const log = lists.story;
const SHORTEST = 3;
const FRESH = 2; // the log's last lines stay out, with their Undo

const placed = new WeakSet();
const opened = new Set();

function tuck(line, away) {
  // Nothing closes under the eyes of someone who has scrolled back, or under their focus.
  const inUse = placed.has(line) && (!following || line.contains(document.activeElement));
  if (!away || !inUse) line.classList.toggle("tucked", away);
  placed.add(line);
}

function foldRun(run) {
  const folds = run.length >= SHORTEST;
  const open = run.some((line) => opened.has(line.id));
  for (const line of run) tuck(line, folds && !open);
  if (!folds || !(open || run.some((line) => line.matches(".tucked")))) return null;
  if (!run[0].previousElementSibling?.matches(".fold")) run[0].before(document.getElementById("fold").content.cloneNode(true));
  const button = run[0].previousElementSibling;
  if (button.lastElementChild.textContent !== String(run.length)) button.lastElementChild.textContent = run.length;
  button.ariaExpanded = open;
  button.onclick = () => {
    for (const line of run) {
      opened[open ? "delete" : "add"](line.id);
      placed.delete(line);
    }
    fold();
  };
  return button;
}

function fold() {
  const told = [...document.querySelectorAll(":is(#log, #checks) [data-about]")];
  const latest = new Map(told.map((each) => [each.dataset.about, each]));
  const lines = [...log.querySelectorAll(".line")];
  const runs = [[]];
  for (const line of lines) {
    const subject = line.querySelector("[data-about]");
    if (subject && latest.get(subject.dataset.about) !== subject) tuck(line, true);
    else if (subject || notable(line) || line.querySelector(".die") || lines.slice(-FRESH).includes(line)) {
      tuck(line, false);
      runs.push([]);
    } else runs.at(-1).push(line);
  }
  const buttons = runs.map(foldRun);
  for (const button of log.querySelectorAll(".fold")) if (!buttons.includes(button)) button.remove();
}

function strikeOut() {
  const voided = new Set([...log.querySelectorAll(".line:not(.undone) [data-voids]")].map((each) => each.dataset.voids));
  for (const each of log.querySelectorAll("[data-roll]")) each.closest(".line").classList.toggle("voided", voided.has(each.dataset.roll));
}

function refold() {
  strikeOut();
  fold();
  if (following) scrollTo(scroller.scrollHeight);
}

for (const region of [log, document.getElementById("checks")]) region.addEventListener("drawn", refold);
refold();
