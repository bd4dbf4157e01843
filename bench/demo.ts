// npm start: a short demonstration on generated data.

import { HyperboxClassifier } from "../src/index";
import { waveform } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

const train = waveform(3000, 1);
const test = waveform(20_000, 2);

function run(backend: "wasm" | "js") {
  const model = new HyperboxClassifier({ backend });
  // A small first run, so that the engine has compiled the hot loops.
  model.fit(train.X.slice(0, 600), train.y.slice(0, 600)).predict(test.X.slice(0, 200));
  const fitSeconds = secondsOnce(() => model.fit(train.X, train.y));
  return {
    model,
    fit: train.X.length / fitSeconds,
    predict: test.X.length / secondsOnce(() => model.predict(test.X)),
  };
}

console.log(
  `HyperboxClassifier on Breiman's waveform: ${train.X.length} training rows, 21 features, 3 classes`,
);
const wasm = run("wasm");
const js = run("js");
const parts = wasm.model.parts.map(({ name, weight }) => `${name} (weight ${weight.toFixed(3)})`);
console.log(`Parts kept: ${parts.join(", ")}`);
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
