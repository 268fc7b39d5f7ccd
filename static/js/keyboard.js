// Short ways across the page for someone at a keyboard: to the sheet, to the box to speak in, and to a roll's card and back.

import { showTab } from "./tabs.js";

const checks = document.getElementById("checks");
const main = document.getElementById("main");

let pressed; // the control on the sheet that a key last pressed
let before; // the cards that were open then
let inChecks = false;

const calling = () => [...checks.querySelectorAll(".calling")].map((card) => card.id);

document.addEventListener("click", ({ target, detail: clicks }) => {
  const skip = target.closest(".skip")?.dataset;
  if (skip) {
    showTab(skip.view);
    document.querySelector(skip.to).focus();
  }
  if (clicks) pressed = null;
  else if (main.contains(target)) [pressed, before] = [target.closest("[hx-post]"), calling()];
});

document.addEventListener("focusin", ({ target }) => (inChecks = checks.contains(target)));

// What opened a dialog may have gone by the time that it closes.
document.getElementById("panel").addEventListener("close", () => {
  if (document.activeElement === document.body) (calling().length ? checks : main).focus({ preventScroll: true });
});

checks.addEventListener("drawn", () => {
  if (!pressed) return;
  const focused = document.activeElement;
  if (focused === pressed && calling().some((id) => !before.includes(id))) checks.focus();
  else if (inChecks && [document.body, checks].includes(focused)) (calling().length ? checks : pressed).focus();
  before = calling();
});

// Where the keyboard's key says “next”, it must not send a half-filled form. WebKitGTK has no `enterKeyHint` property.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.getAttribute("enterkeyhint") !== "next") return;
  event.preventDefault();
  const fields = [...event.target.form.elements];
  fields[fields.indexOf(event.target) + 1]?.focus();
});
