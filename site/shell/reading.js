// What works without Python: depth, terms explained in place, and where to go on.
import { all, byId, linked, on, root } from "./page.js";
import { readAll, readSetting, writeSetting } from "./storage.js";
import { say } from "./voice.js";

/** @param {string} depth */
function showDepth(depth) {
  root.dataset.depth = depth;
  for (const radio of all("input[name=depth]")) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === depth;
  }
}

/** Scroll to something, even if the chosen depth leaves it out. @param {HTMLElement} element */
export function reveal(element) {
  for (const depth of ["lesson", "deep"]) if (!element.offsetParent) showDepth(depth);
  element.scrollIntoView();
}

function showProgress() {
  const stored = readAll();
  const done = (/** @type {HTMLElement} */ item) => `badge/${item.dataset.lesson}` in stored;
  for (const item of all("[data-lesson]").filter(done)) item.dataset.badge = "earned";

  const cards = all("a[data-lesson]");
  const last = cards.findIndex((card) => card.dataset.lesson === readSetting("last-lesson"));
  const next = [...cards.slice(last), ...cards].find((card) => !done(card));
  if (last >= 0 && next && byId("continue")) {
    byId("continue").setAttribute("href", next.getAttribute("href") ?? "");
    byId("continue").hidden = false;
    byId("start").hidden = true;
  }
}

export function startReading() {
  showDepth(root.dataset.depth ?? "lesson");
  showProgress();
  addEventListener("pageshow", showProgress);
  const lesson = byId("badge")?.dataset.lesson;
  if (lesson) writeSetting("last-lesson", lesson);

  on("change", "input[name=depth]", ({ value }) => {
    showDepth(value);
    writeSetting("depth", value);
  });
  on("click", "[data-go-depth]", (button) => {
    // The button goes away, so move on to what it has opened.
    const hidden = all("main h2").filter((heading) => !heading.offsetParent);
    showDepth(button.dataset.goDepth);
    writeSetting("depth", button.dataset.goDepth);
    const opened = hidden.find((heading) => heading.offsetParent);
    opened?.setAttribute("tabindex", "-1");
    opened?.focus();
  });

  for (const term of all("a.term")) term.setAttribute("aria-expanded", "false");
  on("click", "a.term", (term, event) => {
    event.preventDefault();
    const meaning = term.nextElementSibling;
    meaning.hidden = !meaning.hidden;
    term.setAttribute("aria-expanded", String(!meaning.hidden));
    if (!meaning.hidden) say(meaning.textContent ?? "");
  });

  const followHash = () => {
    // A route's link sets the depth for this visit only, and where Next leads.
    const depth = ["short", "lesson", "deep"].find((name) => name === linked("depth"));
    if (depth) showDepth(depth);
    if (linked("step")) for (const way of all("[data-step]")) way.hidden = way.dataset.step !== linked("step");
    const target = byId(location.hash.slice(1));
    if (target) reveal(target);
  };
  followHash();
  addEventListener("hashchange", followHash);
}
