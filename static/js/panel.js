// The dialog that `panel(…)` opens. One marked `data-live` stays open after an action, and follows the table.

import { saveAll } from "./autosave.js";
import { drawn, morph } from "./morph.js";
import { explain } from "./why.js";
import { word } from "./words.js";

const panel = document.getElementById("panel");

let address;
let coming = null; // the dialog that was last asked for, until it arrives
let turns = 0; // how often a dialog has been asked for
let requests = 0;
let newest = 0; // of those, the one whose answer is on show

function load(path) {
  const number = ++requests;
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href };
  return fetch(path, { headers, signal: AbortSignal.timeout(25_000) })
    .then(async (reply) => ({ number, reply, html: await reply.text() }))
    .catch(() => ({}));
}

/** Of the dialogs on their way, only the last one opens, and not if the one that led to it has been closed. */
export async function openPanel(path, control) {
  const within = panel.open;
  const option = within && path.split("?")[0] === address.split("?")[0];
  if (option) control.ariaBusy = "true";
  // A button's address holds all the other options as they were drawn, so it is tapped again once they are up to date.
  if (option && outdated(control) && control.matches("button")) return void coming.waiting.push(control);
  if (coming?.path === path && coming.within === within) return;
  const mine = (coming = { path, within, option, waiting: [] });
  turns++;
  await saveAll(); // or it could show a text from before its own save, and then clash with that
  const { number, reply, html } = await load(path);
  if (option) for (const each of [control, ...mine.waiting]) each.ariaBusy = null;
  if (coming !== mine) return;
  coming = null;
  if (within && !panel.open) return;
  if (!reply?.ok) return explain(reason(reply?.headers.get("Content-Type"), html), control);
  [address, newest] = [path, number];
  const why = panel.querySelectorAll("#why"); // a reason on show outlasts the swap
  htmx.swap(panel, html, { swapStyle: "innerHTML" }); // which keeps the focus on a control with an id
  panel.append(...why);
  const fromTheTop = !panel.open || !panel.contains(document.activeElement);
  if (!panel.open) panel.showModal();
  if (fromTheTop) panel.querySelector("h2").focus();
  panel.scrollTop = 0;
  if (mine.behind) follow();
  for (const old of mine.waiting) twin(old)?.click();
}

const twin = (old) => [...panel.querySelectorAll("button[hx-get]")].find((each) => (old.id ? each.id === old.id : each.textContent === old.textContent));

/** Gives a function that tells whether the person has yet to turn to another dialog. */
export function samePanel() {
  const turn = turns;
  return () => turn === turns;
}

/** Whether `control` still carries the options from before a choice that is on its way. */
export const outdated = (control) => coming?.option && panel.contains(control);

export function closePanel() {
  coming = null;
  panel.close();
}

export async function redrawPanel() {
  if (!panel.open) return;
  const asked = address;
  const { number, reply, html } = await load(asked);
  if (!reply || asked !== address || number < newest) return;
  newest = number;
  if (reply.ok) morph(panel, html);
  else if (reply.status < 429 && !coming) panel.close(); // what it was about has gone; a busy server is no reason
}

const follow = () => panel.querySelector("[data-live]") && redrawPanel();

panel.addEventListener("htmx:afterSwap", () => drawn(panel));
document.addEventListener("table-changed", () => {
  if (coming) coming.behind = true;
  follow();
});
// `data-watch` marks something that changes without the table, such as a test on its way to Discord.
setInterval(() => panel.querySelector("[data-watch]") && redrawPanel(), 1500);

const reason = (type, body) => (type?.includes("json") ? JSON.parse(body).error.message : word("unsent"));

document.addEventListener("htmx:responseError", ({ detail: { xhr, elt } }) => explain(reason(xhr.getResponseHeader("Content-Type"), xhr.response), elt));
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
