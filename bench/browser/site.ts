// The folder that the benchmark's page is served from.

import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { problemOf } from "../peers/figures";
import type { Group } from "../peers/groups";
import { ours } from "../peers/ours";
import { type Dataset, split } from "../support/dataset";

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

export function writeSet(folder: string, set: Dataset, group: Group): void {
  const problem = problemOf(split(set), group.takesRecords);
  for (const name of ["train", "test"] as const) {
    const { flat, records, y } = problem[name];
    writeFileSync(join(folder, `${set.name}.${name}.x`), flat.data);
    writeFileSync(join(folder, `${set.name}.${name}.json`), JSON.stringify({ records, y }));
  }
  for (const [at, title] of group.ours.entries()) {
    const model = ours(title, problem);
    model.fit();
    writeFileSync(join(folder, `${set.name}.${at}.hbx`), model.save());
  }
}

export function gzippedBytes(folder: string, paths: readonly string[]): number {
  return paths.reduce((total, path) => total + gzipSync(readFileSync(join(folder, path))).length, 0);
}
