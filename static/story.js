// The story's pages: times in the reader's own zone, the words that were searched for, and filters that apply as they are chosen.

const language = document.documentElement.lang;
const day = new Intl.DateTimeFormat(language, { dateStyle: "long" });
const moment = new Intl.DateTimeFormat(language, { month: "numeric", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const longAgo = new Intl.DateTimeFormat(language, { dateStyle: "short" });

function localise() {
  for (const time of document.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const brief = at.getFullYear() === new Date().getFullYear() ? moment : longAgo;
    time.textContent = ("clock" in time.dataset ? brief : day).format(at);
  }
}

function highlight() {
  const words = new URLSearchParams(location.search).get("q")?.normalize("NFKC").match(/\S+/g);
  if (!words || !CSS.highlights) return;
  const wanted = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "gi");
  const found = new Highlight();
  for (const line of document.querySelectorAll(".found .what")) {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      for (const { 0: word, index } of text.data.matchAll(wanted)) {
        found.add(new StaticRange({ startContainer: text, startOffset: index, endContainer: text, endOffset: index + word.length }));
      }
    }
  }
  CSS.highlights.set("found", found);
}

for (const dress of [localise, highlight]) {
  dress();
  document.addEventListener("htmx:afterSettle", dress);
}
// Back would otherwise show the filter that led away, over results that lack it.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("[data-sends-itself]")?.reset());
document.addEventListener("change", ({ target }) => target.matches("[data-sends-itself] select") && target.form.requestSubmit());
