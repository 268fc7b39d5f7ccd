// Completes a command, then its skill or member. The server writes the options; this only filters them.

import { speaker } from "./speaker.js";

const list = document.getElementById("completions");
const box = document.getElementById("composer").elements.text;

let options = null; // fetched afresh for each command, since sheets and members change
let shown = [];
let active = -1;
let stem = ""; // what stays in front of a chosen option
let composing = false;

// Decomposed, so that half a Hangul syllable already matches.
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\s_-]/g, "");
const folded = (option, name) => JSON.parse(option.dataset[name]).map(fold);

async function load() {
  const reply = await fetch(`panel/completions/?character=${speaker().character}`).catch(() => null);
  const template = document.createElement("template");
  template.innerHTML = reply?.ok ? await reply.text() : "";
  return [...template.content.children];
}

/** The command that is being given its first argument, if any, and the word to complete. */
function typed() {
  const [, head, command, word] = box.value.match(/^([/／](\S+)\s+|[/／!！])(.*)$/) ?? [];
  if (!head || (/[!！]/.test(head) && !word)) return null;
  return { head, command: fold(command ?? (/[!！]/.test(head) ? "r" : "")), word: fold(word) };
}

export async function suggest() {
  if (!typed()) return close();
  const all = await (options ??= load());
  if (!typed() || !options) return;
  const { head, command, word } = typed();
  const fitting = all.filter((each) => (command ? folded(each, "after").includes(command) : each.dataset.after === "[]"));
  const exact = (each) => folded(each, "spellings").includes(word);
  const finished = /\s$/.test(box.value) && fitting.some(exact);
  shown = finished ? [] : fitting.filter((each) => folded(each, "spellings").some((spelling) => spelling.startsWith(word)));
  shown.sort((one, other) => exact(other) - exact(one));
  stem = command ? head : "";
  shown.forEach((each, place) => (each.id = `completion-${place}`));
  list.replaceChildren(...shown);
  list.hidden = !shown.length;
  // Enter sends a word that is whole, and completes one that is not.
  highlight(word && shown.length && !(command && exact(shown[0])) ? 0 : -1);
}

export function close() {
  [options, shown, list.hidden] = [null, [], true];
  highlight(-1);
}

function highlight(place) {
  active = place;
  shown.forEach((each, at) => (each.ariaSelected = at === place));
  if (shown[place]) box.setAttribute("aria-activedescendant", shown[place].id);
  else box.removeAttribute("aria-activedescendant");
  shown[place]?.scrollIntoView({ block: "nearest" });
}

function choose(option) {
  const text = `${stem}${option.dataset.insert} `;
  // Ends the syllable under way, which an IME would otherwise type again after the new text.
  if (composing) box.blur();
  box.value = text;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Whether the open list has used this key. */
export function steer({ key, shiftKey }) {
  if (!shown.length || shiftKey) return false;
  if (key === "ArrowDown") highlight((active + 1) % shown.length);
  else if (key === "ArrowUp") highlight(active > 0 ? active - 1 : shown.length - 1);
  else if (key === "Tab" || (key === "Enter" && active >= 0)) choose(shown[Math.max(active, 0)]);
  else if (key === "Escape") close();
  else return false;
  return true;
}

box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => (composing = false));
box.addEventListener("blur", close);
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("[role=option]") && choose(target.closest("[role=option]")));
