// Calling someone back to the table: the tab's title, and a sound if they ask for one.

import { keep, recall } from "./kept.js";
import { notable, unreadCount } from "./unread.js";

const TITLE = document.title;
const toggle = document.getElementById("sound");

let waiting = document.getElementById("views").hasAttribute("data-waiting");
let audio;
let quietUntil = 0;

function retitle() {
  const count = unreadCount();
  const call = waiting ? `● ${document.getElementById("waiting-words").textContent} · ` : "";
  document.title = `${count ? `(${count}) ` : ""}${call}${TITLE}`;
}

function chime() {
  // A browser lets a page make sound only once someone has touched it.
  if (!recall("sound") || !audio || audio.currentTime < quietUntil) return;
  const now = audio.currentTime;
  const [tone, gain] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  tone.frequency.setValueAtTime(880, now + 0.09);
  gain.gain.setValueAtTime(0.15, now).exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(gain).connect(audio.destination);
  tone.start();
  tone.stop((quietUntil = now + 0.5));
}

function wake() {
  if (recall("sound")) (audio ??= new AudioContext()).resume();
}

toggle.ariaPressed = Boolean(recall("sound"));
toggle.addEventListener("click", () => {
  keep("sound", !recall("sound"));
  toggle.ariaPressed = Boolean(recall("sound"));
  wake();
  chime();
});
document.addEventListener("click", wake);
document.addEventListener("keydown", wake);
document.addEventListener("lines", ({ detail: lines }) => lines.some((line) => !line.hasAttribute("data-mine") && notable(line)) && chime());
document.addEventListener("updated", ({ detail: update }) => {
  if (update.waiting && !waiting && !document.hasFocus()) chime();
  waiting = update.waiting;
  retitle();
});
document.addEventListener("read", retitle);
retitle();
