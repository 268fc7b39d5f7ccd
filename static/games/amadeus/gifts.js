// Typing in gifts: keys for a condition's colours, and a search of the campaign's list.

const panel = document.getElementById("panel");

panel.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-condition] button");
  if (!key) return;
  const field = key.closest("[data-condition]").querySelector("input");
  field.value = `${field.value} ${key.textContent.trim()}`.trim();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// The form stays open and is cleared for the next gift.
panel.addEventListener("reset", ({ target }) => target.querySelector("[data-condition]") && target.elements.name.focus());

const squeeze = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

function search() {
  const wanted = squeeze(document.getElementById("gift-search")?.value ?? "");
  for (const gift of panel.querySelectorAll("[data-kept-gift]")) gift.hidden = !squeeze(gift.textContent).includes(wanted);
}

panel.addEventListener("input", search);
panel.addEventListener("drawn", search);
