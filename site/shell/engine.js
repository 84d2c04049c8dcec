// Sends actions to Python one at a time, in order, and shows the frames that come back.
import { everyFile, keptFiles } from "./files.js";
import { showFrame } from "./frame.js";
import { expectLate, handOver } from "./late.js";
import { narrate } from "./narrator.js";
import { byId, root } from "./page.js";
import { startPython } from "./python.js";
import { readAll } from "./storage.js";
import { say } from "./voice.js";

/** @typedef {{do: string, lab?: string, [argument: string]: unknown}} Action */

const NOTICED = 33; // milliseconds
const SLOW = 3000;
const STOPPED = Symbol();

/** @type {{action: Action, replaces?: string, field?: Element}[]} */
const waiting = [];
/** When each busy lab last had a tick. @type {Map<string, number>} */
const busy = new Map();
/** @type {((action: Action) => Promise<import("./frame.js").Frame>) | undefined} */
let call;
/** @type {(reason: unknown) => void} */
let abandon = () => {};
let working = false;
let tickAsked = false;
let hurry = false;

/**
 * Actions sent before Python is ready wait for it.
 * @param {Action} action
 * @param {string} [replaces] Of neighbours with the same such name, only the last is sent.
 * @param {Element} [field] The one whose value this is. Until it is sent, no frame changes that field.
 */
export function send(action, replaces, field) {
  if (replaces && waiting.at(-1)?.replaces === replaces) waiting.pop();
  waiting.push({ action, replaces, field });
  work();
}

/** Show that Python is working, and after a while offer to stop it. @param {Action} action */
async function patiently(action) {
  const lab = action.lab ? byId(action.lab) : undefined;
  const soon = setTimeout(() => lab?.toggleAttribute("data-working", action.do !== "tick"), NOTICED);
  const late = setTimeout(() => (root.dataset.slow = ""), SLOW);
  try {
    return await new Promise((resolve, reject) => {
      abandon = reject;
      call?.(action).then(resolve, reject);
    });
  } finally {
    [soon, late].forEach(clearTimeout);
    lab?.removeAttribute("data-working");
    delete root.dataset.slow;
  }
}

/** @param {Action} action */
async function perform(action) {
  /** @type {import("./frame.js").Frame} */
  const frame = await patiently(action);
  for (const [lab, wanted] of Object.entries(frame.busy)) {
    if (!wanted) busy.delete(lab);
    else if (!busy.has(lab)) busy.set(lab, performance.now());
  }
  hurry = frame.hurry;
  if (frame.narration) narrate(frame.narration, send);
  for (const name of frame.fetch) handOver(name, send);
  if (frame.gather) gather();
  showFrame(frame, new Set(waiting.map(({ field }) => field)));
}

/** Hand Python every file on the device, for it to export. */
async function gather() {
  for (const [key, data] of await everyFile()) send({ do: "gathered", key, data });
  send({ do: "export_gathered" });
}

async function work() {
  if (working || !call) return;
  working = true;
  const began = performance.now();
  try {
    for (let next; (next = waiting.shift()); ) await perform(next.action);
  } catch (error) {
    fail(error);
  }
  working = false;
  if (!busy.size) return;
  // Heavy work goes straight on; light work keeps time with the screen.
  if ((hurry || performance.now() - began > 16) && !document.hidden) tick();
  else askForTick();
}

function askForTick() {
  if (tickAsked) return;
  tickAsked = true;
  requestAnimationFrame(() => {
    tickAsked = false;
    if (!working && busy.size) tick();
  });
}

function tick() {
  // Asking now puts the next tick ahead of this one's painting, so Python works while we paint.
  askForTick();
  const now = performance.now();
  for (const [lab, last] of busy) {
    busy.set(lab, now);
    waiting.push({ action: { do: "tick", lab, seconds: (now - last) / 1000 } });
  }
  work();
}

/** @param {unknown} error */
function fail(error) {
  call = undefined;
  busy.clear();
  if (error === STOPPED) return;
  console.error(error);
  root.dataset.python = "failed";
  say(byId("python-failed").textContent ?? "");
}

/** Give up on the action in hand, and on those behind it, save what was typed or set. Only `start` can follow. */
export async function stop() {
  waiting.splice(0, Infinity, ...waiting.filter(({ action }) => action.do === "set"));
  abandon(STOPPED);
  await new Promise((resolve) => setTimeout(resolve));
}

export async function start() {
  const { lesson, runtime } = JSON.parse(byId("page-data").textContent ?? "");
  const bar = /** @type {HTMLProgressElement} */ (byId("python-progress"));
  root.dataset.python = "loading";
  working = true;
  try {
    // The last tenth of the bar is for starting what has been fetched.
    call = await startPython(runtime, (share) => (bar.value = 0.9 * share));
    // Read only now, as another tab may have saved while Python was starting.
    const files = lesson.files ? await keptFiles(`lab/${lesson.slug}/`, (key, data) => send({ do: "file", key, data })) : [];
    await perform({ do: "open", lesson, stored: readAll(), address: location.href });
    for (const name of expectLate(runtime.late)) await perform({ do: "absent", name });
    for (const [key, data] of files) await perform({ do: "file", key, data });
    await perform({ do: "start" });
    if (location.hash) await perform({ do: "follow", link: location.hash });
    root.dataset.python = "ready";
    delete root.dataset.waiting;
    performance.mark("learnloop:ready");
  } catch (error) {
    fail(error);
  }
  working = false;
  work();
}
