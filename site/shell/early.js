// Runs in the head, before the first paint, so that nothing jumps.
import { loneLab } from "./alone.js";
import { watchArrival } from "./arrival.js";
import { borrowStorage, inLms } from "./lms.js";
import { linked, root } from "./page.js";
import { readSetting } from "./storage.js";
import { showStyle } from "./style.js";

if (inLms) borrowStorage();
root.dataset.script = "";
if (loneLab()) root.dataset.alone = "";
const chosen = linked("depth") ?? readSetting("depth");
root.dataset.depth = ["short", "deep"].find((depth) => depth === chosen) ?? "lesson";
showStyle();
if (root.dataset.python) {
  const able = "WebAssembly" in self && "DecompressionStream" in self && "Worker" in self;
  if (location.protocol === "file:") root.dataset.reason = "file";
  else if (!able || !self.WebAssembly) root.dataset.reason = "browser";
  else root.dataset.python = "loading";
}
watchArrival();
