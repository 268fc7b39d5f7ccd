// The dialog that `panel(…)` opens. One marked `data-live` stays open after an action, and follows the table.

import { drawn, morph } from "./morph.js";
import { explain } from "./why.js";
import { word } from "./words.js";

const panel = document.getElementById("panel");

let address;

panel.addEventListener("htmx:afterSwap", ({ detail }) => {
  drawn(panel);
  // A preview inside the dialog can arrive after it has closed, and must not open it again.
  if (detail.target !== panel) return;
  address = detail.pathInfo.finalRequestPath;
  // Not `autofocus`, which htmx applies again a moment later, wherever the focus has gone by then.
  const fromTheTop = !panel.open || !panel.contains(document.activeElement);
  if (!panel.open) panel.showModal();
  if (fromTheTop) panel.querySelector("h2").focus();
  panel.scrollTop = 0;
});

export async function redrawPanel() {
  if (!panel.open) return;
  const asked = address;
  const reply = await fetch(asked).catch(() => null);
  const html = await reply?.text();
  if (!reply || asked !== address) return;
  if (reply.ok) morph(panel, html);
  else if (reply.status < 429) panel.close(); // what it was about has gone; a busy server is no reason
}

document.addEventListener("table-changed", () => panel.querySelector("[data-live]") && redrawPanel());
// `data-watch` marks something that changes without the table, such as a test on its way to Discord.
setInterval(() => panel.querySelector("[data-watch]") && redrawPanel(), 1500);

document.addEventListener("htmx:responseError", ({ detail }) => {
  const json = detail.xhr.getResponseHeader("Content-Type")?.includes("json");
  explain(json ? JSON.parse(detail.xhr.response).error.message : word("unsent"), detail.elt);
});
htmx.config.timeout = 25_000;
for (const trouble of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(trouble, ({ detail }) => explain(word("unsent"), detail.elt));

// People also tap outside a field just to put the keyboard away.
const holdsText = (dialog) =>
  [...dialog.querySelectorAll("form[hx-post]:not(.value) :is(input, textarea)")].some(
    (field) => field.type.startsWith("text") && field.value.trim() && field.value !== field.defaultValue,
  );

for (const dialog of document.querySelectorAll("dialog")) {
  // A tap on the backdrop closes it; a drag that only ends there does not, nor the second half of a double tap.
  let pressed;
  dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && pressed === dialog && detail < 2 && !holdsText(dialog) && dialog.close());
}

// A number saves itself on losing the focus, but Escape means never mind.
panel.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.closest("form.value")?.reset());

// A section that is tapped open comes into sight, heading first: it may be at the foot, or have closed a long one above.
document.addEventListener("click", ({ target }) => {
  const section = target.closest("dialog summary, details[name] > summary")?.parentElement;
  if (section) requestAnimationFrame(() => section.open && [section, section.firstElementChild].forEach((each) => each.scrollIntoView({ block: "nearest" })));
});
