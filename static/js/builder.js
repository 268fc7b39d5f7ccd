// Leaving a step of the builder first adds what was typed or ticked there, such as a weapon, instead of dropping it.

const ticked = (field) => field.name.endsWith("[]") && field.checked && !field.defaultChecked;
// An optional field, such as a key's subject, counts only if its form needs nothing more.
const typed = (field) =>
  field.type === "text" && field.value.trim() && field.value !== field.defaultValue && (field.required || field.form.checkValidity());
const unsent = (field) => (ticked(field) || typed(field)) && field.checkVisibility?.() !== false;

// Turning to another option gives up the one that was open.
document.addEventListener("click", ({ target }) => {
  const option = target.closest("#step .option");
  for (const other of option?.parentElement.querySelectorAll(":scope > details.option") ?? []) if (other !== option) other.open = false;
});

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest('#builder :is(.steps, .step-buttons) a[href^="?"]');
    const fields = link ? [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) input")] : [];
    const form = fields.find(unsent)?.form;
    if (!form) return;
    event.preventDefault();
    event.stopPropagation();
    // A refusal keeps the page here, with the text and the reason.
    form.dataset.then = link.getAttribute("href");
    form.requestSubmit();
    delete form.dataset.then;
  },
  { capture: true },
);
