// The box to speak in. What is typed stays there until the server has it.

import { keep, recall } from "./kept.js";
import { perform } from "./perform.js";
import { explain } from "./why.js";

const form = document.getElementById("composer");
const box = form.elements.text;
const DRAFT = `say:${location.pathname}`;

let sending = false;

box.value ||= recall(DRAFT) ?? "";
box.addEventListener("input", () => keep(DRAFT, box.value));

box.addEventListener("keydown", (event) => {
  // While a syllable is being composed, Enter belongs to the IME, which sends its own Enter afterwards.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value;
  if (sending || !text.trim()) return;
  sending = true;
  const { error } = await perform("say", new FormData(form));
  sending = false;
  if (error) return explain(error.message, box);
  if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
  keep(DRAFT, box.value);
});
