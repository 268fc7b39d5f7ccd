// On a phone, the open checks can be lowered out of the way. They come back up for anything that needs their reader.

const checks = document.getElementById("checks");
const handle = document.getElementById("lower");

const calling = () => [...checks.querySelectorAll(".calling")].map((card) => card.id);
let called = calling();

export function lower(down) {
  handle.ariaExpanded = !down;
  if (down) checks.scrollTop = 0;
}

handle.addEventListener("click", () => lower(handle.ariaExpanded === "true"));
checks.addEventListener("click", () => lower(false));
// Not as a finger comes down, which would then lift from a button.
checks.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && lower(false));
// A phone on its side has room for the log or a check, not both.
document.addEventListener("tab", () => innerHeight <= 560 && checks.querySelector(".card") && document.body.dataset.tab === "talk" && lower(true));
checks.addEventListener("drawn", () => {
  if (!checks.querySelector(".card") || calling().some((id) => !called.includes(id))) lower(false);
  called = calling();
});
