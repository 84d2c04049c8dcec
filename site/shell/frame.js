// Shows a frame. The page is patched, not replaced, so focus and reading position stay put.
import morphdom from "morphdom";
import { forgetChart, showFigure } from "./canvas.js";
import { refreshEditors } from "./editors.js";
import { download, keepFiles } from "./files.js";
import { byId } from "./page.js";
import { reveal } from "./reading.js";
import { write } from "./storage.js";
import { playTones, say } from "./voice.js";

/**
 * @typedef {object} Frame As in py/learnloop/kit/page.py
 * @property {Record<string, string>} html
 * @property {Record<string, Record<string, string>>} attributes
 * @property {Record<string, import("./canvas.js").Figure>} figures
 * @property {Record<string, boolean>} busy
 * @property {boolean} hurry
 * @property {Record<string, string>} store
 * @property {Record<string, Uint8Array>} files
 * @property {string[]} fetch
 * @property {boolean} gather
 * @property {string} say
 * @property {import("./narrator.js").Narration | null} narration
 * @property {import("./voice.js").Tone[]} tones
 * @property {[string, string | Uint8Array] | null} download
 * @property {string} reveal
 */

/** @typedef {Set<Element | undefined>} Ahead Controls with a newer action that is still waiting. */

/** Fields typed in since they were last sent. @type {WeakSet<Element>} */
export const unsent = new WeakSet();

/**
 * Keep what the learner is in the middle of.
 * @param {any} shown @param {any} wanted @param {Ahead} ahead
 */
function keepInput(shown, wanted, ahead) {
  if (shown.matches("details")) wanted.open = shown.open;
  if (!shown.matches("textarea, input[type=text], input[type=range]")) return;
  const focused = (shown.closest(".code-field") ?? shown).contains(document.activeElement);
  const inUse = focused && (ahead.has(shown) || unsent.has(shown));
  const noNews = shown.type !== "range" && shown.defaultValue === wanted.defaultValue;
  if (inUse || noNews) wanted.value = shown.value;
}

/** @param {HTMLElement} region @param {string} html @param {Ahead} ahead */
function patch(region, html, ahead) {
  const hadFocus = region.contains(document.activeElement);
  morphdom(region, `<div>${html}</div>`, {
    childrenOnly: true,
    onBeforeElUpdated: (shown, wanted) => (keepInput(shown, wanted, ahead), true),
    onBeforeElChildrenUpdated: (shown) => !shown.matches(".chart, .code-editor"),
    onNodeDiscarded: forgetChart,
  });
  // If the control in use has gone, stay in its lab, not at the top of the page.
  if (hadFocus && document.activeElement === document.body) {
    /** @type {HTMLElement | null} */ (region.closest("[tabindex]"))?.focus({ preventScroll: true });
  }
}

/** @param {Frame} frame @param {Ahead} ahead */
export function showFrame(frame, ahead) {
  for (const [key, value] of Object.entries(frame.store)) write(key, value);
  if (Object.keys(frame.files).length) keepFiles(frame.files);
  for (const [id, html] of Object.entries(frame.html)) patch(byId(id), html, ahead);
  if (Object.keys(frame.html).length) refreshEditors();
  for (const [id, figure] of Object.entries(frame.figures)) showFigure(byId(id), figure);
  for (const [id, attributes] of Object.entries(frame.attributes)) {
    for (const [name, value] of Object.entries(attributes)) byId(id).setAttribute(name, value);
  }
  if (frame.say) say(frame.say);
  if (frame.tones.length) playTones(frame.tones);
  if (frame.download) download(...frame.download);
  if (frame.reveal) reveal(byId(frame.reveal));
}
