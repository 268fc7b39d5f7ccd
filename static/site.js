// What every page needs: copying text, printing, and sending a form only once.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP there is no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.toggleAttribute("data-copied", copied || document.execCommand("copy"));
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
document.addEventListener("change", ({ target }) => target.matches("[data-submit]") && target.form.requestSubmit());

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 3000);
});
