// Leaving a step of the builder first adds what was typed there, such as a weapon, instead of dropping it.

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest('#builder :is(.steps, .step-buttons) a[href^="?"]');
    const fields = link ? [...document.querySelectorAll("#step form[hx-post]:not([hx-trigger]) input[required]")] : [];
    const form = fields.find((field) => field.type === "text" && field.value.trim() && !field.defaultValue)?.form;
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
