// The module that PyScript takes for Pyodide's own. Run as a worker by itself, it makes a snapshot.
import { boot } from "./boot.js";

export { version } from "pyodide";

// PyScript opens IndexedDB for a package cache that we never use. That costs time, and throws
// where storage is denied, so this worker gets a database that is always empty.
/** @param {unknown} result */
function answered(result) {
  /** @type {{onsuccess?: (event: object) => void}} */
  const request = {};
  queueMicrotask(() => request.onsuccess?.({ target: { result } }));
  return request;
}
const noKeys = { getAllKeys: () => answered([]) };
const empty = { transaction: () => ({ objectStore: () => noKeys }), close() {} };
Object.defineProperty(self, "indexedDB", { value: { open: () => answered(empty) } });

/** @type {Promise<import("./boot.js").Parts & {imports: string}>} */
const handedOver = new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  /** @type {any} */ (self).postMessage("learnloop:parts", [port2]);
});

/** @param {object} options PyScript's */
export const loadPyodide = async (options) => boot(await handedOver, options);

async function makeSnapshot() {
  const parts = await handedOver;
  const pyodide = await boot(parts, { _makeSnapshot: true });
  pyodide.runPython(parts.imports);
  const { buffer } = pyodide.makeMemorySnapshot();
  /** @type {any} */ (self).postMessage(buffer, [buffer]);
}

if (self.name === "snapshot") makeSnapshot().catch(reportError);
