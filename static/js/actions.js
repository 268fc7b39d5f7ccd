// Controls marked with `act(…)` or `panel(…)`. htmx finds them and gathers their values; `perform` or `openPanel` sends them.

import { saveAll } from "./autosave.js";
import { release } from "./morph.js";
import { goLater } from "./navigation.js";
import { withDice } from "./pad.js";
import { openPanel, outdated, redrawPanel, samePanel } from "./panel.js";
import { perform } from "./perform.js";
import { explain, inSight, list } from "./why.js";
import { word } from "./words.js";

const DOUBLE_TAP = 350;
const CHOICE = "[aria-pressed], input, form.value";

const underWay = new Map(); // each request, with its action, its control and its answer to come

// A − or a + is meant to be tapped several times running.
const isStepper = (control) => control.hasAttribute("data-stepper");

document.addEventListener("htmx:configRequest", (event) => {
  const { elt: control, verb, path, target, formData, triggeringEvent: cause } = event.detail;
  // The second tap of a double tap may land on whatever has taken the first one's place.
  if (cause?.type === "click" && cause.detail > 1 && !isStepper(control)) return event.preventDefault();
  if (verb !== "post" && target.id !== "panel") return;
  event.preventDefault();
  if (verb === "get") return openPanel([path, String(new URLSearchParams(formData))].filter(Boolean).join("&"), control);
  // A redraw can give an element a new job while htmx still listens for its old one.
  const name = control.getAttribute("hx-post")?.split("/")[1];
  if (outdated(control)) explain(word("early"), cause?.submitter ?? control);
  else if (name) act(name, new URLSearchParams(formData), control, cause?.submitter);
});

async function act(name, given, control, submitter) {
  const request = `${name}?${given}`;
  const chooses = control.matches("select");
  const earlier = isStepper(control) || chooses ? null : underWay.get(request);
  // A repeat is not sent, but may be waited for: if the answer has come already, it is announced again.
  if (earlier?.control === control) return earlier.announce?.();
  // Going back to a choice after making another is no double tap.
  if (control.matches(CHOICE)) for (const [other, each] of underWay) if (each.name === name) underWay.delete(other);
  // The same again from a dialog that was opened afresh happens once, and its answer ends that dialog too.
  const mine = { name, control, answer: earlier?.answer ?? send(name, given, control.closest("[data-revision]")) };
  underWay.set(request, mine);
  const began = performance.now();
  const button = submitter ?? control;
  const spot = button.getBoundingClientRect();
  const { then } = control.dataset;
  const { thenOpen } = button.dataset;
  const dialog = control.closest("dialog");
  const closes = !control.closest("[data-live]") || [control, button].some((each) => each.hasAttribute("data-close"));
  const section = control.closest("details[data-folds]");
  const go = goLater();
  const stillShown = samePanel();
  const editedSince = watch(control);
  button.ariaBusy = "true";

  const answer = await mine.answer;
  const edited = editedSince();
  button.ariaBusy = null;
  setTimeout(() => underWay.get(request) === mine && underWay.delete(request), began + DOUBLE_TAP - performance.now());
  // Deferred, so that whoever listens finds the form already emptied.
  mine.announce = () => queueMicrotask(() => control.dispatchEvent(new CustomEvent("answered", { detail: Boolean(answer && !answer.error) })));
  mine.announce();
  if (!answer) return;
  const place = control.querySelector("[data-refusal]");
  if (answer.error) {
    const problems = answer.error.details?.problems ?? [answer.error];
    const relabel = (text) => problems.reduce((text, problem) => text.replace(problem.message, () => labelled(problem, control)), text);
    return place && inSight(place.parentElement) ? list(problems.map(({ message }) => relabel(message)), place) : explain(relabel(answer.error.message), button, spot);
  }
  if (control.matches("form") && !edited) {
    control.reset();
    control.closest("details:not([data-stay])")?.removeAttribute("open");
  }
  if (chooses && control.value === given.get(control.name)) release(control);
  if (!edited) section?.removeAttribute("open");
  if (dialog?.open && stillShown()) {
    if (thenOpen) openPanel(thenOpen, button);
    else if (closes || then) dialog.close();
  }
  if (then) go(then.replace(/{(\w+)}/g, (_, field) => answer.result[field]));
}

async function send(name, given, builder) {
  await saveAll();
  const answer = await withDice((faces) =>
    perform(name, () => [
      // Read late, so that a quick second choice follows the first rather than being stale against it.
      ...(builder && given.get("revision") === "latest" ? [...given, ["revision", builder.dataset.revision]] : given),
      ...faces,
    ]),
  );
  // The refusal says to look again, so there must be something new to look at.
  if (answer?.error?.code === "stale") await redrawPanel();
  return answer;
}

/** Gives a function that stops watching, and tells whether a form has been filled in anew. */
function watch(form) {
  if (!form.matches("form")) return () => false;
  const values = () => String(new URLSearchParams(new FormData(form)));
  const sent = values();
  let edited = false;
  const compare = () => (edited = values() !== sent);
  form.addEventListener("input", compare);
  return () => {
    form.removeEventListener("input", compare);
    return edited;
  };
}

/** The server names a field as programs know it, and a form as its reader sees it. */
function labelled({ message, details }, form) {
  const input = [form, ...form.querySelectorAll("[name]")].find(({ name }) => name === details?.field && message.startsWith(`${name}:`));
  const label = input?.getAttribute("aria-label") ?? input?.labels?.[0]?.firstElementChild?.textContent;
  return label ? label + message.slice(input.name.length) : message;
}
