// npm run bench -- many-models: one row at a time from many models in turn, and a model of very many members and classes.

import { MAX_CLASSES, MAX_ESTIMATORS } from "../src/core/limits";
import { load, RandomHyperboxes } from "../src/index";
import { type Boxes, FULL_SCORE, GRID_STEPS, type WeightedMembers } from "../src/kernel/contract/prediction";
import { pointsOf } from "../src/kernel/contract/samples";
import { selectKernel } from "../src/kernel/training";
import { WasmKernel } from "../src/kernel/wasm/kernel";
import { waveform } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { median, timed, timesInTurns } from "./support/stopwatch";

const MODELS = 30;
const CALLS = 300;
const ROUNDS = 15;
/** Enough for a model to build all its indexes. */
const WARMING_CALLS = 500;
/** These give files of 1 to 2 MB. */
const TRAINING_ROWS = { default: 20_000, paper: 2200 };

/** The median µs for a call, once the indexes are built. */
async function microsecondsInTurn(file: Uint8Array, count: number): Promise<number> {
  const models = Array.from({ length: count }, () => load(file));
  const { X } = waveform(CALLS, 2);
  const askAll = () => X.map((row, call) => models[call % count].predictOne(row));
  for (let calls = 0; calls < WARMING_CALLS * count; calls += CALLS) askAll();
  const [times] = await timesInTurns([askAll], ROUNDS);
  return (1000 * median(times)) / CALLS;
}

async function inTurn(name: "default" | "paper"): Promise<string[]> {
  const { X, y } = waveform(TRAINING_ROWS[name]);
  const file = new RandomHyperboxes(name === "paper" ? { preset: name } : {}).fit(X, y).save();
  const one = await microsecondsInTurn(file, 1);
  const many = await microsecondsInTurn(file, MODELS);
  return [name, ...[file.length / 1e6, one, many, many / one].map(rounded)];
}

function oneBoxMembers(): WeightedMembers {
  const member = (_: unknown, index: number): Boxes => ({
    features: Int32Array.of(0),
    gamma: Float32Array.of(1),
    codeCounts: Int32Array.of(0),
    codes: new Float32Array(),
    isSimpson: false,
    tieRule: "count",
    labels: Int32Array.of(index % MAX_CLASSES),
    counts: Int32Array.of(1),
    lower: Float32Array.of(0.5),
    upper: Float32Array.of(0.5),
  });
  return {
    members: Array.from({ length: MAX_ESTIMATORS }, member),
    classCount: MAX_CLASSES,
    weights: new Int32Array(MAX_ESTIMATORS).fill(1),
    biases: new Int32Array(MAX_CLASSES),
    penalties: new Int32Array(GRID_STEPS).map((_, steps) => (steps * FULL_SCORE) / 64),
  };
}

async function manyMembers(backend: "wasm" | "js"): Promise<string[]> {
  const shared = selectKernel(backend);
  const kernel = shared instanceof WasmKernel ? new WasmKernel(shared.module) : shared;
  const members = oneBoxMembers();
  const samples = pointsOf(new Float32Array(60).fill(0.25), 60);
  const scores = await timed(() => kernel.sumScores(members, samples, true));
  const memberships = await timed(() => kernel.sumMemberships(members, samples));
  const memory = kernel instanceof WasmKernel ? rounded(kernel.memoryBytes / 1e6) : "";
  return [backend, rounded(scores.ms), rounded(memberships.ms), memory];
}

console.log(machine());
printTable(
  ["predictOne", "file, MB", "one model, µs", `${MODELS} in turn, µs`, "ratio"],
  [await inTurn("default"), await inTurn("paper")],
);
printTable(
  [
    `${MAX_ESTIMATORS} members of one box, ${MAX_CLASSES} classes, 60 rows`,
    "labels, ms",
    "memberships, ms",
    "memory, MB",
  ],
  [await manyMembers("wasm"), await manyMembers("js")],
);
