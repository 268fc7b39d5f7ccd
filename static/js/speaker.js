// Whom the chat box speaks as. The choice outlasts redraws and reloads.

import { keep, recall } from "./kept.js";
import { release } from "./morph.js";

const region = document.getElementById("speaker");
const KEPT = `speaker:${location.pathname}`;

let chosen = recall(KEPT);

const select = () => region.querySelector("select");
const isHidden = () => select().selectedOptions[0].hasAttribute("data-hidden");

/** The fields that tell an action who speaks. */
export const speaker = () => ({ character: select().value, show_name: isHidden() });

function restore() {
  const options = [...select().options];
  // A hidden NPC's name is shown only by choosing it while it is marked as hidden.
  const option = options.find((each) => each.value === chosen?.id && (chosen.hidden || !each.hasAttribute("data-hidden")));
  select().value = (option ?? options.find((each) => each.defaultSelected) ?? options[0]).value;
}

region.addEventListener("change", () => {
  chosen = { id: select().value, hidden: isHidden() };
  keep(KEPT, { id: chosen.id });
  release(select());
});
region.addEventListener("drawn", restore);
restore();
