// The folder that the benchmark's page is served from.

import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { RandomHyperboxes } from "../../src/index";
import { type Dataset, split } from "../support/dataset";

export const PRESETS = ["default", "paper"] as const;
export const PREDICTOR_PATH = "/predictor.js";
/** The entry comes first; it fetches the others. */
export const ONNX_PATHS = [
  "ort.wasm.min.mjs",
  "ort-wasm-simd-threaded.mjs",
  "ort-wasm-simd-threaded.wasm",
].map((file) => `/peers/node_modules/onnxruntime-web/dist/${file}`);

export function writePage(folder: string, peers: string): void {
  const options = {
    bundle: true,
    minify: true,
    logLevel: "error",
    alias: { hyperboxes: "./dist/index.js" },
  } as const;
  const outfile = join(folder, "page.js");
  buildSync({ ...options, entryPoints: ["bench/browser/page/index.ts"], globalName: "bench", outfile });
  const stdin = { contents: 'export { load } from "./dist/predict.js";', resolveDir: "." };
  buildSync({ ...options, stdin, format: "esm", outfile: join(folder, PREDICTOR_PATH) });
  writeFileSync(join(folder, "index.html"), '<!doctype html><script src="/page.js"></script>');
  symlinkSync(resolve(peers), join(folder, "peers"));
}

/** Classes are numbered in order of first appearance, as in the forests' files. */
export function writeSet(folder: string, set: Dataset): void {
  const classes = [...new Set(set.y)];
  const parts = split({ ...set, y: set.y.map((label) => classes.indexOf(label)) });
  for (const [name, part] of Object.entries(parts))
    writeFileSync(join(folder, `${set.name}.${name}.json`), JSON.stringify(part));
  for (const preset of PRESETS) {
    // The page holds its rows in float32, which the forests require.
    const X = parts.train.X.map((row) => Float32Array.from(row, Number));
    const model = new RandomHyperboxes({ preset }).fit(X, parts.train.y);
    writeFileSync(join(folder, `${set.name}.${preset}.hbx`), model.save({ keptRows: false }));
  }
}

export function gzippedBytes(folder: string, paths: readonly string[]): number {
  return paths.reduce((total, path) => total + gzipSync(readFileSync(join(folder, path))).length, 0);
}
