// Back closes an open dialog, as on a phone's own screens, by using up a spare entry in the history.
// Closing a dialog in another way leaves that entry, since going back is slow and would race with the next tap.

const dialogs = [...document.querySelectorAll("dialog")];
const topmost = () => dialogs.findLast((dialog) => dialog.open);

let onSpare = Boolean(history.state?.spare);
let shown = location.href;

function keepSpare() {
  if (topmost() && !history.state?.spare) history.pushState({ spare: true }, "");
  onSpare = Boolean(history.state?.spare);
  shown = location.href;
}

function enter(method, state, address) {
  history[method](state, "", address);
  keepSpare();
}

/** Moves to another view, in the spare entry's place if there is one. */
export const step = (query) => enter(onSpare ? "replaceState" : "pushState", null, query);

/** Takes a step back to `address`. Its entry stays, as a spare one. */
export const unstep = (address) => enter("replaceState", { spare: true }, address);

/** After Back or Forward: whether it leads to another view. */
export function stepped() {
  const moved = location.href !== shown;
  const spent = onSpare && !moved;
  if (spent && !topmost()) history.back();
  for (const dialog of moved ? dialogs : [topmost()]) dialog?.close();
  keepSpare();
  return moved;
}

for (const dialog of dialogs) new MutationObserver(keepSpare).observe(dialog, { attributeFilter: ["open"] });
