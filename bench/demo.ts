// npm start: a short demonstration on generated data.

import { Random } from "../src/core/random";
import { HyperboxClassifier } from "../src/index";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

const PLANS = ["basic", "plus", "pro"];

/** New customers on the basic plan leave, as do those who pay much and call often. Chance plays a part. */
function customers(count: number, seed: number) {
  const random = new Random(seed);
  const X = Array.from({ length: count }, () => ({
    months: 1 + random.below(60),
    plan: PLANS[random.below(PLANS.length)],
    spend: Math.round(1000 + 9000 * random.next()) / 100,
    calls: random.below(8),
    age: 18 + random.below(60),
  }));
  const y = X.map(({ months, plan, spend, calls }) => {
    const isUnhappy = (months < 18 && plan === "basic") || (spend > 60 && calls > 4);
    return random.next() < (isUnhappy ? 0.9 : 0.04) ? "leaves" : "stays";
  });
  return { X, y };
}

const train = customers(5000, 1);
const test = customers(20_000, 2);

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

console.log(`HyperboxClassifier on ${train.X.length} generated customers, who leave or stay`);
const wasm = run("wasm");
const js = run("js");
const parts = wasm.model.parts.map(({ name, weight }) => `${name} (weight ${weight.toFixed(3)})`);
console.log(`Parts kept: ${parts.join(", ")}`);
console.log(
  `Held-out accuracy on ${test.X.length} rows: ${(100 * wasm.model.score(test.X, test.y)).toFixed(1)} %`,
);
const customer = { months: 4, plan: "basic", spend: 25, calls: 1, age: 40 };
console.log(`\nWhy it answers as it does for ${JSON.stringify(customer)}:`);
console.log(wasm.model.explain(customer).text);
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
