// Shares, of damage or of a cost, add up: changing one evens out the others, from the last.

document.addEventListener("change", ({ target }) => {
  const form = target.closest("[data-shares]");
  if (!form) return;
  const shares = [...form.querySelectorAll("select")];
  for (const other of shares.filter((each) => each !== target).reverse()) {
    const left = form.dataset.shares - shares.reduce((sum, each) => sum + Number(each.value), 0);
    other.value = Math.max(0, Math.min(Number(other.value) + left, other.length - 1));
    other.dispatchEvent(new Event("input", { bubbles: true })); // so that a redraw leaves it alone
  }
});
