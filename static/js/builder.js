// Leaving a step of the builder first adds what was typed or ticked there, such as a weapon, instead of dropping it.

const ticked = (field) => field.name.endsWith("[]") && field.checked && !field.defaultChecked && field.checkVisibility?.() !== false;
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
const unsent = (field) => (ticked(field) || typed(field)) && [null, latest].includes(field.closest(".option")) && !abandoned(field);

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest('#builder :is(.steps, .step-buttons) a[href^="?"]');
    if (!link) return;
    const form = [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) input")].find(unsent)?.form;
    const refused = document.querySelector("#step input[type=number][hx-post]:invalid");
    if (!form && !refused) return;
    event.preventDefault();
    event.stopPropagation();
    if (refused) {
      refused.scrollIntoView({ block: "center" });
      if (refused.validity.badInput) return refused.reportValidity(); // there is no number to send
      return htmx.trigger(refused, "change"); // the server says why
    }
    form.closest("details")?.setAttribute("open", "");
    if (!form.reportValidity()) return;
    // A refusal keeps the page here, with the text and the reason. Otherwise the tap is made again, for any other form.
    const again = ({ detail: done }) => done && document.querySelector(`#builder a[href="${link.getAttribute("href")}"]`)?.click();
    // The second tap of a double tap gets no answer of its own, and must not wait for a later one.
    form.addEventListener("answered", again, { once: true });
    form.addEventListener("input", () => form.removeEventListener("answered", again), { once: true });
    form.requestSubmit();
  },
  { capture: true },
);
