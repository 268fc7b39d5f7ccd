// Sends actions one at a time, in the order they were asked for, each under a key that makes a retry harmless.

import { apply, catchUp, connected, standing } from "./live.js";
import { word } from "./words.js";

const TRIES = 3;
const UNANSWERED_FOR = 120_000;

let queue = Promise.resolve();
let last; // the request sent most recently, and its body
const unanswered = new Map(); // requests that may or may not have arrived: each one's key, and the timer that forgets it

// Over plain HTTP there is no crypto.randomUUID.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** From the cookie first, since signing in on another tab replaces the one that the page came with. */
export const csrfToken = () => document.cookie.match(/(?:^|; )yestersheet_csrf=([^;]+)/)?.[1] ?? document.body.dataset.csrf;

/** Resolves to `{result}` or `{error}`. `given` may be a function, to be read when the action's turn comes. */
export function perform(name, given) {
  const turn = queue.then(() => send(name, new URLSearchParams(typeof given === "function" ? given() : given)));
  queue = turn.catch(() => {});
  return turn;
}

/** Resolves once everything asked for so far has been answered. */
export const answered = () => queue;

const butForRevision = (request) => request.replace(/\brevision=\d+/g, "");

async function send(name, body) {
  // If only its answer was lost, the last request has since changed the revision that the same tap sends.
  if (unanswered.has(last?.request) && butForRevision(last.request) === butForRevision(`${name}?${body}`)) body = last.body;
  const request = `${name}?${body}`;
  last = { request, body };
  const earlier = unanswered.get(request);
  const key = earlier?.key ?? newKey();
  clearTimeout(earlier?.timer);
  unanswered.delete(request);
  for (let tried = 0; tried < TRIES; tried++) {
    const asked = location.search;
    const answer = await post(name, body, key);
    if (answer?.failed) {
      // The server may have failed after the commit, so tapping again must be the same request.
      keep(request, key);
      return answer;
    }
    if (answer) {
      connected(true);
      if (answer.update) apply(answer.update, asked);
      else if (answer.error.code === "stale") await catchUp();
      return answer;
    }
    if (!navigator.onLine) break;
    await new Promise((resume) => setTimeout(resume, 400 * tried));
  }
  keep(request, key);
  connected(false);
  return { error: { code: "offline", message: word("unsent") } };
}

function keep(request, key) {
  unanswered.set(request, { key, timer: setTimeout(() => unanswered.delete(request), UNANSWERED_FOR) });
}

function post(name, body, key) {
  const headers = { "HX-Request": "true", "Idempotency-Key": key, "X-CSRFToken": csrfToken() };
  return fetch(`do/${name}/?${standing()}`, { method: "POST", body, headers, signal: AbortSignal.timeout(25_000) })
    .then(async (reply) => ({ ...(await reply.json()), failed: reply.status >= 500 }))
    .catch(() => null);
}
