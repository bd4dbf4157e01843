// Bundles the worker, as a file to ship and as a string to start it from. It is sent the compiled
// kernels, so it carries no binary; and it starts no workers, so it carries no copy of itself.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { loaderWithoutEffects } from "./bundling";

const WORKER_PATH = "build/worker.js";

const withoutGenerated: Plugin = {
  name: "without-generated",
  setup(bundler) {
    bundler.onResolve({ filter: /\.generated$/ }, ({ path }) => ({ path, namespace: "empty" }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({
      contents: 'export const binary = "", code = "";',
    }));
  },
};

// Chunks are named by their content, so those of an earlier build would stay and be published.
rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/worker.ts"],
  outfile: WORKER_PATH,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  plugins: [withoutGenerated, loaderWithoutEffects],
});
writeFileSync(
  "src/workers/code.generated.ts",
  `export const code: string = ${JSON.stringify(readFileSync(WORKER_PATH, "utf8"))};\n`,
);
