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
// Half filled in and then folded away, it has been given up.
const abandoned = (field) => field.closest("details:not([open])") && field.form.matches(":invalid");
const unsent = (field) => (ticked(field) || picked(field) || typed(field)) && [null, latest].includes(field.closest(".option")) && !abandoned(field);

/** Whether something in the step must be dealt with before leaving it. If that is a form, `again` follows its success. */
function holds(again) {
  const refused = document.querySelector("#step input[type=number][hx-post]:invalid");
  if (refused) {
    refused.scrollIntoView({ block: "center" });
    if (refused.validity.badInput) refused.reportValidity(); // there is no number to send
    else htmx.trigger(refused, "change"); // the server says why
    return true;
  }
  const form = [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) :is(input, select)")].find(unsent)?.form;
  if (!form) return false;
  form.closest("details")?.setAttribute("open", "");
  if (!form.reportValidity()) return true;
  // A refusal keeps the page here, with the text and the reason.
  const answered = ({ detail: done }) => done && again();
  // The second tap of a double tap gets no answer of its own, and must not wait for a later one.
  form.addEventListener("answered", answered, { once: true });
  form.addEventListener("input", () => form.removeEventListener("answered", answered), { once: true });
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
