// Run a Python script in the very Pyodide that the site ships, with one folder at /mounted.
// Usage: node in-pyodide.js PYODIDE_MODULE SCRIPT FOLDER
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(module).href);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller bytecode
pyodide.mountNodeFS("/mounted", folder);
pyodide.runPython(readFileSync(script, "utf8"));
