// What every page needs: copying text, printing, going back, and sending a form only once.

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
document.addEventListener("click", ({ target }) => target.closest("[data-back]") && history.back());

// A page that answered a form becomes an ordinary one, so that Back and Reload neither fail nor send it again.
history.replaceState(history.state, "");

document.addEventListener("click", (event) => {
  const { onTo } = event.target.dataset;
  if (!onTo) return;
  event.preventDefault();
  if (!event.target.form.reportValidity()) return;
  const next = document.getElementById(onTo);
  next.querySelector("button").focus({ preventScroll: true });
  next.scrollIntoView();
});

// A chosen file is sent at once, unless the server would only cut it off.
document.addEventListener("change", ({ target: input }) => {
  const [file] = input.matches("[data-most-bytes]") ? input.files : [];
  if (!file) return;
  const fits = file.size <= input.dataset.mostBytes;
  input.form.querySelector("[data-too-large]").hidden = fits;
  if (fits) input.form.requestSubmit();
  else input.value = "";
});

// Sending it again would abandon the first answer, and with it a newcomer's sign-in, so a slow one gets as long as an action.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  const free = () => (form.ariaBusy = null);
  setTimeout(free, 25_000);
  addEventListener("pageshow", free, { once: true }); // after Back
});
