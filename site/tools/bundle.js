// Bundle the shell, the workers and the styles. Usage: node bundle.js NODE_MODULES OUT
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [modules, outdir] = process.argv.slice(2);
/** @type {import("esbuild")} */
const esbuild = createRequire(join(modules, "/"))("esbuild");
const site = fileURLToPath(new URL("..", import.meta.url));

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: site,
  nodePaths: [modules],
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome112", "firefox114", "safari16.4"],
};

// Classic scripts, which run under file:// and as a service worker in every browser.
await esbuild.build({
  ...common,
  // shell/arrival.js looks for this mark, and for `--styled`, to know that a file came whole.
  footer: { js: 'self.document?.currentScript.toggleAttribute("data-ran");' },
  entryPoints: {
    launch: "shell/launch.js",
    shell: "shell/main.js",
    early: "shell/early.js",
    search: "shell/search.js",
    "service-worker": "workers/service-worker.js",
  },
});
await esbuild.build({
  ...common,
  entryPoints: { interpreter: "workers/interpreter.js", editor: "shell/editor.js" },
  format: "esm",
  external: ["node:*", "ws"],
});

// The shared sheets come first, in order; then those for particular kinds of picture.
const shared = ["tokens", "page", "controls", "lab", "lesson", "home"].map((name) => `${name}.css`);
const sheets = new Set([...shared, ...readdirSync(join(site, "styles")).sort()]);
await esbuild.build({
  ...common,
  outdir: undefined,
  outfile: join(outdir, "styles.css"),
  stdin: {
    contents: [...sheets].map((sheet) => `@import "./${sheet}";`).join("") + ":root { --styled: 1 }",
    resolveDir: join(site, "styles"),
    loader: "css",
  },
  loader: { ".woff2": "file" },
  assetNames: "font-[hash]",
});
