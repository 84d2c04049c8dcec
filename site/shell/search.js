// The Search page. No other page loads this, and the passages are fetched at the first key press.
import MiniSearch from "minisearch";
import { byId, home } from "./page.js";

/** @typedef {{url: string, page: string, title: string, text: string, weight: number}} Passage */

const MOST = 25; // results
const [LEAD, SNIPPET] = [60, 230]; // letters before the first match, and in all
const field = /** @type {HTMLInputElement} */ (byId("sought"));
const status = byId("search-status");
/** @type {Promise<MiniSearch> | undefined} */
let loading;

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function load() {
  await new Promise((onload, onerror) => {
    document.head.append(make("script", { src: field.dataset.index, onload, onerror }));
  });
  /** @type {Passage[]} */
  const passages = /** @type {any} */ (self).PASSAGES;
  const index = new MiniSearch({
    idField: "url",
    fields: ["title", "text"],
    storeFields: ["page", "title", "text", "weight"],
    searchOptions: {
      boost: { title: 2 },
      prefix: (word) => word.length > 2,
      boostDocument: (_id, _word, stored) => Number(stored?.weight),
    },
  });
  index.addAll(passages);
  return index;
}

/** The text from a little before the first of these words, with each marked. @param {string} text @param {string[]} words */
function marked(text, words) {
  const pieces = text.split(/([\p{L}\p{M}\p{N}]+)/u);
  const found = (/** @type {string} */ piece) => words.includes(piece.toLowerCase());
  let start = Math.max(pieces.findIndex(found), 0);
  for (let lead = 0; start > 0 && (lead < LEAD || start % 2 === 0); ) lead += pieces[--start].length;
  let room = SNIPPET;
  const shown = pieces.slice(start).filter((piece) => (room -= piece.length) >= 0);
  const nodes = shown.map((piece) => (found(piece) ? make("mark", {}, piece) : piece));
  return [start > 1 ? "… " : start ? pieces[0] : "", ...nodes, room < 0 ? " …" : ""];
}

/** The best passage of each section. @param {MiniSearch} index @param {string} sought */
function best(index, sought) {
  // Only if nothing holds every word do we forgive a misspelling, and then a missing word.
  const fuzzy = (/** @type {string} */ word) => word.length > 3 && 0.25;
  /** @type {import("minisearch").SearchOptions[]} */
  const ways = [{ combineWith: "AND" }, { combineWith: "AND", fuzzy }, { fuzzy }];
  const hits = ways.map((way) => index.search(sought, way)).find((each) => each.length) ?? [];
  const seen = new Set();
  return hits.filter(({ page, title }) => seen.size < seen.add(`${page}\n${title}`).size).slice(0, MOST);
}

async function search() {
  let index;
  try {
    index = await (loading ??= load());
  } catch {
    loading = undefined;
    status.textContent = status.dataset.failed ?? "";
    return;
  }
  const sought = field.value.trim();
  const hits = best(index, sought);
  const items = hits.map(({ id, page, title, text, terms }) => {
    const link = make("a", { href: new URL(id, home).href }, ...marked(title, terms));
    return make("li", {}, link, make("small", {}, page === title ? "" : page), make("p", {}, ...marked(text, terms)));
  });
  byId("found").replaceChildren(...items);
  const { some = "", none = "" } = status.dataset;
  // A word's first letters match nothing yet, and the same words again would be announced again.
  const told = hits.length ? some.replace("{count}", String(hits.length)) : /^[a-z]{0,2}$/i.test(sought) ? "" : none;
  if (status.textContent !== told) status.textContent = told;
  // Kept in the history, not the address, so that Back returns here and no host hears of it.
  history.replaceState(sought, "");
}

field.addEventListener("input", search);
field.value ||= history.state ?? "";
if (field.value) search();
