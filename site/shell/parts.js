// Fetches and inflates the runtime, all parts at once, while PyScript starts its worker.
import { STALL } from "./arrival.js";
import { home } from "./page.js";

/** @typedef {{url: string, size: number}} Part A gzipped file */
/**
 * @typedef {{glue: Part, wasm: Part, stdlib: Part, lock: string, packages: Part[],
 *   assets: Part[], late: Record<string, Part>, pyscript: string[], interpreter: string,
 *   script: string, numpyCore: string,
 *   snapshot: {version: string, imports: string, packages: Part[]}}} Runtime
 */

const WASM = "application/wasm";
const LATER = 2000; // milliseconds, to keep out of the way of this start

/** A cache, where the browser allows one. @param {string} name */
const open = (name) =>
  Promise.resolve()
    .then(() => caches.open(`${name}:${home}`))
    .catch(() => undefined);

export const inflatedCache = () => open("learnloop-inflated");

/**
 * Lends `use` a way to fetch these parts, which gives up on them all if one fails or they stall.
 * @template T
 * @param {Part[]} parts
 * @param {(share: number) => void} onProgress
 * @param {(fetchPart: (part: Part, type?: string) => Promise<Response>) => Promise<T>} use
 */
export async function withParts(parts, onProgress, use) {
  const total = parts.reduce((n, p) => n + p.size, 0);
  // The first is the service worker's cache too, so that nothing is downloaded twice.
  const [cache, copies] = await Promise.all([open("learnloop"), inflatedCache()]);
  const stop = new AbortController();
  let watchdog = setTimeout(() => stop.abort(), STALL);
  let received = 0;

  /** @param {URL} url @param {RequestCache} mode */
  async function inflate(url, mode) {
    const kept = await cache?.match(url);
    const response = kept ?? (await fetch(url, { signal: stop.signal, cache: mode }));
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${url}`);
    const copy = kept ? undefined : response.clone();
    let counted = 0;
    const counter = new TransformStream({
      transform(chunk, onward) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => stop.abort(), STALL);
        counted += chunk.length;
        onProgress((received += chunk.length) / total);
        onward.enqueue(chunk);
      },
    });
    const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    try {
      const blob = await new Response(inflated).blob(); // fails if the file is cut short or damaged
      if (copy) cache?.put(url, copy).catch(() => {});
      return blob;
    } catch (error) {
      received -= counted;
      throw error;
    }
  }

  /** @param {Part} part */
  async function fetchPart(part, type = "") {
    const url = new URL(part.url, home);
    // One inflated copy of each part is kept, whatever its version, so that a start skips that work.
    const slot = url.href.replace(/-\w+\.bin$/, "");
    const ready = await copies?.match(slot);
    if (ready?.headers.get("etag") === part.url) {
      onProgress((received += part.size) / total);
      // By way of the service worker, a browser can also keep the code that it compiled from this.
      const served = type === WASM && navigator.serviceWorker?.controller;
      const response = served ? await fetch(slot).catch(() => ready) : ready;
      return response.ok ? response : ready;
    }
    // What was damaged may have come from a cache, so the second try goes past them all.
    const blob = await inflate(url, "default").catch(async (error) => {
      if (stop.signal.aborted) throw error;
      await cache?.delete(url);
      return inflate(url, "reload");
    });
    const headers = { etag: part.url, "content-type": type };
    const whole = () => new Response(blob, { headers });
    setTimeout(() => copies?.put(slot, whole()).catch(() => {}), LATER);
    return whole();
  }

  try {
    return await use(fetchPart);
  } catch (error) {
    stop.abort();
    throw error;
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {Runtime} runtime
 * @param {(share: number) => void} onProgress
 */
export const fetchParts = ({ glue, wasm, stdlib, lock, numpyCore, packages, assets }, onProgress) =>
  withParts([glue, wasm, stdlib, ...packages, ...assets], onProgress, async (fetchPart) => {
    // The page compiles and reads the parts, which leaves the worker only the work of starting.
    const bytes = (/** @type {Part[]} */ parts) =>
      Promise.all(parts.map(async (part) => (await fetchPart(part)).arrayBuffer()));
    const [module, code, zips, files] = await Promise.all([
      WebAssembly.compileStreaming(fetchPart(wasm, WASM)),
      Promise.all([glue, stdlib].map(async (part) => (await fetchPart(part)).blob())),
      bytes(packages),
      bytes(assets),
    ]);
    const given = { wasm: module, glue: code[0], stdlib: code[1], packages: zips, assets: files };
    return { ...given, lock, numpyCore };
  });

/**
 * Hand the parts to a worker when it asks for them. If they cannot be had, it is left waiting.
 * @param {Worker} worker
 * @param {Promise<{packages: ArrayBuffer[], assets: ArrayBuffer[], snapshot?: ArrayBuffer}>} parts
 * @returns {Promise<void>} It has asked.
 */
export const handParts = (worker, parts) =>
  new Promise((asked) => {
    worker.addEventListener("message", async ({ data, ports }) => {
      if (data !== "learnloop:parts") return;
      asked();
      const all = await parts.catch(() => {});
      if (!all) return;
      const { packages, assets, snapshot } = all;
      ports[0].postMessage(all, [...packages, ...assets, ...(snapshot ? [snapshot] : [])]);
    });
  });
