// The learner's own files: keeping them on the device, and handing them back.
import { clear, createStore, entries, promisifyRequest } from "idb-keyval";
import { inLms } from "./lms.js";
import { root } from "./page.js";
import { course } from "./storage.js";

/** @typedef {[string, Uint8Array][]} Files By key. An empty one has been deleted. */

// Names the version in its folder, as in py/learnloop/kit/versions.py.
const VERSION = /^(lab\/.*\/)\.version$/;

function database() {
  if (inLms) throw new Error("Under an LMS, nothing is kept on the device");
  return createStore(course, "files");
}
/** @type {import("idb-keyval").UseStore | undefined} */
let store;
/** The files as this page's Python has them. @type {Map<string, Uint8Array>} */
let kept = new Map();
let failed = false;
/** @type {(key: string, data: Uint8Array) => void} */
let tell = () => {};

/** @param {IDBObjectStore} shelf @param {Files} files */
function write(shelf, files) {
  for (const [key, bytes] of files) {
    if (bytes.length) shelf.put(bytes, key);
    else shelf.delete(key);
  }
}

/** @param {Uint8Array | undefined} bytes */
const text = (bytes) => new TextDecoder().decode(bytes);

/**
 * Move another tab's version out of this folder, and put the whole of ours in.
 * @param {IDBObjectStore} shelf @param {string} folder @param {string} name @param {Files} ours
 */
async function makeWay(shelf, folder, name, ours) {
  const inside = IDBKeyRange.bound(folder, `${folder}\uffff`);
  const [keys, values] = await Promise.all([shelf.getAllKeys(inside), shelf.getAll(inside)].map(promisifyRequest));
  /** @type {Files} */
  const theirs = name ? keys.map((key, place) => [`spare/${name}/${key}`, values[place]]) : [];
  shelf.delete(inside);
  write(shelf, [...theirs, ...ours.filter(([key]) => key.startsWith(folder))]);
  return theirs;
}

/** One transaction looks and writes, so no other tab can come between. @param {Record<string, Uint8Array>} files */
export async function keepFiles(files) {
  // Each is a view of the whole frame, which must not be stored along with it.
  /** @type {Files} */
  const copies = Object.entries(files).map(([key, bytes]) => [key, bytes.slice()]);
  const before = kept;
  const ours = (kept = new Map([...kept, ...copies]));
  try {
    const moved = await (store ??= database())("readwrite", async (shelf) => {
      /** @type {Files} */
      const moved = [];
      for (const [key, bytes] of copies) {
        const folder = key.match(VERSION)?.[1];
        const found = folder && text(await promisifyRequest(shelf.get(key)));
        if (found === undefined || found === text(before.get(key)) || found === text(bytes)) continue;
        moved.push(...(await makeWay(shelf, folder ?? "", found, [...ours])));
      }
      write(shelf, copies);
      await promisifyRequest(shelf.transaction);
      return moved;
    });
    for (const [key, bytes] of moved) tell(key, bytes);
  } catch {
    failed = true;
    root.dataset.storage = "failed";
  }
}

/** @returns {Promise<Files>} */
export async function everyFile() {
  const stored = await Promise.resolve()
    .then(() => entries((store ??= database())))
    .catch(() => []);
  return [...new Map([.../** @type {Files} */ (stored), ...(failed ? kept : [])])].filter(([, bytes]) => bytes.length);
}

/**
 * The files of one page, other versions included.
 * @param {string} folder @param {typeof tell} onMoved Hears of those that are put aside later.
 */
export async function keptFiles(folder, onMoved) {
  tell = onMoved;
  kept = new Map((await everyFile()).filter(([key]) => `/${key}`.includes(`/${folder}`)));
  return [...kept];
}

export async function eraseFiles() {
  kept.clear();
  try {
    await clear((store ??= database()));
  } catch {
    // Storage is denied, so it holds nothing.
  }
}

/** @param {string} name @param {string | Uint8Array} contents */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (contents)]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
