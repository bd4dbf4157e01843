// npm run bench -- browser GROUP DIR PEERS: prediction in Chromium beside onnxruntime-web, and main-thread stalls.
//
// PEERS holds node_modules/onnxruntime-web, and the ONNX models that the peers benchmark left there for the same group.

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { GROUPS, groupNamed } from "../peers/groups";
import { findDataset } from "../support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "../support/report";
import { launchChromium } from "./chromium";
import type * as Page from "./page/index";
import { serve } from "./serve";
import { gzippedBytes, ONNX_PATHS, PREDICTOR_PATH, writePage, writeSet } from "./site";

declare const bench: typeof Page;

const RESPONSIVENESS_SET = "letter";

const [groupName, data, peers] = process.argv.slice(2);
const group = groupNamed(groupName);
if (!group || !peers) {
  console.error(`Usage: npm run bench -- browser ${Object.keys(GROUPS).join("|")} DIR PEERS`);
  process.exit(2);
}

const CONTENDERS = [
  ...group.ours.flatMap((title, at) =>
    (at === 0 ? (["wasm", "js"] as const) : (["wasm"] as const)).map((engine) => ({
      title: engine === "js" ? `${title}, TypeScript` : title,
      engine,
      pathOf: (set: string) => `/${set}.${at}.hbx`,
    })),
  ),
  ...group.onnx.map((kind) => ({
    title: `onnxruntime-web, ${kind}`,
    engine: "onnx" as const,
    pathOf: (set: string) => `/peers/${set}.${kind}.onnx`,
  })),
];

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
  for (const title of GROUPS.speed.ours) {
    for (const workers of [2, 0]) {
      await page.reload();
      const calls = await page.evaluate((given) => bench.measureResponsiveness(given), {
        set,
        title,
        workers,
      });
      for (const [call, { ms, gapMs, longTaskMs, abortMs }] of Object.entries(calls)) {
        const longTask = longTaskMs > 0 ? rounded(longTaskMs) : "none";
        rows.push([
          `${call}, ${title}`,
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
  const sets = group.sets.map((path) => basename(path));
  writePage(folder, peers);
  for (const path of group.sets) writeSet(folder, findDataset(data, path), group);
  await page.goto(site.url);
  console.log(`Chromium ${browser.version()}, ${machine()}, ${availableParallelism()} cores`);
  if (sets.includes(RESPONSIVENESS_SET)) await reportResponsiveness(RESPONSIVENESS_SET);
  await reportPrediction(sets);
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(folder, { recursive: true });
}
