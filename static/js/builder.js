// Leaving a step of the builder first adds what was typed or ticked there, such as a weapon, instead of dropping it.

const unsent = (field) =>
  field.name.endsWith("[]") && field.checked
    ? !field.defaultChecked && field.checkVisibility?.() !== false
    : field.required && field.type === "text" && field.value.trim() && !field.defaultValue;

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
