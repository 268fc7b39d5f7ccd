// The phone's three tabs.

const narrow = matchMedia("(max-width: 999px)");

export function showTab(name) {
  document.body.dataset.tab = name;
  if (name === "talk") delete document.body.dataset.unread;
  mark();
  document.dispatchEvent(new Event("tab"));
}

function mark() {
  for (const tab of document.querySelectorAll("#tabs [data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === document.body.dataset.tab ? "page" : null;
  }
  // A screen reader's way to the main part leads to the tab on show, since the sheet is then hidden.
  for (const [id, usual] of [["party", "navigation"], ["talk", "region"]]) {
    document.getElementById(id).setAttribute("role", narrow.matches && document.body.dataset.tab === id ? "main" : usual);
  }
}

const tabs = document.getElementById("tabs");
tabs.addEventListener("click", ({ target }) => target.closest("button[data-tab]") && showTab(target.closest("button").dataset.tab));
tabs.addEventListener("drawn", mark);
narrow.addEventListener("change", mark);
mark();
