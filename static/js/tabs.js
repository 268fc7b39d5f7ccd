// The phone's three tabs.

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
}

const tabs = document.getElementById("tabs");
tabs.addEventListener("click", ({ target }) => target.closest("button[data-tab]") && showTab(target.closest("button").dataset.tab));
tabs.addEventListener("drawn", mark);
mark();
