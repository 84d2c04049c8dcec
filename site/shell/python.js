// One PyScript worker, and the way to call it.
import { STALL } from "./arrival.js";
import { home } from "./page.js";
import { fetchParts, handParts } from "./parts.js";
import { forgetSnapshot, giveUpSnapshots, readSnapshot } from "./snapshot.js";

const PATIENCE = 60_000; // milliseconds for Python to start
const ARRAYS = { f: Float32Array, b: Int8Array, B: Uint8Array };
const UNUSED = ["deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal"];

/** @type {any} */
let pyscript;
/** @type {Worker | undefined} */
let running;
/** False while one of PyScript's files, or the interpreter, may be what failed. */
let restartable = false;

export const canRestart = () => restartable;

/** @template T @param {Promise<T>} promise @param {number} patience @returns {Promise<T>} */
function inTime(promise, patience) {
  let timer = 0;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("Python did not answer")), patience);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** @param {string[]} urls Its entry point first. It would hang on another that failed. */
async function loadPyScript(urls) {
  // It loads every plugin that is not turned off for both of its interpreters.
  for (const tag of ["py-config", "mpy-config"]) {
    const config = document.head.appendChild(document.createElement(tag));
    config.textContent = JSON.stringify({ plugins: UNUSED.map((name) => `!${name}`) });
  }
  return (await Promise.all(urls.map((url) => import(new URL(url, home).href))))[0];
}

/** @param {import("./parts.js").Runtime} runtime @returns {Promise<any>} */
async function spawn(runtime) {
  pyscript ??= await loadPyScript(runtime.pyscript);
  const script = document.createElement("script");
  script.type = "py";
  script.textContent = runtime.script;
  script.setAttribute("worker", "");
  const interpreter = new URL(runtime.interpreter, home).href;
  script.setAttribute("config", JSON.stringify({ interpreter, sync_main_only: true }));
  return new Promise((resolve) => {
    pyscript.hooks.main.onWorker.clear();
    pyscript.hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      resolve((running = worker));
    });
    document.body.append(script);
  });
}

/** @param {[string, Uint8Array]} reply @returns {import("./frame.js").Frame} */
function decode([text, { buffer, byteOffset }]) {
  return JSON.parse(text, (_, value) => {
    if (!Array.isArray(value?.$)) return value;
    const [type, start, length] = value.$;
    const Kind = ARRAYS[/** @type {keyof ARRAYS} */ (type)];
    return new Kind(/** @type {ArrayBuffer} */ (buffer), byteOffset + start, length);
  });
}

/**
 * @param {import("./parts.js").Runtime} runtime
 * @param {(share: number) => void} onProgress
 * @param {Promise<ArrayBuffer | undefined>} [memory] A snapshot to start from, if there is one.
 */
async function startWorker(runtime, onProgress, memory) {
  running?.terminate();
  const parts = Promise.all([fetchParts(runtime, onProgress), memory]).then(
    ([fetched, snapshot]) => ({ ...fetched, snapshot }),
  );
  parts.catch(() => (restartable = Boolean(pyscript)));
  const spawned = spawn(runtime);
  const asked = spawned.then((worker) => handParts(worker, parts));
  const started = spawned.then((worker) => worker.ready);
  // The scripts are small, so they are overdue soon after the parts are in.
  await Promise.race([asked, started, parts.then(() => inTime(asked, STALL))]);
  restartable = true;
  return Promise.race([started, parts.then(() => inTime(started, PATIENCE))]);
}

/**
 * Start Python afresh. Gives the function that turns an action into a frame.
 * @param {import("./parts.js").Runtime} runtime
 * @param {(share: number) => void} onProgress
 */
export async function startPython(runtime, onProgress) {
  const memory = readSnapshot(runtime);
  // Whatever goes wrong, the snapshot may be why, so the next start does without it.
  const worker = await startWorker(runtime, onProgress, memory).catch(async (error) => {
    if (!(await memory)) throw error;
    await forgetSnapshot();
    const afresh = await startWorker(runtime, onProgress);
    await giveUpSnapshots(runtime);
    return afresh;
  });
  return async (/** @type {import("./engine.js").Action} */ { data, ...action }) => {
    try {
      return decode(await worker.sync.act(JSON.stringify(action), ...(data ? [data] : [])));
    } catch (error) {
      await forgetSnapshot();
      throw error;
    }
  };
}
