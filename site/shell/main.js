import { startAlone } from "./alone.js";
import { refetch, whenArrived } from "./arrival.js";
import { repaintAll } from "./canvas.js";
import { listen, openPanel } from "./controls.js";
import { send, start, stop } from "./engine.js";
import { startFresh } from "./fresh.js";
import { fetchLate } from "./late.js";
import { keepOffline } from "./offline.js";
import { all, byId, home, root } from "./page.js";
import { forgetColours } from "./paint.js";
import { canRestart } from "./python.js";
import { startReading } from "./reading.js";
import { startSettings } from "./settings.js";
import { keepSnapshot } from "./snapshot.js";
import { onStored } from "./storage.js";

/** Python makes each lab as it comes near the screen. */
function wakeLabs() {
  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        nearby.unobserve(target);
        send({ do: "wake", lab: target.id });
      }
    },
    { rootMargin: "400px" },
  );
  for (const lab of all("[data-lab]")) nearby.observe(lab);
}

/** @returns {import("./parts.js").Runtime} */
const pageRuntime = () => JSON.parse(byId("page-data").textContent ?? "").runtime;

async function retry() {
  // A browser remembers a module that failed to load; only a reload tries it again.
  if (!canRestart()) {
    const { pyscript, interpreter } = pageRuntime();
    await refetch([...pyscript, interpreter].map((url) => new URL(url, home)));
    return location.reload();
  }
  if (root.dataset.update === "taken") return location.reload();
  for (const lab of all("[data-lab]:has([aria-expanded=true])")) openPanel(lab, "");
  await start();
  wakeLabs();
}

async function runLabs() {
  const started = start();
  listen();
  byId("retry").addEventListener("click", retry);
  byId("restart").addEventListener("click", () => stop().then(retry));
  addEventListener("hashchange", () => send({ do: "follow", link: location.hash }));
  onStored((key, value) => send({ do: "stored", key, value }, key));
  const recolour = () => (forgetColours(), repaintAll());
  new MutationObserver(recolour).observe(root, { attributeFilter: ["data-theme"] });
  for (const theme of ["(prefers-color-scheme: dark)", "(forced-colors: active)", "print"]) {
    matchMedia(theme).addEventListener("change", recolour);
  }
  document.fonts.addEventListener("loadingdone", repaintAll);
  await started;
  wakeLabs();
}

/** Only once this page has all it needs, and has had a moment to use it. */
async function prepareNextVisit() {
  await fetchLate();
  // Without a snapshot, a start is only slower.
  keepOffline(() => keepSnapshot(pageRuntime()).catch(console.warn));
}

function startPage() {
  startReading();
  startAlone();
  startSettings();
  startFresh();
  if (root.dataset.python && !root.dataset.reason) runLabs().then(() => setTimeout(prepareNextVisit, 1500));
  else keepOffline();
}

whenArrived(startPage);
