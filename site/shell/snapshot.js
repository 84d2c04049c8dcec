// A copy of Python's memory, just after it has imported what every page needs. It is made once on
// the device, by a worker of its own, and holds nothing of the learner's. Later starts begin from it.
import { home, root } from "./page.js";
import { fetchParts, handParts, inflatedCache } from "./parts.js";

/** @typedef {import("./parts.js").Runtime} Runtime */

const slot = () => new URL("runtime/snapshot", home);
/** Python notes what the browser can do as it starts. @param {Runtime} runtime */
const tag = ({ snapshot }) => encodeURIComponent(`${snapshot.version} ${navigator.userAgent}`);

/** @param {Runtime} runtime */
async function kept(runtime) {
  const response = await (await inflatedCache())?.match(slot());
  return response?.headers.get("etag") === tag(runtime) ? response : undefined;
}

/** @param {Runtime} runtime @param {ArrayBuffer} memory */
async function keep(runtime, memory) {
  const response = new Response(memory, { headers: { etag: tag(runtime) } });
  await (await inflatedCache())?.put(slot(), response);
}

/** @param {Runtime} runtime */
export const readSnapshot = (runtime) =>
  kept(runtime)
    .then((response) => response?.arrayBuffer())
    .then((memory) => (memory?.byteLength ? memory : undefined))
    .catch(() => undefined);

export const forgetSnapshot = async () => (await inflatedCache())?.delete(slot()).catch(() => {});

/** An empty one stops this version from trying again in this browser. @param {Runtime} runtime */
export const giveUpSnapshots = (runtime) => keep(runtime, new ArrayBuffer(0)).catch(() => {});

/** @param {Runtime} runtime */
async function make(runtime) {
  const { imports, packages } = runtime.snapshot;
  const parts = await fetchParts({ ...runtime, packages, assets: [] }, () => {});
  const maker = new Worker(new URL(runtime.interpreter, home), { type: "module", name: "snapshot" });
  handParts(maker, Promise.resolve({ ...parts, imports }));
  const memory = await new Promise((resolve, reject) => {
    maker.onmessage = ({ data }) => data instanceof ArrayBuffer && resolve(data);
    maker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
  }).finally(() => maker.terminate());
  await keep(runtime, memory);
}

/** Make one, unless there is one already. @param {Runtime} runtime */
export async function keepSnapshot(runtime) {
  if (!(await kept(runtime))) await make(runtime);
  root.dataset.snapshot = "settled";
}
