// Leaving a step of the builder first adds what was typed or ticked there, such as a weapon, instead of dropping it.

// An optional field counts only where nothing else is needed, as with a key's subject.
const isEnough = (field) => field.required || (!field.form.querySelector("input[required]") && field.checkVisibility?.() !== false);

const unsent = (field) =>
  field.name.endsWith("[]") && field.checked
    ? !field.defaultChecked && field.checkVisibility?.() !== false
    : field.type === "text" && field.value.trim() && field.value !== field.defaultValue && isEnough(field);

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
