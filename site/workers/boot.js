// Starts Pyodide from parts that the page has fetched, so it needs no request, and no host has to
// know the type of a .wasm or .mjs file.
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";

/**
 * @typedef {{glue: Blob, wasm: WebAssembly.Module, stdlib: Blob, lock: string, numpyCore: string,
 *   packages: ArrayBuffer[], assets: ArrayBuffer[], snapshot?: ArrayBuffer}} Parts
 */

/** @param {Blob} blob @param {string} type */
const address = (blob, type) => URL.createObjectURL(blob.slice(0, blob.size, type));

/** @param {any} files Emscripten's file system @param {string} folder @param {ArrayBuffer} zip */
function unpack(files, folder, zip) {
  let made = "";
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(zip)))) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) files.mkdirTree((made = parent));
    files.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * A snapshot holds only Python's memory, which points into NumPy's compiled core. So the core is
 * linked before Python runs at all, and lands at the same addresses on every start.
 * @param {any} module Emscripten's @param {Parts} parts
 */
function linkNumPy(module, { numpyCore, snapshot }) {
  const path = `${module.API.sitePackages}/${numpyCore}`;
  module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
  if (snapshot && snapshot.byteLength > module.HEAP8.length) module.growMemory(snapshot.byteLength);
}

/** @param {Parts} parts @param {object} options Pyodide's */
export async function boot(parts, options) {
  const { glue, wasm, stdlib, lock, packages, assets, snapshot } = parts;
  const glued = import(address(glue, "text/javascript"));
  // Pyodide fetches its binary and passes it here, with imports of its own. Ours is compiled
  // already, so the fetch is of an empty blob: the file name that it adds after "#" changes nothing.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    return { module: wasm, instance: new WebAssembly.Instance(wasm, imports) };
  };
  const pyodide = await loadPyodide({
    ...options,
    indexURL: `${address(new Blob(), "")}#`,
    stdLibURL: address(stdlib, "application/zip"),
    lockFileContents: lock,
    packageBaseUrl: "./",
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    _loadSnapshot: snapshot,
    createPyodideModule: async (settings) => {
      const onRuntimeInitialized = () => linkNumPy(settings, parts);
      return (await glued).default(Object.assign(settings, { onRuntimeInitialized }));
    },
    fsInit: async (files, { sitePackages }) => {
      for (const zip of packages) unpack(files, sitePackages, zip);
      for (const zip of assets) unpack(files, "/assets", zip);
    },
  });
  // PyScript writes its source to the working folder. The compiled copy must be found first.
  pyodide.runPython("import sys; sys.path.remove('')");
  return pyodide;
}
