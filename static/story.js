// The story's pages: times in the reader's own zone, and filters that apply as they are chosen.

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

localise();
document.addEventListener("htmx:afterSettle", localise);
document.addEventListener("change", ({ target }) => target.matches("[data-sends-itself] select") && target.form.requestSubmit());
