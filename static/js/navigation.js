// Links that start with "?" change the main column without loading the page again.

import { saveAll } from "./autosave.js";
import { step, stepped, unstep } from "./back.js";
import { catchUp, listen } from "./live.js";
import { closePanel } from "./panel.js";
import { answered } from "./perform.js";
import { showTab } from "./tabs.js";
import { explain } from "./why.js";
import { word } from "./words.js";

let moves = 0;
let tabs = 0; // how often the tab has been changed
let left = null; // the address of the view on the screen, while the address bar is ahead of it

export function go(query, link) {
  moves++;
  closePanel();
  return goLater()(query, link);
}

/** Gives a `go` that yields to whatever the person does from now on: another move, another tab, or typing. */
export function goLater() {
  const [move, tab, focused] = [moves, tabs, document.activeElement];
  return async (query, link) => {
    await saveAll();
    // A choice still in the queue reads its revision from the view that it was made in.
    await answered();
    if (move !== moves) return;
    if (query !== location.search) {
      left ??= location.href;
      step(query);
    }
    await catchUp();
    if (move !== moves) return;
    const failed = !document.getElementById("offline").hidden;
    // Stay put, or the view would change by itself whenever the connection came back.
    if (failed && left) unstep(left);
    left = null;
    listen();
    if (failed) return explain(word("unsent"), link);
    if (tab !== tabs || (document.activeElement !== focused && document.activeElement.matches("textarea, input"))) return;
    const main = document.getElementById("main");
    showTab("main");
    main.scrollTop = 0; // also where the address stays the same, as when a build is finished
    if (link?.dataset.section) document.getElementById(link.dataset.section)?.scrollIntoView();
    if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
  };
}

document.addEventListener("tab", () => tabs++);
document.addEventListener("updated", () => (left = null));
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"), link);
});
addEventListener("popstate", () => {
  if (!stepped()) return;
  left = null;
  go(location.search);
});
