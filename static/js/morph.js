// Redraws part of the page without disturbing what a person is typing, their focus or their scroll position.

const touched = new WeakSet();

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" && target.form?.elements[target.name];
  for (const field of group?.length ? group : [target]) touched.add(field);
});
document.addEventListener("reset", ({ target }) => [...target.elements].forEach(release));

/** Lets the server's value into a field again. */
export const release = (field) => touched.delete(field);

export const typing = () => (document.activeElement?.matches("textarea, input") ? document.activeElement : null);

function beforeNodeMorphed(old, fresh) {
  if (!(old instanceof Element)) return true;
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return false;
  if (old.hasAttribute("data-autosave")) return old.dispatchEvent(new CustomEvent("redraw", { bubbles: true, cancelable: true, detail: fresh }));
  return !(touched.has(old) && old.name === fresh.name && old.type === fresh.type && sameChoice(old, fresh));
}

const sameChoice = (old, fresh) => !old.matches("[type=radio], [type=checkbox]") || old.value === fresh.value;

const beforeAttributeUpdated = (name, node) => !(name === "open" && node.matches("details"));

export function morph(element, html) {
  const anchor = element.contains(typing()) && typing();
  const top = anchor && anchor.getBoundingClientRect().top;
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
  if (anchor?.isConnected) element.scrollTop += anchor.getBoundingClientRect().top - top;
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
