// npm run bench -- browser DIR PEERS [SET ...]: prediction in Chromium beside onnxruntime-web, and main-thread stalls.
//
// PEERS holds node_modules/onnxruntime-web and, for each set, NAME.onnx: scikit-learn's 100-tree forest, trained
// without hashed fold 0, with the input "X" (float32) and the output "label" (classes numbered by first appearance).

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findDataset } from "../support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "../support/report";
import { launchChromium } from "./chromium";
import type * as Page from "./page/index";
import { serve } from "./serve";
import { gzippedBytes, ONNX_PATHS, PREDICTOR_PATH, PRESETS, writePage, writeSet } from "./site";

declare const bench: typeof Page;

const SETS = ["rh/ringnorm", "rh/waveform", "rh/landsat_satellite", "large/letter", "large/magic"];
const RESPONSIVENESS_SET = "letter";

const CONTENDERS = [
  ...PRESETS.flatMap((preset) =>
    (["wasm", "js"] as const).map((engine) => ({
      title: `${preset}, ${engine === "js" ? "TypeScript" : "WASM"}`,
      engine,
      pathOf: (set: string) => `/${set}.${preset}.hbx`,
    })),
  ),
  { title: "onnxruntime-web", engine: "onnx" as const, pathOf: (set: string) => `/peers/${set}.onnx` },
];

const [data, peers, ...chosen] = process.argv.slice(2);
if (!peers) {
  console.error("Usage: npm run bench -- browser DIR PEERS [SET ...]; bench/browser/main.ts describes PEERS");
  process.exit(2);
}

async function measureSet(set: string) {
  const entries = CONTENDERS.map(({ engine, pathOf }) => ({
    set,
    engine,
    modelPath: pathOf(set),
    onnxPath: ONNX_PATHS[0],
  }));
  const results = [];
  for (const entry of entries) {
    const { engine, modelPath } = entry;
    console.error(`${modelPath}, ${engine}`);
    // Each starts cold, so that its first prediction includes compiling.
    await page.reload();
    const result = await page.evaluate((given) => bench.measureCold(given), entry);
    const wasmLabels: number[] = engine === "js" ? results[results.length - 1].labels : result.labels;
    if (result.labels.some((label, row) => label !== wasmLabels[row]))
      throw new Error("The backends disagree");
    const bytes = gzippedBytes(folder, [modelPath, ...(engine === "onnx" ? ONNX_PATHS : [PREDICTOR_PATH])]);
    results.push({ ...result, kilobytes: bytes / 1e3, percent: 100 * result.accuracy });
  }
  await page.reload();
  const warm = await page.evaluate((given) => bench.measureWarm(given), entries);
  return results.map((cold, at) => ({ ...cold, ...warm[at] }));
}

async function reportPrediction(sets: readonly string[]): Promise<void> {
  const measured: Awaited<ReturnType<typeof measureSet>>[] = [];
  for (const set of sets) measured.push(await measureSet(set));
  // The backends agree, and only WASM predicts every row.
  const distinct = CONTENDERS.filter(({ engine }) => engine !== "js");
  for (const [title, figure, shown] of [
    ["batch, µs a row", "rowMicroseconds", CONTENDERS],
    ["first batch, µs a row", "firstBatchMicroseconds", CONTENDERS],
    ["one row, µs", "oneRowMicroseconds", CONTENDERS],
    ["opening and first prediction, ms", "firstAnswerMs", CONTENDERS],
    ["code and model, kB gzipped", "kilobytes", distinct],
    ["accuracy, %", "percent", distinct],
  ] as const) {
    const columns = shown.map((one) => measured.map((results) => results[CONTENDERS.indexOf(one)][figure]));
    const [meanName, average] = figure === "percent" ? ["mean", mean] : ["geometric mean", geometricMean];
    printTable(
      [title, ...shown.map((one) => one.title)],
      [
        ...sets.map((set, at) => [set, ...columns.map((column) => rounded(column[at]))]),
        [meanName, ...columns.map((column) => rounded(average(column)))],
      ],
    );
  }
  const [ours, theirs] = [[PREDICTOR_PATH], ONNX_PATHS].map((paths) => gzippedBytes(folder, paths));
  console.log(`Code alone, bytes gzipped: hyperboxes/predict ${ours}, onnxruntime-web ${theirs}`);
}

async function reportResponsiveness(set: string): Promise<void> {
  await page.evaluate(() => bench.checkInstruments());
  const rows: string[][] = [];
  for (const preset of PRESETS) {
    for (const workers of [2, 0]) {
      await page.reload();
      const calls = await page.evaluate((given) => bench.measureResponsiveness(given), {
        set,
        preset,
        workers,
      });
      for (const [call, { ms, gapMs, longTaskMs, abortMs }] of Object.entries(calls)) {
        const longTask = longTaskMs > 0 ? rounded(longTaskMs) : "none";
        rows.push([
          `${call}, ${preset}`,
          `${workers}`,
          rounded(ms),
          rounded(gapMs),
          longTask,
          rounded(abortMs),
        ]);
      }
    }
  }
  printTable([`${set}, ms`, "workers", "whole call", "longest gap", "task over 50 ms", "abort"], rows);
}

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "hyperboxes-"));
const site = await serve(folder);
const page = await browser.newPage();
try {
  const paths = chosen.length > 0 ? chosen : SETS;
  const sets = paths.map((path) => basename(path));
  writePage(folder, peers);
  for (const path of paths) writeSet(folder, findDataset(data, path));
  await page.goto(site.url);
  console.log(`Chromium ${browser.version()}, ${machine()}, ${availableParallelism()} cores`);
  if (sets.includes(RESPONSIVENESS_SET)) await reportResponsiveness(RESPONSIVENESS_SET);
  await reportPrediction(sets);
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(folder, { recursive: true });
}
