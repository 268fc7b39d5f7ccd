// Links that start with "?" change the main column without loading the page again.

import { saveAll } from "./autosave.js";
import { step, stepped, unstep } from "./back.js";
import { catchUp, listen } from "./live.js";
import { closePanel } from "./panel.js";
import { answered } from "./perform.js";
import { showTab } from "./tabs.js";
import { explain } from "./why.js";
import { word } from "./words.js";

export async function go(query, link) {
  await saveAll();
  // A choice still in the queue reads its revision from the view that it was made in.
  await answered();
  const from = location.href;
  closePanel();
  if (query !== location.search) step(query);
  await catchUp();
  const failed = !document.getElementById("offline").hidden;
  // Stay put, or the view would change by itself whenever the connection came back.
  if (failed && from !== location.href) unstep(from);
  listen();
  if (failed) return explain(word("unsent"), link);
  showTab("main");
  const main = document.getElementById("main");
  main.scrollTop = 0; // also where the address stays the same, as when a build is finished
  if (link?.dataset.section) document.getElementById(link.dataset.section)?.scrollIntoView();
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"), link);
});
addEventListener("popstate", () => stepped() && go(location.search));
