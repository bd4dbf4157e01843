// npm start: a short demonstration on generated data.

import { RandomHyperboxes } from "../src/index";
import { waveform } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

const train = waveform(3000, 1);
const test = waveform(20_000, 2);
/** Pure TypeScript would need most of a minute for all the test rows. */
const SLOW_BACKEND_ROWS = 600;

function run(backend: "wasm" | "js") {
  const model = new RandomHyperboxes({ preset: "paper", backend });
  const rows = backend === "js" ? test.X.slice(0, SLOW_BACKEND_ROWS) : test.X;
  // A small first run, so that the engine has compiled the hot loops.
  model.fit(train.X.slice(0, 600), train.y.slice(0, 600)).predict(test.X.slice(0, 200));
  const fitSeconds = secondsOnce(() => model.fit(train.X, train.y));
  return {
    model,
    fit: train.X.length / fitSeconds,
    predict: rows.length / secondsOnce(() => model.predict(rows)),
  };
}

console.log(
  `Random Hyperboxes on Breiman's waveform: ${train.X.length} training rows, 21 features, 3 classes`,
);
const wasm = run("wasm");
const js = run("js");
console.log(
  `Held-out accuracy on ${test.X.length} rows: ${(100 * wasm.model.score(test.X, test.y)).toFixed(1)} %`,
);
printTable(
  ["rows a second", "WASM SIMD", "pure TypeScript", "ratio"],
  (["fit", "predict"] as const).map((step) => [
    step,
    rounded(wasm[step]),
    rounded(js[step]),
    `${rounded(wasm[step] / js[step])}×`,
  ]),
);
console.log(`One thread, ${machine()}`);
