// Makes the field respond to a finger, a mouse and the keyboard. The server draws it and judges every move.

import { lower } from "../../js/lowering.js";
import { go } from "../../js/navigation.js";
import { perform } from "../../js/perform.js";
import { explain } from "../../js/why.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAST_ROOM = 200; // pixels; a phone on its side has less above the open checks

let shown, picked, turn, cursor, stroke;
const moving = new Set(); // a second move would set out from a square that the page does not yet show

const byId = (id) => document.getElementById(id);
const tool = () => document.querySelector('#fight [name="tool"]:checked')?.value ?? "play";
const paints = () => !["play", "place"].includes(tool());
const named = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);
const placeOf = (square) => [square.charCodeAt(0) - 97, square.slice(1) - 1];
const tokenAt = (square) => byId("board").querySelector(`[data-at="${square}"]`);
const inHand = () => picked ?? (tool() === "play" && byId("board").dataset.mover);

function within([x, y]) {
  const { width, height } = byId("board").viewBox.baseVal;
  return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

function under({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  return within([Math.floor(x), Math.floor(y)]);
}

/** Scrolls a field that is larger than its frame, and never the page. */
function centre(token) {
  if (!token) return;
  const frame = token.closest(".board-frame");
  const [inner, outer] = [token, frame].map((each) => each.getBoundingClientRect());
  frame.scrollBy(inner.x - outer.x - (outer.width - inner.width) / 2, inner.y - outer.y - (outer.height - inner.height) / 2);
}

const firstLook = (board) => [".active", ".mine", ""].map((which) => board.querySelector(`.token${which}`)).find(Boolean);

/** Keeps the letters and numbers at the edges of what is in view. */
function pinAxes(board) {
  const { scrollLeft, scrollTop } = board.parentElement;
  const square = board.getBoundingClientRect().width / board.viewBox.baseVal.width || 1;
  byId("letters").setAttribute("transform", `translate(0 ${scrollTop / square})`);
  byId("numbers").setAttribute("transform", `translate(${scrollLeft / square} 0)`);
}

// Whoever may move is offered a way to the field while it is out of sight. A field that leaves the page is reported too.
const sight = new IntersectionObserver((seen) => document.body.toggleAttribute("data-field-in-sight", seen.at(-1).intersectionRatio >= 0.5), { threshold: 0.5 });

/** Puts back what only this browser knows, after each redraw. */
function show() {
  const board = byId("board");
  if (!board) return;
  // A redraw can keep the board and still replace its frame.
  sight.disconnect();
  sight.observe(board.parentElement);
  if (board !== shown || turn !== board.dataset.turn) {
    // Someone else's turn leaves the view, and a cursor in use, where they are.
    if (board !== shown || board.dataset.mover) centre(firstLook(board));
    if (board.dataset.mover || document.activeElement !== board) cursor = null;
    [shown, turn, picked] = [board, board.dataset.turn, null];
  }
  if (!byId(`token-${picked}`)) picked = null;
  for (const reach of board.querySelectorAll(".reach")) reach.classList.toggle("shown", tool() === "play" && reach.dataset.of === inHand());
  for (const token of board.querySelectorAll(".token")) token.classList.toggle("picked", token.id === `token-${picked}`);
  pinAxes(board);
  const start = firstLook(board);
  cursor = within(cursor ?? (start ? placeOf(start.dataset.at) : [0, 0]));
  byId("cursor").setAttribute("transform", `translate(${cursor})`);
  if (byId("square").textContent) say();
}

function say() {
  const [x, y] = cursor;
  const marks = [...byId("board").querySelectorAll(":scope > [data-says], .shown [data-says]")];
  const here = marks.filter((path) => path.isPointInFill(Object.assign(byId("board").createSVGPoint(), { x: x + 0.5, y: y + 0.5 })));
  const words = [named(cursor).toUpperCase(), tokenAt(named(cursor))?.querySelector("title").textContent, ...here.map((path) => path.dataset.says)];
  const caption = words.filter(Boolean).join(" · ");
  if (byId("square").textContent !== caption) byId("square").textContent = caption; // or it would be read out again
}

async function settle(answer) {
  const { error } = await answer;
  if (!error || !byId("board")) return;
  const { x, y } = new DOMPoint(cursor[0] + 0.5, cursor[1]).matrixTransform(byId("board").getScreenCTM());
  explain(error.message, null, new DOMRect(x, y, 0, 44));
}

const paint = (squares) => settle(perform("paint", [["terrain", tool()], ...squares.map((square) => ["squares[]", square])]));

async function tap() {
  const square = named(cursor);
  const fighter = tokenAt(square)?.id.replace("token-", "");
  const character = inHand();
  if (paints()) return paint([square]);
  if (fighter) {
    // A first tap takes up a fighter that is yours to move; any other opens their card.
    if (fighter !== picked && (tool() === "place" || byId("board").querySelector(`[data-of="${fighter}"]`))) picked = fighter;
    else byId(`fighter-${fighter}`).click();
  } else if (character && !moving.has(character)) {
    moving.add(character);
    await settle(tool() === "place" ? perform("place_fighter", { character, at: square }) : perform("move", { character, to: square }));
    moving.delete(character);
    if (picked === character) picked = null;
  }
  show();
}

const on = (type, listener) => document.addEventListener(type, (event) => event.target.closest?.("#board") && listener(event));

on("click", (event) => {
  // Quick taps on neighbouring squares count as a double tap too, and each of those is meant.
  if (stroke?.size > 1 || (event.detail > 1 && named(under(event)) === named(cursor))) return;
  cursor = under(event);
  byId("square").textContent = "";
  show();
  tap();
});

on("keydown", (event) => {
  const step = ARROWS[event.key];
  if (step) cursor = [cursor[0] + step[0], cursor[1] + step[1]];
  else if (event.key === "Escape") picked = null;
  else if (event.key === "Enter" || event.key === " ") event.repeat || tap();
  else return;
  event.preventDefault();
  show();
  say();
  byId("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
});

// A mouse paints as it drags. A finger that drags is scrolling.
on("pointerdown", (event) => (stroke = paints() && event.pointerType === "mouse" && !event.button ? new Set([named(under(event))]) : null));
on("pointermove", (event) => {
  if (!stroke || !event.buttons) return;
  stroke.add(named(under(event)));
  byId("stroke").setAttribute("d", [...stroke].map((square) => `M${placeOf(square)}h1v1h-1z`).join(""));
});
document.addEventListener("pointerup", async () => {
  if (!stroke) return;
  if (stroke.size > 1) await paint([...stroke]);
  stroke = null;
  byId("stroke")?.removeAttribute("d");
});

document.addEventListener("click", async ({ target }) => {
  if (target.id !== "to-field") return;
  await go(byId("board") ? location.search : target.value, target);
  if (byId("main").clientHeight < LEAST_ROOM) lower(true);
  byId("board")?.parentElement.scrollIntoView({ block: "nearest" });
  centre(document.querySelector(".token.active"));
});
document.addEventListener("change", ({ target }) => {
  if (target.name !== "tool") return;
  picked = null;
  show();
});
document.addEventListener("scroll", ({ target }) => target === byId("board")?.parentElement && pinAxes(byId("board")), { capture: true });
document.addEventListener("drawn", show);
show();
