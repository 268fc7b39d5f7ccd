// Redraws part of the page without disturbing what a person is typing, their focus or their scroll position.

const touched = new WeakSet();
const withheld = new WeakMap(); // for a touched field, the version that the server last drew

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" && target.form?.elements[target.name];
  for (const field of group?.length ? group : [target]) touched.add(field);
});
document.addEventListener("reset", ({ target }) => {
  for (const field of [...target.elements]) {
    release(field);
    // Otherwise the form would go back to what it held before it was sent.
    if (withheld.has(field)) Idiomorph.morph(field, withheld.get(field));
    withheld.delete(field);
  }
});

/** Lets the server's value into a field again. */
export const release = (field) => touched.delete(field);

const typing = () => (document.activeElement?.matches("textarea, input") ? document.activeElement : null);

function beforeNodeMorphed(old, fresh) {
  if (!(old instanceof Element)) return true;
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return false;
  if (old.hasAttribute("data-autosave")) return old.dispatchEvent(new CustomEvent("redraw", { bubbles: true, cancelable: true, detail: fresh }));
  if (!(touched.has(old) && old.name === fresh.name && old.type === fresh.type && sameChoice(old, fresh))) return true;
  withheld.set(old, fresh.cloneNode(true));
  return false;
}

const sameChoice = (old, fresh) => !old.matches("[type=radio], [type=checkbox]") || old.value === fresh.value;

const beforeAttributeUpdated = (name, node) => !(name === "open" && node.matches("details"));

// A reason on show lodges in the open dialog, which the server draws without it.
const beforeNodeRemoved = (node) => node.id !== "why";

const jobOf = (control) => ["hx-post", "hx-get", "hx-vals", "href"].map((name) => control.getAttribute(name) ?? "").join("");

const lineage = (node, top) => (node === top ? [top] : [node, ...lineage(node.parentElement, top)]);

const focusLost = () => document.activeElement === document.body || !document.activeElement.getClientRects().length;

// The nearest place that is left takes the focus, and never another button, which a second Enter would press.
function refocus(places) {
  for (const place of places.filter((each) => each.isConnected && !each.matches("button"))) {
    if (place.tabIndex < 0) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    if (!focusLost()) return;
  }
}

export function morph(element, html) {
  const pane = element.closest("#checks") ?? element; // two regions share that one
  const focused = document.activeElement;
  const job = element.contains(focused) && jobOf(focused);
  const around = element.contains(focused) && focused !== typing() ? lineage(focused, pane) : [];
  const anchor = element.contains(typing()) && typing();
  const top = anchor && anchor.getBoundingClientRect().top;
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed, beforeNodeRemoved, beforeAttributeUpdated } });
  // When a list changes its order, the focused button may now roll another skill.
  if (job && !(focused.isConnected && jobOf(focused) === job)) {
    [...element.querySelectorAll(focused.localName)].find((control) => jobOf(control) === job)?.focus({ preventScroll: true });
  }
  if (around.length && focusLost()) refocus([...around, ...document.querySelectorAll("#main, #talk")]);
  if (anchor?.isConnected) pane.scrollTop += anchor.getBoundingClientRect().top - top;
  drawn(element);
}

/** For another view altogether, where nothing should carry over. */
export function replace(element, html) {
  element.innerHTML = html;
  element.scrollTop = 0;
  drawn(element);
}

export function drawn(element) {
  htmx.process(element);
  element.dispatchEvent(new Event("drawn", { bubbles: true }));
}
