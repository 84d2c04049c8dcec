// Files that are chosen, dropped or pasted become actions that carry their bytes.
import { send } from "./engine.js";
import { byId, labOf, on } from "./page.js";

/**
 * A picture on white, no more than `side` pixels each way. One that cannot be read has no pixels.
 * @param {File} file @param {number} side
 */
async function shrunk(file, side) {
  try {
    const picture = await createImageBitmap(file);
    const scale = side / Math.max(picture.width, picture.height);
    const [width, height] = [picture.width, picture.height].map((n) => Math.max(Math.round(n * scale), 1));
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0, width, height);
    picture.close();
    return { width, data: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
  } catch {
    return {};
  }
}

/** @param {HTMLElement} field @param {File} file */
async function upload(field, file) {
  const action = JSON.parse(field.dataset.upload ?? "");
  // One that is too large is not even read; Python says why.
  const fits = file.size <= Number(field.dataset.most);
  const side = Number(field.dataset.shrink);
  const whole = () => file.arrayBuffer().then((bytes) => ({ data: new Uint8Array(bytes) }), () => ({}));
  const contents = fits && (await (side ? shrunk(file, side) : whole()));
  send({ ...action, lab: labOf(field), filename: file.name, size: file.size, ...contents });
}

/** @param {HTMLInputElement} field @param {Iterable<File>} files */
async function uploadAll(field, files) {
  for (const file of [...files].slice(0, field.multiple ? undefined : 1)) await upload(field, file);
  field.value = ""; // so that the same file can be chosen again
}

/**
 * The field that takes a drop here: the nearest, or the lab's first if several are as near.
 * @param {Element} lab @param {Element} spot
 */
function fieldFor(lab, spot) {
  const near = spot.closest(":has([data-drop])")?.querySelectorAll("[data-drop]");
  return /** @type {HTMLInputElement} */ (near?.length === 1 ? near[0] : lab.querySelector("[data-drop]"));
}

/** @type {Element | undefined} */
let aimedAt;

/** Show where a file would go. @param {Element} [field] */
function aimAt(field) {
  if (field !== aimedAt) aimedAt?.removeAttribute("data-aimed");
  (aimedAt = field)?.setAttribute("data-aimed", "");
}

export function listenForFiles() {
  on("change", "[data-upload]", (field) => uploadAll(field, field.files));
  on("click", "[data-paste]", ({ dataset }) => {
    const { value } = /** @type {HTMLTextAreaElement} */ (byId(`${dataset.paste}-text`));
    upload(byId(dataset.paste), new File([value], ""));
  });
  const zone = "[data-lab]:has([data-drop])";
  on("dragover", zone, (lab, event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    aimAt(fieldFor(lab, event.target));
  });
  on("dragleave", zone, () => aimAt());
  on("drop", zone, (lab, event) => {
    aimAt();
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    uploadAll(fieldFor(lab, event.target), event.dataTransfer.files);
  });
}
