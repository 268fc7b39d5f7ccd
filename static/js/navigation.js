// Links that start with "?" change the main column without loading the page again.

import { saveAll } from "./autosave.js";
import { catchUp, listen } from "./live.js";
import { showTab } from "./tabs.js";

export async function go(query) {
  await saveAll();
  if (query !== location.search) history.pushState(null, "", query);
  await arrive();
}

async function arrive() {
  document.getElementById("panel").close();
  await catchUp();
  listen();
  showTab("main");
  const main = document.getElementById("main");
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
addEventListener("popstate", arrive);
