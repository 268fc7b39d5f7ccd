// Keeps the page level with the server: by socket where it can, and by polling where it cannot.

import { addLines, lists, offerUndos } from "./log.js";
import { morph, replace } from "./morph.js";

const SEAT_GONE = 4403;
const SILENCE = 50_000; // the server sends a heartbeat every 20 seconds
const RETRY = 2_000;

let seq = Number(document.body.dataset.seq);
let drawn = JSON.parse(document.body.dataset.drawn);
let view = location.search; // the view that the main column shows
let socket, timer;

/** What this page is showing, so that the server sends only the rest. */
export function standing() {
  const query = new URLSearchParams(location.search);
  query.set("since", seq);
  query.set("drawn", Object.entries(drawn).map((pair) => pair.join(":")).join(","));
  query.set("language", document.documentElement.lang);
  return query;
}

/** `asked` is the view that the update was drawn for. */
export function apply(update, asked) {
  if (update.seq < seq || asked !== location.search) return;
  const moved = update.seq > seq;
  for (const [id, html] of Object.entries(update.regions)) {
    const draw = id === "main" && view !== asked ? replace : morph;
    if (draw === replace || drawn[id] !== update.digests[id]) draw(document.getElementById(id), html);
    drawn[id] = update.digests[id];
  }
  addLines(lists.table_talk, update.table_talk, update.fresh_log);
  addLines(lists.story, update.log, update.fresh_log);
  offerUndos(update.overtaken);
  if (update.fresh_log) drawn.log = update.digests.log;
  [seq, view] = [update.seq, asked];
  document.dispatchEvent(new CustomEvent("updated", { detail: update }));
  if (moved) document.dispatchEvent(new Event("table-changed"));
  // The socket cannot know what an action's reply has drawn in the meantime.
  if (Object.keys(drawn).some((id) => drawn[id] !== update.digests[id])) catchUp();
}

export async function catchUp() {
  const asked = location.search;
  const polling = socket?.readyState === WebSocket.OPEN ? "" : "&polling";
  try {
    const reply = await fetch(`updates/?${standing()}${polling}`, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15_000) });
    if (reply.status === 404) return location.reload();
    if (reply.ok) apply(await reply.json(), asked);
    connected(reply.ok);
  } catch {
    connected(false);
  }
}

export function connected(yes) {
  const notice = document.getElementById("offline");
  if (notice.hidden === yes) return;
  notice.hidden = yes;
  if (yes) document.dispatchEvent(new Event("reconnected"));
  else after(RETRY, recover); // the socket may be up, and have nothing to say
}

/** Opens the socket afresh, for the view in the address bar. */
export function listen() {
  const asked = location.search;
  const address = new URL(`live/?${standing()}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const old = socket;
  const mine = (socket = new WebSocket(address));
  // Closing the old one only now keeps this member from flickering out of "who is here".
  mine.onopen = () => old?.close();
  mine.onmessage = ({ data }) => {
    if (mine !== socket) return;
    after(SILENCE, recover);
    connected(true);
    const message = data && JSON.parse(data);
    if (message.typist) document.dispatchEvent(new CustomEvent("typist", { detail: message }));
    else if (message) apply(message, asked);
  };
  mine.onclose = ({ code }) => {
    old?.close();
    if (mine !== socket) return;
    if (code === SEAT_GONE) location.reload();
    else after(RETRY * (0.5 + Math.random()), recover);
  };
  after(RETRY * 2, recover);
}

/** Says a word to the other open pages, if the socket is up. */
export const signal = (word) => socket?.readyState === WebSocket.OPEN && socket.send(word);

function after(delay, work) {
  clearTimeout(timer);
  timer = setTimeout(work, delay);
}

async function recover() {
  await catchUp();
  listen();
}

addEventListener("online", recover);
addEventListener("offline", () => connected(false));
addEventListener("pageshow", ({ persisted }) => persisted && recover());
document.addEventListener("visibilitychange", () => document.hidden || recover());
listen();
