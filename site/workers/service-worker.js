// Keeps one whole version of the course on the device. A new version is fetched in full, checked
// against its hashes, and then waits until the learner accepts it.
import { PrecacheController, PrecacheRoute } from "workbox-precaching";

/** @type {ServiceWorkerGlobalScope & {FILES: import("workbox-precaching").PrecacheEntry[]}} */
const worker = /** @type {any} */ (self);
const cacheName = `learnloop:${worker.registration.scope}`;
// A file that fails its hash may be stuck in the browser's own cache. This frees it for the next try.
const fetchDidFail = async (/** @type {{request: Request}} */ { request }) => {
  await fetch(request.url, { cache: "reload" }).then((reply) => reply.blob()).catch(() => {});
};
const files = new PrecacheController({ cacheName, plugins: [{ fetchDidFail }] });
files.precache(worker.FILES);
const route = new PrecacheRoute(files, { ignoreURLParametersMatching: [/./] });

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

/**
 * One of our files, from the cache. If the browser has thrown it out, it is fetched and kept again.
 * @param {Request} request @param {ExtendableEvent} event
 */
function respond(request, event) {
  const asked = { event, request, url: new URL(request.url), sameOrigin: true };
  const params = request.method === "GET" && route.match(asked);
  return params ? route.handler.handle({ ...asked, params }) : undefined;
}

worker.addEventListener("fetch", (event) => {
  const response = respond(event.request, event);
  // A file that was thrown out may since have changed on the host. Then it is used, and not kept.
  if (response) event.respondWith(response.catch(() => fetch(event.request)));
  else if (event.request.url.endsWith("/runtime/wasm")) {
    // The page's inflated copy. It only asks when there is one.
    event.respondWith(caches.match(event.request).then((kept) => kept ?? Response.error()));
  }
});

async function missing() {
  const kept = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return [...files.getURLsToCacheKeys()].filter(([, key]) => !kept.has(key)).map(([url]) => url);
}

/** @param {ExtendableMessageEvent} event */
async function verify(event) {
  await Promise.allSettled((await missing()).map((url) => respond(new Request(url), event)));
  event.source?.postMessage({ whole: !(await missing()).length });
}

worker.addEventListener("message", (event) => {
  if (event.data === "verify") event.waitUntil(verify(event));
  if (event.data === "update") worker.skipWaiting();
});
