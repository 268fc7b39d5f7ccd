// Says why, next to the control: a refusal from the server, or the reason that a control is disabled.

const bubble = document.getElementById("why");
const GAP = 8;

let timer;

export const inSight = (element) => element?.isConnected && element.checkVisibility?.() !== false;

/** `spot` stands in for a control that has left the page since it was tapped. */
export function explain(message, control, spot) {
  const box = inSight(control) ? control.getBoundingClientRect() : spot;
  // Everything outside an open dialog is inert, and would not be read out.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(bubble);
  bubble.textContent = message;
  const { width, height } = bubble.getBoundingClientRect();
  const within = (value, most) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
  const above = box ? box.top - height - GAP : innerHeight / 2;
  bubble.style.left = within(((box ? box.left + box.right : innerWidth) - width) / 2, innerWidth - width);
  // The fields that a form's button has just sent are above it, and should stay in sight.
  const below = box && (above <= GAP || (control?.form && box.bottom + height + 2 * GAP < innerHeight));
  bubble.style.top = within(below ? box.bottom + GAP : above, innerHeight - height);
  clearTimeout(timer);
  timer = setTimeout(dismiss, 5_000 + 60 * message.length);
}

/** For problems that take a while to mend: they stay in `place`, one to a line. */
export function list(problems, place) {
  place.textContent = problems.join("\n");
  place.hidden = false;
  place.scrollIntoView({ block: "nearest" });
}

const dismiss = () => (bubble.textContent = "");

// The browser can point only at a missing field that is in sight.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), { capture: true });
document.addEventListener("pointerdown", dismiss);
document.addEventListener("keydown", ({ repeat }) => repeat || dismiss());
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest('[aria-disabled="true"]');
    if (!control) return;
    event.preventDefault();
    event.stopPropagation();
    explain(control.title, control);
  },
  { capture: true },
);
