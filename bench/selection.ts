// npm run bench -- selection [DIR]: FH-DES on ArData as DSEL grows, beside KNORA-U and META-DES.
// With DIR, also on covertype, and over a Random Hyperboxes pool.

import {
  DynamicSelection,
  FhDes,
  type Label,
  RandomHyperboxes,
  type Rows,
  trainTestSplit,
} from "../src/index";
import type { Cover } from "../src/kernel/contract/prediction";
import { selectKernel } from "../src/kernel/training";
import { AR_COLUMNS, arData } from "./support/ar-data";
import { findDataset, scaledOnWhole } from "./support/dataset";
import { machine, printTable, rounded } from "./support/report";
import { asPoints, sharedPool } from "./support/shared-pool";
import { secondsPerCall } from "./support/timing";

const SET_ASIDE = 1000;
const TEST_ROWS = 2000;
const MOST_META_ROWS = 100_000;
const KERNEL_BLOCK = 5000;

type Part = { X: Rows; y: ArrayLike<Label> };

const { data, y } = arData(SET_ASIDE + TEST_ROWS + 900_000);
const nested = (start: number, rows: number) =>
  Array.from({ length: rows }, (_, row) =>
    data.subarray((start + row) * AR_COLUMNS, (start + row + 1) * AR_COLUMNS),
  );
const part = (start: number, rows: number) => ({
  X: { data: data.subarray(start * AR_COLUMNS, (start + rows) * AR_COLUMNS), rows, columns: AR_COLUMNS },
  y: y.subarray(start, start + rows),
});
const pool = sharedPool(nested(0, SET_ASIDE), y.subarray(0, SET_ASIDE));
const test = part(SET_ASIDE, TEST_ROWS);
const dselOf = (rows: number) => part(SET_ASIDE + TEST_ROWS, rows);
const ms = (call: () => unknown) => 1e3 * secondsPerCall(call, 0.5);
const percent = (share: number) => (100 * share).toFixed(1);

function timeModels(rows: number): string[][] {
  const dsel = dselOf(rows);
  const models = {
    "FH-DES-M, WASM": pool.fhDes(),
    "FH-DES-M, TypeScript": pool.fhDes({ backend: "js" }),
    "KNORA-U, WASM": pool.selection({ method: "knora-u" }),
  };
  return Object.entries(models).map(([name, model]) => [
    `${name}, ${rounded(rows)} rows`,
    rounded(ms(() => model.fit(dsel.X, dsel.y))),
    rounded((1e3 * ms(() => model.predict(test.X))) / TEST_ROWS),
    String(model.boxCount),
    rounded(model.save().length / 1000),
    percent(model.score(test.X, test.y)),
  ]);
}

/** The pool's predictions, box building and competence, each by itself. */
function timeKernels(rows: number): string[] {
  const blocks = Array.from({ length: Math.ceil(rows / KERNEL_BLOCK) }, (_, block) => {
    const [start, count] = [
      SET_ASIDE + TEST_ROWS + block * KERNEL_BLOCK,
      Math.min(KERNEL_BLOCK, rows - block * KERNEL_BLOCK),
    ];
    const points = asPoints(nested(start, count));
    return {
      points,
      labels: y.subarray(start, start + count),
      votes: selectKernel().selection.perceptronVotes(pool.perceptrons, points, false).votes,
    };
  });
  const queries = asPoints(nested(SET_ASIDE, TEST_ROWS));
  const empty: Cover = {
    axes: AR_COLUMNS,
    starts: new Int32Array(101),
    lower: new Float32Array(),
    upper: new Float32Array(),
  };
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => {
    const { selection } = selectKernel(backend);
    const build = () =>
      blocks.reduce((cover, block) => selection.coverRows(cover, block, block.labels, false, 0.27), empty);
    const cover = build();
    return [ms(build), ms(() => selection.coverMemberships(cover, queries, true))];
  });
  const poolMs = ms(() =>
    blocks.map(
      ({ points }) => selectKernel().selection.perceptronVotes(pool.perceptrons, points, false).votes.length,
    ),
  );
  return [
    rounded(rows),
    rounded(poolMs),
    ...[0, 1].flatMap((step) => [rounded(wasm[step]), `${rounded(js[step] / wasm[step])}×`]),
  ];
}

function accuracies(given: ReturnType<typeof sharedPool>, dsel: Part, held: Part, rows: number): string[] {
  const fhDes = given.fhDes().fit(dsel.X, dsel.y);
  const scoreOf = (method: "meta-des" | "knora-u" | "majority") =>
    percent(given.selection({ method }).fit(dsel.X, dsel.y).score(held.X, held.y));
  const meta = rows <= MOST_META_ROWS ? scoreOf("meta-des") : "";
  return [
    String(fhDes.boxCount),
    percent(fhDes.score(held.X, held.y)),
    meta,
    scoreOf("knora-u"),
    scoreOf("majority"),
  ];
}

function overRandomHyperboxes(folder: string, name: string): string[] {
  const set = findDataset(folder, name);
  const { train: seen, test: held } = trainTestSplit(set.X, set.y, { keepCopiesTogether: false });
  const { train, test: dsel } = trainTestSplit(seen.X, seen.y, {
    testShare: 1 / 3,
    keepCopiesTogether: false,
  });
  const scores = (["paper", "default"] as const).flatMap((preset) => {
    const members = new RandomHyperboxes({ preset }).fit(train.X, train.y);
    return [
      members,
      new FhDes({ pool: members }).fit(dsel.X, dsel.y),
      new DynamicSelection({ pool: members }).fit(dsel.X, dsel.y),
    ];
  });
  return [name, ...scores.map((model) => percent(model.score(held.X, held.y)))];
}

console.log(`One thread, ${machine()}`);
printTable(
  ["ArData", "fit, ms", "predict, µs a row", "boxes", "file, kB", "accuracy"],
  [1000, 100_000, 900_000].flatMap(timeModels),
);
printTable(
  ["DSEL rows", "pool alone, ms", "box building, ms", "to TypeScript", "competence, ms", "to TypeScript"],
  [1000, 9000, 90_000, 900_000].map(timeKernels),
);
const growth = [1000, 10_000, 100_000, 300_000, 900_000].map((rows) => [
  `ArData, ${rounded(rows)}`,
  ...accuracies(pool, dselOf(rows), test, rows),
]);
const folder = process.argv[2];
if (folder) {
  const cover = scaledOnWhole(findDataset(folder, "large/covertype"), 0);
  const slice = (start: number, rows: number) => ({
    X: cover.X.slice(start, start + rows),
    y: cover.y.slice(start, start + rows),
  });
  const coverPool = sharedPool(slice(0, SET_ASIDE).X, slice(0, SET_ASIDE).y);
  for (const rows of [1000, 10_000, 30_000]) {
    growth.push([
      `covertype, ${rounded(rows)}`,
      ...accuracies(coverPool, slice(SET_ASIDE + TEST_ROWS, rows), slice(SET_ASIDE, TEST_ROWS), rows),
    ]);
  }
}
printTable(["DSEL rows", "boxes", "FH-DES-M", "META-DES", "KNORA-U", "majority"], growth);
if (folder) {
  const names = ["des/car", "des/german", "des/phoneme", "des/steel", "rh/landsat_satellite", "rh/waveform"];
  printTable(
    ["accuracy", "paper pool", "FH-DES-M", "KNORA-U", "default pool", "FH-DES-M", "KNORA-U"],
    names.map((name) => overRandomHyperboxes(folder, name)),
  );
}
