// Registers the service worker, reports when the whole course is kept, and offers updates.
import { refetch } from "./arrival.js";
import { inLms } from "./lms.js";
import { byId, home, root } from "./page.js";

/** @param {() => void} whenWhole */
async function register(whenWhole) {
  const { serviceWorker } = navigator;
  const script = new URL("service-worker.js", home);
  const registration = await serviceWorker.register(script).catch(async (error) => {
    if (!(error instanceof TypeError)) throw error; // the browser allows none here
    await refetch([script]);
    return serviceWorker.register(script);
  });
  let controlled = Boolean(serviceWorker.controller);
  let accepted = false;

  const offer = () => {
    if (registration.waiting && registration.active) root.dataset.update = "offered";
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();

  byId("update").addEventListener("click", () => {
    accepted = true;
    if (registration.waiting) registration.waiting.postMessage("update");
    else location.reload();
  });
  serviceWorker.addEventListener("controllerchange", () => {
    if (accepted) location.reload();
    // Another tab took the update. This one runs on from memory, and must fetch nothing more.
    else if (controlled) root.dataset.update = "taken";
    controlled = true;
  });

  serviceWorker.onmessage = ({ data }) => {
    root.dataset.offline = data.whole ? "ready" : "no";
    if (data.whole) whenWhole();
  };
  (await serviceWorker.ready).active?.postMessage("verify");
  await registration.update();
}

/** Plain-HTTP hosts and some frames allow no service worker. All else works without one. */
export function keepOffline(whenWhole = () => {}) {
  // An LMS's pages, and a lab framed in someone else's page, must not fetch the whole course.
  const guest = inLms || (self !== top && "alone" in root.dataset);
  if (!guest) register(whenWhole).catch(() => {});
}
