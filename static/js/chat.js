// The box to speak in, and to edit what one has said. What is typed stays there until the server has it.

import { close, steer, suggest } from "./completion.js";
import { keep, recall } from "./kept.js";
import { lists, showView, view } from "./log.js";
import { withDice } from "./pad.js";
import { perform } from "./perform.js";
import { speaker } from "./speaker.js";
import { setTyping } from "./typists.js";
import { explain } from "./why.js";

const form = document.getElementById("composer");
const box = form.elements.text;
const DRAFT = `say:${location.pathname}`;

let sending = null; // the text on its way
let next = false; // whether what is in the box has been entered, and waits its turn
let editing = null; // the line's sequence number, and the draft that it has set aside

const keepDraft = (text = box.value) => keep(DRAFT, text && { text, view });

function changed() {
  if (editing) return;
  keepDraft();
  suggest();
  // Any command may turn out to be a whisper, so none gives its writer away.
  setTyping(/^\s*[^\s/／]/.test(box.value));
}

function write(text) {
  next = false;
  box.value = text;
  box.focus();
  changed();
}

/** Without a line, goes back to the draft. */
function edit(line) {
  const draft = editing?.draft ?? box.value;
  next = false;
  editing = line && { seq: line.dataset.seq, draft };
  document.getElementById("speaking").hidden = Boolean(line);
  document.getElementById("editing").hidden = !line;
  setTyping(false);
  close();
  box.value = line ? line.querySelector(".prose").textContent : draft;
  box.focus();
}

async function rewrite(action, given) {
  const { seq } = editing;
  const { error } = await perform(action, { seq, ...given });
  if (error) explain(error.message, box);
  // An edit that has been added to in the meantime stays open.
  else if (editing?.seq === seq && (!given || given.text === box.value)) edit(null);
  return !error;
}

async function send(text) {
  const from = view;
  const given = Object.entries({ text, ...speaker(), table_talk: view === "table_talk" });
  close();
  const answer = await withDice((faces) => perform("send", [...given, ...faces]));
  if (!answer) return;
  if (answer.error) return explain(answer.error.message, box);
  if (!editing && box.value.startsWith(text)) box.value = box.value.slice(text.length);
  // An edit that began while this was on its way has set it aside as the draft.
  if (editing?.draft.startsWith(text)) keepDraft((editing.draft = editing.draft.slice(text.length)));
  changed();
  if (view === from) {
    // A roll or a whisper typed in table talk lands in the story, but a line begun since must not follow it there.
    showView(answer.update.log && !answer.update.table_talk && !box.value ? "story" : view);
    document.dispatchEvent(new Event("spoke"));
  }
  return true;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value;
  next = Boolean(sending) && text !== sending;
  if (sending || !text.trim()) return;
  sending = text;
  const sent = await (editing ? rewrite("edit_speech", { text }) : send(text)).finally(() => (sending = null));
  if (sent && next) form.requestSubmit();
});

box.addEventListener("keydown", (event) => {
  // While a syllable is being composed, Enter belongs to the IME, which sends its own Enter afterwards.
  if (event.isComposing || event.keyCode === 229) return;
  const last = event.key === "ArrowUp" && !box.value && [...lists[view].querySelectorAll("[data-edit]")].at(-1);
  if (steer(event)) return event.preventDefault();
  if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
  else if (event.key === "Escape" && editing) edit(null);
  else if (last) edit(last.closest(".line"));
  else return;
  event.preventDefault();
});

document.getElementById("talk").addEventListener("click", ({ target }) => {
  if (target.closest("[data-edit]")) edit(target.closest(".line"));
  const begin = target.closest("[data-begin]")?.dataset.begin;
  if (begin && editing) edit(null);
  if (!begin) return;
  // A reply to someone else takes the place of the one begun.
  const begun = [...document.querySelectorAll("[data-begin]")].map(({ dataset }) => dataset.begin).find((each) => box.value.startsWith(each));
  write(begin + box.value.slice(begun?.length));
});

// Tapping a button beside the box must not put a phone's keyboard away.
form.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
form.elements.erase.addEventListener("click", () => rewrite("delete_speech"));
form.elements.cancel.addEventListener("click", () => edit(null));
form.elements.commands.addEventListener("click", () => write(/^[/／]/.test(box.value) ? box.value : `/${box.value}`));
form.elements["new-line"].addEventListener("click", () => {
  box.setRangeText("\n", box.selectionStart, box.selectionEnd, "end");
  box.focus();
  changed();
});
document.addEventListener("view", () => {
  next = false;
  form.dataset.view = view;
  box.placeholder = box.dataset[view];
  if (box.value && !editing) keepDraft();
});
box.addEventListener("input", changed);
box.addEventListener("input", () => (next = false));
const left = recall(DRAFT);
if (left && !box.value) {
  box.value = left.text;
  if (left.view !== view) showView(left.view); // which would leave the first unread line
}
