// Real dice. The server says how many faces an action needs, and the pad asks for them.

import { keep, recall } from "./kept.js";

const pad = document.getElementById("pad");
const [chosen, keys, typed] = [".dice", ".keys", "form.typed"].map((part) => pad.querySelector(part));
const MOST_KEYS = 20;

let free = Promise.resolve(); // once the pad has closed on all that it has been asked for

const usesRealDice = () => recall("real-dice") && document.querySelector("[data-real-dice]");

/** Calls `send` with the faces to add to its action. Resolves to its answer, or to null if the person gives up. */
export async function withDice(send) {
  if (!usesRealDice()) return send([]);
  let faces = [];
  for (;;) {
    const answer = await send(["", ...faces].map((face) => ["faces[]", face]));
    const { needed, sides, about } = answer.error?.code === "faces_count" ? answer.error.details : {};
    if (!(needed > faces.length)) return answer;
    // On a slow connection, a second roll can be tapped before the pad has opened for the first.
    const more = await (free = free.then(() => ask(needed - faces.length, sides, about, faces.length > 0)));
    if (more === "roll") return send([]);
    if (!more) return null;
    faces = [...faces, ...more];
  }
}

function die(tag, face, sides) {
  const element = document.createElement(tag);
  element.className = face ? "die" : "die hollow";
  if (tag === "span") element.role = "img";
  element.ariaLabel = face ?? "?";
  if (face && sides === 6) element.dataset.face = face;
  else if (face) {
    element.classList.add("numbered");
    element.textContent = face;
  }
  return element;
}

function ask(count, sides, about, begun) {
  // An action's dice are all real or all the app's, so it is too late to hand over once a face is in.
  pad.querySelector("[value=roll]").hidden = begun;
  pad.querySelector(".about").textContent = [about, `${count}d${sides}`].filter(Boolean).join(" · ");
  const faces = [];
  const show = () => chosen.replaceChildren(...Array.from({ length: count }, (_, place) => die("span", faces[place], sides)));
  const add = (face) => {
    faces.push(face);
    if (faces.length === count) pad.close("done");
    else show();
  };
  const key = (face) => Object.assign(die("button", face, sides), { onclick: () => add(face) });
  keys.replaceChildren(...Array.from({ length: sides > MOST_KEYS ? 0 : sides }, (_, place) => key(place + 1)));
  typed.hidden = sides <= MOST_KEYS;
  typed.elements.face.max = sides;
  typed.onsubmit = (event) => {
    event.preventDefault();
    add(typed.elements.face.valueAsNumber);
    typed.reset();
  };
  pad.querySelector("[data-erase]").onclick = () => (typed.elements.face.value ? typed.reset() : (faces.pop(), show()));
  typed.reset();
  show();
  pad.returnValue = "";
  pad.showModal();
  if (!typed.hidden) typed.elements.face.focus();
  return new Promise((resolve) => (pad.onclose = () => resolve(pad.returnValue === "done" ? faces : pad.returnValue)));
}

// A checkbox with `data-remember` is a preference of this browser.
document.addEventListener("change", ({ target }) => target.dataset.remember && keep(target.dataset.remember, target.checked));
document.addEventListener("drawn", ({ target }) => {
  for (const box of target.querySelectorAll("[data-remember]")) box.checked = Boolean(recall(box.dataset.remember));
});
