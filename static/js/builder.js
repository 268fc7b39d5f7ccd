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
const unsent = (field) => (ticked(field) || typed(field)) && [null, latest].includes(field.closest(".option"));

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest('#builder :is(.steps, .step-buttons) a[href^="?"]');
    const fields = link ? [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) input")] : [];
    const [form, another] = new Set(fields.filter(unsent).map((field) => field.form));
    if (!form) return;
    event.preventDefault();
    event.stopPropagation();
    // A refusal keeps the page here, with the text and the reason. So does another form, for the next tap.
    form.closest("details")?.setAttribute("open", "");
    if (!another) form.dataset.then = link.getAttribute("href");
    form.requestSubmit();
    delete form.dataset.then;
  },
  { capture: true },
);
