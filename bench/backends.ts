// npm run bench -- backends [FILE.csv ...]: the paper's ensemble on pure TypeScript, WASM scans and the WASM index.

import { RandomHyperboxes } from "../src/index";
import type { Kernel } from "../src/kernel/contract/prediction";
import { selectKernel } from "../src/kernel/training";
import { WasmTrainingKernel } from "../src/kernel/wasm/training";
import { readDataset, type Split, split } from "./support/dataset";
import { ringnorm, twonorm, waveform } from "./support/generated";
import { geometricMean, machine, printTable, rounded } from "./support/report";
import { secondsPerCall } from "./support/timing";

const scanningKernel = new WasmTrainingKernel(selectKernel("wasm").module as WebAssembly.Module, false);

class ScanningHyperboxes extends RandomHyperboxes {
  protected override get kernel(): Kernel {
    return scanningKernel;
  }

  protected override get trainer() {
    return { ...super.trainer, kernel: scanningKernel };
  }
}

const CONTENDERS = {
  TypeScript: () => new RandomHyperboxes({ preset: "paper", backend: "js" }),
  "WASM scan": () => new ScanningHyperboxes({ preset: "paper" }),
  WASM: () => new RandomHyperboxes({ preset: "paper", backend: "wasm" }),
};

function measure({ train, test }: Split) {
  console.error(`${train.name}: ${train.X.length} training rows, ${test.X.length} test rows`);
  const results = Object.values(CONTENDERS).map((create) => {
    const model = create();
    let labels: unknown[] = [];
    const fitMs = 1e3 * secondsPerCall(() => model.fit(train.X, train.y));
    const batchSeconds = secondsPerCall(() => {
      labels = model.predict(test.X);
    });
    return { fitMs, rowMicroseconds: (1e6 * batchSeconds) / test.X.length, labels: labels.join() };
  });
  if (results.some(({ labels }) => labels !== results[0].labels)) throw new Error("The backends disagree");
  return { name: train.name, results };
}

const paths = process.argv.slice(2);
const sets = paths.length > 0 ? paths.map(readDataset) : [ringnorm(4000), twonorm(4000), waveform(4000)];
const measured = sets.map((set) => measure(split(set)));

console.log(`Paper preset, one thread, ${machine()}`);
for (const [title, figure] of [
  ["fit, ms", "fitMs"],
  ["predict, µs a row", "rowMicroseconds"],
] as const) {
  const rows = measured.map(({ name, results }) => ({
    name,
    times: results.map((result) => result[figure]),
  }));
  const means = rows[0].times.map((_, at) => geometricMean(rows.map(({ times }) => times[at])));
  printTable(
    [title, ...Object.keys(CONTENDERS), "scan speed-up", "full speed-up"],
    [...rows, { name: "geometric mean", times: means }].map(({ name, times }) => [
      name,
      ...times.map(rounded),
      ...times.slice(1).map((time) => `${rounded(times[0] / time)}×`),
    ]),
  );
}
