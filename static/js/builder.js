// Leaving a step of the builder first adds what was typed or chosen there, such as a weapon, instead of dropping it.

import { goLater } from "./navigation.js";

const visible = (field) => field.checkVisibility?.() !== false;
const ticked = (field) => field.name.endsWith("[]") && field.checked && !field.defaultChecked && visible(field);
const changed = (field) =>
  field.options ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected)) : field.checked !== field.defaultChecked;
// A choice from a list, such as a secret's skill, counts only if the rest of its form is complete.
const picked = (field) => changed(field) && visible(field) && field.form.matches(":valid");
// An optional field, such as a key's subject, counts only if no other text is missing.
const typed = (field) =>
  field.type === "text" &&
  field.value.trim() &&
  field.value !== field.defaultValue &&
  (field.required || !field.form.querySelector("input[required]:invalid"));

// Of a step's options, only the one last taken or typed in counts.
let latest;
const note = (option) => (latest = option ?? latest);
document.addEventListener("click", ({ target }) => note(target.closest(".option button, button.option")?.closest(".option")));
document.addEventListener("input", ({ target }) => note(target.closest(".option")));
// It has been given up if it was folded away half filled in, or if the whole list that it is in was.
const folded = (part) => part?.closest("details:not([open])");
const abandoned = (field) => (folded(field) && field.form.matches(":invalid")) || folded(field.closest(".option")?.parentElement);
const unsent = (field) => (ticked(field) || picked(field) || typed(field)) && [null, latest].includes(field.closest(".option")) && !abandoned(field);

// A field that saves itself still shows its value when the connection has failed it.
const SAVES_ITSELF = "#step [hx-post]:is(input, form[hx-trigger])";
const unsaved = new WeakSet();
document.addEventListener("input", ({ target }) => unsaved.add(target.closest(SAVES_ITSELF) ?? target));
document.addEventListener(
  "answered",
  ({ target, detail: done }) => unsaved[done || document.getElementById("offline").hidden ? "delete" : "add"](target),
  { capture: true },
);

/** Calls `again` if what the control sends next succeeds. A refusal keeps the page here, with the text and the reason. */
function follow(control, again) {
  const answered = ({ detail: done }) => done && again();
  control.addEventListener("answered", answered, { once: true });
  // Someone who goes back to typing is no longer leaving.
  control.addEventListener("input", () => control.removeEventListener("answered", answered), { once: true });
}

/** Whether something in the step must be dealt with before leaving it. If that can be sent, `again` follows its success. */
function holds(again) {
  const refused = document.querySelector("#step input[type=number][hx-post]:invalid");
  if (refused) {
    refused.scrollIntoView({ block: "center" });
    if (refused.validity.badInput) refused.reportValidity(); // there is no number to send
    else htmx.trigger(refused, "change"); // the server says why
    return true;
  }
  const value = [...document.querySelectorAll(SAVES_ITSELF)].find((each) => unsaved.has(each) && each.matches(":valid"));
  if (value) {
    follow(value, again);
    htmx.trigger(value, "change");
    return true;
  }
  const form = [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) :is(input, select)")].find(unsent)?.form;
  if (!form) return false;
  form.closest("details")?.setAttribute("open", "");
  if (!form.reportValidity()) return true;
  follow(form, again);
  form.requestSubmit();
  return true;
}

let taps = 0;
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest('#builder :is(.steps, .step-buttons) a[href^="?"]');
    if (!link) return;
    const [tap, query, go] = [++taps, link.getAttribute("href"), goLater()];
    const again = () => tap === taps && !holds(again) && go(query, link);
    if (!holds(again)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
