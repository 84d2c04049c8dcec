// Turns what the learner does into actions. It knows the kinds of control, and no lab.
import { isOnHandle, plotBox } from "./canvas.js";
import { send } from "./engine.js";
import { unsent } from "./frame.js";
import { all, byId, labOf, on, root } from "./page.js";
import { listenForFiles } from "./uploads.js";
import { say } from "./voice.js";

const CHART_KEYS = /^(Arrow.*|Home|End|PageUp|PageDown|Enter|Escape| )$/;
const TAP = 6; // pixels that a pointer may slip and still be tapping

/** @param {Element} source @param {import("./engine.js").Action} action @param {string} [replaces] */
function ask(source, action, replaces) {
  if (root.dataset.python === "loading") root.dataset.waiting = "";
  send({ ...action, lab: labOf(source) }, replaces, source);
}

/** @param {HTMLInputElement} field */
function sendValue(field) {
  const custom = /** @type {HTMLElement | null} */ (field.closest("[data-change]"))?.dataset.change;
  const name = field.dataset.name ?? (field.name || undefined);
  if (!custom && !name) return;
  /** @type {unknown} */
  let value = field.type === "checkbox" ? field.checked : field.value;
  if (field.dataset.send === "stop") value = { stop: Number(value) };
  else if (field.type === "range") value = Number(value);
  unsent.delete(field);
  const action = custom ? JSON.parse(custom) : { do: "set" };
  ask(field, { ...action, name, value }, `${labOf(field)} ${action.do} ${name}`);
}

function listenToForms() {
  const eager = "[type=range], [data-eager]";
  on("click", "[data-do]", (button) => {
    // Before Python is ready the page cannot know what is allowed, so every click is kept.
    const off = button.matches("[aria-disabled=true]") && root.dataset.python === "ready";
    if (!off) ask(button, JSON.parse(button.dataset.do));
  });
  on("input", "[data-lab] :is(input, textarea)", (field) => {
    if (field.matches(eager)) sendValue(field);
    else unsent.add(field);
  });
  on("change", "[data-lab] :is(input:not([type=file]), textarea, select)", (field) => {
    if (!field.matches(eager)) sendValue(field);
  });
  on("keydown", "[data-enter]", (field, event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (field.matches("textarea") && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    sendValue(field);
    ask(field, JSON.parse(field.dataset.enter));
  });
  on("submit", "[data-question]", (form, event) => {
    event.preventDefault();
    const [value] = new FormData(form).values();
    ask(form, { do: "answer", question: form.dataset.question, value });
  });
  on("click", "[data-copy]", async (button) => {
    const field = /** @type {HTMLInputElement} */ (byId(button.dataset.copy));
    field.select();
    // Where there is no clipboard to write to, the text is left selected.
    await navigator.clipboard?.writeText(field.value).then(() => say(button.dataset.done), () => {});
  });
}

/** @param {HTMLElement} lab @param {string} name The panel to open, or "" for none. */
export function openPanel(lab, name) {
  for (const button of all("[data-panel]", lab)) {
    const open = button.dataset.panel === name;
    button.setAttribute("aria-expanded", String(open));
    byId(`${lab.id}--panel-${button.dataset.panel}`).hidden = !open;
  }
  send({ do: "open_panel", lab: lab.id, name });
}

function listenToCharts() {
  const chart = "[data-figure][tabindex]";
  /** @type {{x: number, y: number, moved: boolean} | undefined} */
  let press;

  /** @param {HTMLElement} figure @param {string} phase @param {PointerEvent} event */
  function point(figure, phase, { clientX, clientY }) {
    const { left, top, width, height } = plotBox(figure);
    if (!width || !height) return; // squeezed to nothing, in the middle of a resize
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    const where = { figure: figure.dataset.figure, phase, x, y, size: [width, height] };
    // On a pad, every point of a stroke counts.
    const passing = phase === "hover" || (phase === "drag" && !figure.matches("[data-pad]"));
    send({ do: "point", lab: labOf(figure), ...where }, passing ? phase : undefined);
  }

  on("keydown", chart, (figure, event) => {
    if (!CHART_KEYS.test(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    ask(figure, { do: "key", figure: figure.dataset.figure, key: event.key, shift: event.shiftKey });
  });
  // A finger on something movable moves it. Anywhere else it scrolls the page.
  on("touchstart", chart, (figure, event) => {
    if (isOnHandle(figure, event.touches[0])) event.preventDefault();
  });
  on("pointerdown", chart, (figure, event) => {
    if (event.button || !event.isPrimary) return;
    press = { x: event.clientX, y: event.clientY, moved: false };
    figure.setPointerCapture(event.pointerId);
    point(figure, "down", event);
  });
  on("pointermove", chart, (figure, event) => {
    if (!event.isPrimary) return;
    if (press) {
      press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP;
      if (press.moved) point(figure, "drag", event);
    } else if (root.dataset.python === "ready") {
      figure.classList.toggle("on-handle", isOnHandle(figure, event));
      point(figure, "hover", event);
    }
  });
  on("pointerup", chart, (figure, event) => {
    if (!event.isPrimary) return;
    if (press) point(figure, press.moved ? "up" : "tap", event);
    press = undefined;
  });
  on("pointercancel", chart, (figure, event) => {
    if (press && figure.matches("[data-pad]")) point(figure, "cancel", event);
    press = undefined;
  });
  on("pointerout", chart, (figure, event) => {
    if (!press && event.pointerType === "mouse") point(figure, "leave", event);
  });
}

export function listen() {
  listenToForms();
  listenToCharts();
  listenForFiles();
  on("click", "[data-skip]", (button) => byId(button.dataset.skip).focus());
  on("keydown", "[data-lab] :is(.panel, [data-panel][aria-expanded=true])", (inside, event) => {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    const lab = inside.closest("[data-lab]");
    all("[data-panel][aria-expanded=true]", lab)[0]?.focus();
    openPanel(lab, "");
  });
  on("click", "[data-panel]", (button) => {
    const open = button.getAttribute("aria-expanded") === "true";
    openPanel(button.closest("[data-lab]"), open ? "" : button.dataset.panel);
  });
}
