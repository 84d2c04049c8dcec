// One lab with no lesson around it, for a projector or a frame: a link that ends in `&alone`.
import { all, linked, on, root } from "./page.js";

const ROOM = { width: 1160, height: 780 }; // pixels that a lab is designed to fit

/** The id of the lab that the address asks to show alone. */
export const loneLab = () => (linked("alone") === null ? null : linked("lab"));

function show() {
  const labs = all("[data-lab]");
  const lone = labs.find(({ id }) => id === loneLab());
  root.toggleAttribute("data-alone", Boolean(lone));
  if (lone) root.dataset.depth = "deep";
  // Older browsers report a zoomed element's place wrongly, so there it keeps its size.
  const zoom = "currentCSSZoom" in root ? Math.min(innerWidth / ROOM.width, innerHeight / ROOM.height) : 1;
  for (const lab of labs) {
    lab.classList.toggle("alone", lab === lone);
    lab.style.zoom = lab === lone && zoom > 1 ? String(zoom) : "";
  }
}

export function startAlone() {
  show();
  for (const news of ["hashchange", "resize"]) addEventListener(news, show);
  for (const button of all("[data-full-screen]")) button.hidden = !document.fullscreenEnabled;
  on("click", "[data-full-screen]", () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()));
  document.addEventListener("fullscreenchange", () => {
    for (const button of all("[data-full-screen]")) button.ariaPressed = String(Boolean(document.fullscreenElement));
  });
}
