// Assets that a page can start without. They are fetched when Python asks, or in a quiet moment.
import { root } from "./page.js";
import { withParts } from "./parts.js";

/** @type {Record<string, import("./parts.js").Part>} */
let parts = {};
/** @type {Map<string, Promise<Blob | void>>} */
const fetches = new Map();
/** Who wants to hear how each is getting on. @type {Map<string, (share: number) => void>} */
const watchers = new Map();

/** @param {typeof parts} late @returns {string[]} Their names. */
export const expectLate = (late) => Object.keys((parts = late));

/** Gives nothing if it fails, and then the next call tries afresh. @param {string} name */
function fetchOnce(name) {
  const tell = (/** @type {number} */ share) => watchers.get(name)?.(share);
  const fetching =
    fetches.get(name) ??
    withParts([parts[name]], tell, async (fetchPart) => (await fetchPart(parts[name])).blob()).catch(
      () => void fetches.delete(name),
    );
  fetches.set(name, fetching);
  return fetching;
}

/** Fetch them all now, so that they are at hand if the network goes. */
export async function fetchLate() {
  const blobs = await Promise.all(Object.keys(parts).map(fetchOnce));
  root.dataset.late = blobs.every(Boolean) ? "ready" : "no";
}

/** @param {string} name @param {typeof import("./engine.js").send} send */
export async function handOver(name, send) {
  watchers.set(name, (share) => send({ do: "fetching", name, share }, name));
  const buffer = await fetchOnce(name).then((blob) => blob?.arrayBuffer()).catch(() => void fetches.delete(name));
  watchers.delete(name);
  send({ do: "fetched", name, data: buffer && new Uint8Array(buffer) });
}
