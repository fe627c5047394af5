// Usage: bundle.mjs FOLDER. Bundles the page's TypeScript and CSS into that folder.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const { build } = createRequire(resolve("package.json"))("esbuild");
const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  nodePaths: [resolve("node_modules")],
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  format: "esm",
  // The oldest browsers that the site supports. esbuild adds the prefixes that they need.
  target: ["chrome120", "edge120", "firefox121", "safari17.4", "ios17.4"],
  jsx: "automatic",
  jsxImportSource: "preact",
  logLevel: "error",
};

await Promise.all([
  build({
    ...common,
    entryPoints: ["src/main.tsx", { in: "styles/index.css", out: "style" }],
    splitting: true,
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file" },
  }),
  build({
    ...common,
    entryPoints: ["src/workers/python.ts", "src/workers/offline.ts"],
    external: ["node:*", "ws"], // Pyodide imports these only under Node
  }),
]);
