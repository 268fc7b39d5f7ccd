// Text that saves itself. Until the server has it, this browser keeps a copy; if two people wrote, both versions show.

import { keep, recall } from "./kept.js";
import { release } from "./morph.js";
import { perform } from "./perform.js";
import { explain } from "./why.js";
import { word } from "./words.js";

const PAUSE = 700;

const fields = new WeakMap();
const unsaved = new Set();

class Field {
  constructor(box) {
    this.box = box;
    this.input = box.querySelector("textarea, input");
    this.base = { text: this.input.defaultValue, revision: this.revision }; // the last version known to be saved
    fields.set(box, this);
  }

  get revision() {
    return Number(this.box.dataset.seen);
  }

  set revision(number) {
    this.box.dataset.seen = number;
  }

  say(message, trouble = false) {
    const state = this.box.querySelector(".state");
    state.textContent = message;
    state.classList.toggle("trouble", trouble);
  }

  changed() {
    unsaved.add(this);
    keep(this.box.id, { text: this.input.value, revision: this.revision });
    clearTimeout(this.timer);
    if (this.theirs) return;
    this.say(word("saving"));
    this.timer = setTimeout(() => this.save(), PAUSE);
  }

  save() {
    clearTimeout(this.timer);
    // One save at a time, since each needs the revision that the last one made.
    this.saving = Promise.resolve(this.saving).then(() => unsaved.has(this) && !this.theirs && this.send());
    return this.saving;
  }

  async send() {
    const text = this.input.value;
    const { autosave: action, given } = this.box.dataset;
    const couldArrive = navigator.onLine;
    const { result, error } = await perform(action, { ...JSON.parse(given), text, revision: this.revision });
    this.shutOut = error?.code === "archived";
    if (error?.code === "stale_text") return this.showBoth(error.details);
    // If only the answer was lost, this save would later pass for someone else's deletions.
    if (error && couldArrive) this.base = { text: "", revision: this.revision };
    if (error) return this.say(error.code === "offline" ? word("kept") : error.message, true);
    [this.revision, this.base] = [result.revision, { text, revision: result.revision }];
    if (text === this.input.value) this.settled();
    else keep(this.box.id, { text: this.input.value, revision: this.revision });
  }

  settled() {
    unsaved.delete(this);
    keep(this.box.id, null);
    release(this.input);
    this.say(word("saved"));
  }

  showBoth(theirs) {
    this.theirs = theirs;
    this.say(word("clash"), true);
    if (this.input.checkVisibility?.() === false) explain(`${this.box.querySelector("label").textContent}: ${word("clash_unseen")}`);
    const slot = this.box.querySelector(".clash");
    slot.replaceChildren(document.getElementById("clash").content.cloneNode(true));
    slot.querySelector("blockquote").textContent = theirs.text;
    slot.onclick = ({ target }) => {
      const mine = this.input.value;
      const base = this.base.revision === this.revision ? this.base.text : "";
      const both = this.input.matches("textarea") ? everyLine(theirs.text, mine, base) : `${theirs.text} ${mine}`;
      const text = { mine, theirs: theirs.text, both }[target.closest("button")?.value];
      if (text === undefined) return;
      slot.replaceChildren();
      [this.theirs, this.base, this.revision, this.input.value] = [null, theirs, theirs.revision, text];
      this.changed();
      this.save();
    };
  }

  /** Takes a version that arrived while the cursor was here, if nothing was typed over it. The cursor keeps its place. */
  catchUp() {
    if (!(this.missed?.revision > this.revision) || unsaved.has(this) || this.composing) return;
    const { input, missed } = this;
    const { value: old, selectionStart: at, selectionEnd: end } = input;
    const focused = input === document.activeElement;
    const changedBelow = missed.text.startsWith(old.slice(0, at));
    const changedAbove = missed.text.endsWith(old.slice(old.slice(0, at).lastIndexOf("\n") + 1));
    // Their version would replace a selection, drop a space just typed, or leave the cursor nowhere: let it clash instead.
    if (focused && (at !== end || old !== old.trim() || !(changedBelow || changedAbove))) return;
    [input.value, this.revision, this.base] = [missed.text, missed.revision, missed];
    const place = changedBelow ? at : at + missed.text.length - old.length;
    if (focused) input.setSelectionRange(place, place);
  }
}

/** Both texts in one: the lines that they share only once, and none that either has replaced since `base`. */
function everyLine(theirs, mine, base) {
  const [old, ...sides] = [base, theirs, mine].map((text) => text.split("\n"));
  const inPlace = (line, row) => sides.some((side) => side[row] === line);
  if (sides.every((side) => side.length === old.length) && old.every(inPlace)) {
    return old.map((line, row) => sides.find((side) => side[row] !== line)?.[row] ?? line).join("\n");
  }
  const copies = (text, line) => text.filter((each) => each === line).length;
  const added = (line) => sides.some((side) => copies(side, line) > copies(old, line));
  const stands = (line) => !line.trim() || added(line) || sides.every((side) => side.includes(line));
  const [lines, own] = sides.map((side) => side.filter(stands));
  let at = 0;
  for (const line of own) {
    while (at < lines.length && !own.includes(lines[at])) at++;
    const shared = line.trim() || lines[at] === line ? lines.indexOf(line, at) : -1;
    if (shared < 0) lines.splice(at, 0, line);
    at = Math.max(at, shared) + 1;
  }
  return lines.join("\n");
}

function fieldOf(element) {
  const box = element.closest?.("[data-autosave]");
  return box && (fields.get(box) ?? new Field(box));
}

export const saveAll = () => Promise.all([...unsaved].map((field) => field.save()));

function restoreDrafts(within) {
  for (const box of within.querySelectorAll("[data-autosave]")) {
    const draft = !fields.has(box) && recall(box.id);
    if (!draft) continue;
    for (const gone of unsaved) if (gone.box.id === box.id) unsaved.delete(gone);
    const field = new Field(box);
    [field.input.value, field.revision] = [draft.text, draft.revision];
    field.changed();
  }
}

document.addEventListener("input", ({ target }) => fieldOf(target)?.changed());
document.addEventListener("focusout", ({ target }) => {
  fieldOf(target)?.catchUp();
  fieldOf(target)?.save();
});
document.addEventListener("redraw", (event) => {
  const field = fieldOf(event.target);
  const drawn = event.detail.querySelector("textarea, input");
  if (field.shutOut && !drawn.readOnly) field.save();
  const fresh = { text: drawn.value, revision: Number(event.detail.dataset.seen) };
  if (!unsaved.has(field) && document.activeElement !== field.input) return void (field.base = fresh);
  event.preventDefault();
  field.missed = fresh;
  field.catchUp();
});
// A syllable that is being put together is broken by any change to the field's value.
for (const type of ["compositionstart", "compositionend"]) {
  document.addEventListener(type, ({ target }) => fieldOf(target) && (fieldOf(target).composing = type === "compositionstart"));
}
document.addEventListener("drawn", ({ target }) => restoreDrafts(target));
document.addEventListener("reconnected", saveAll);
document.addEventListener("visibilitychange", saveAll);
restoreDrafts(document);

// On a slow connection, typing can begin before this script has arrived.
for (const early of document.querySelectorAll("[data-autosave] :is(textarea, input)")) {
  if (early.value !== early.defaultValue) fieldOf(early).changed();
}
