// Notices when the page, its styles or its script came damaged or not at all, and fetches them again.
import { all, byId, root } from "./page.js";

export const STALL = 20_000; // milliseconds to wait for a file that is not moving
const REFETCHING = 8000;
const NO_CLUTTER = "[class*=when-], .without-script, .unseen, svg { display: none }";

// The bundle of styles ends with this property.
const isStyled = () => Boolean(getComputedStyle(root).getPropertyValue("--styled"));
const hasArrived = () => Boolean(byId("page-end")) && isStyled();

/** WebKit runs a page's scripts without waiting for its styles. @param {() => void} then */
export function whenArrived(then) {
  if (hasArrived()) then();
  else document.addEventListener("load", () => whenArrived(then), { capture: true, once: true });
}

/**
 * A browser may keep a damaged reply for days, even through a reload. This replaces what it kept.
 * @param {(string | URL)[]} urls
 */
export function refetch(urls) {
  const fetches = urls.map((url) => fetch(url, { cache: "reload" }).then((reply) => reply.blob()));
  return Promise.race([Promise.allSettled(fetches), new Promise((done) => setTimeout(done, REFETCHING))]);
}

const fonts = () =>
  performance.getEntriesByType("resource").flatMap(({ name }) => (name.endsWith(".woff2") ? name : []));

async function retry() {
  const files = all("script[src], link[rel*=style], link[rel=modulepreload]");
  await refetch(files.map((file) => file.getAttribute("src") ?? file.getAttribute("href") ?? ""));
  location.reload();
}

function check() {
  const whole = hasArrived() && all("script[src]").every((script) => "ran" in script.dataset);
  byId("incomplete")?.remove();
  byId("no-clutter")?.remove();
  if (whole) return;
  const notice = /** @type {HTMLTemplateElement} */ (byId("if-incomplete")).content.cloneNode(true);
  (document.body ?? root.appendChild(document.createElement("body"))).prepend(notice);
  all("#incomplete button")[0].addEventListener("click", retry);
  if (root.dataset.python === "loading") root.dataset.python = "unavailable";
  if (isStyled()) return;
  document.head.append(Object.assign(document.createElement("style"), { id: "no-clutter", textContent: NO_CLUTTER }));
  // A browser shows nothing while it waits for styles, unless it was a script that asked for them.
  for (const link of all("link[rel=stylesheet]")) link.replaceWith(link.cloneNode());
}

export function watchArrival() {
  const late = setTimeout(check, STALL);
  const settle = () => (clearTimeout(late), check());
  // The page's scripts have run by the first of these, and its styles have come by the second.
  addEventListener("DOMContentLoaded", () => whenArrived(settle));
  addEventListener("load", settle);
  document.fonts.addEventListener("loadingerror", () => refetch(fonts()), { once: true });
}
