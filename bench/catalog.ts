export interface Benchmark {
  readonly name: string;
  readonly file: string;
  readonly usage: string;
  readonly measures: string;
  /** It runs the built package or the bundled workers, which must be as new as the source. */
  readonly needsBuild?: boolean;
}

export const BENCHMARKS: readonly Benchmark[] = [
  {
    name: "accuracy",
    file: "bench/accuracy.ts",
    usage: "DIR [GROUP] [MODEL]",
    measures: "A model's scores beside those of CatBoost and other tree ensembles",
  },
  {
    name: "backends",
    file: "bench/backends.ts",
    usage: "[FILE...]",
    measures: "The paper preset's speed on pure TypeScript, WASM scans and the WASM index",
  },
  {
    name: "browser",
    file: "bench/browser/main.ts",
    usage: "business|speed DIR PEERS",
    measures: "Prediction in Chromium beside onnxruntime-web, and stalls of the main thread",
    needsBuild: true,
  },
  {
    name: "streams",
    file: "bench/streams/main.ts",
    usage: "DIR [PARTS] [PYTHON]",
    measures: "partialFit under drift, in batches, with a late class, over a million rows and row by row",
  },
  {
    name: "large-file",
    file: "bench/large-file.ts",
    usage: "[MEGABYTES]",
    measures: "The speed of reading CSV, and the time and peak memory of train on a large file",
    needsBuild: true,
  },
  {
    name: "learners",
    file: "bench/learners.ts",
    usage: "[FILE]",
    measures: "The speed of each single learner and of bagging, on both backends",
  },
  {
    name: "many-models",
    file: "bench/many-models.ts",
    usage: "",
    measures: "One row at a time from many models in turn, and a model at the size limits",
  },
  {
    name: "peers",
    file: "bench/peers/main.ts",
    usage: "business|speed DIR PEERS [PYTHON]",
    measures: "Speed, size and accuracy beside other libraries' tree ensembles",
  },
  {
    name: "reasons",
    file: "bench/reasons.ts",
    usage: "DIR [contributions|novelty|letters|zip]",
    measures:
      "The stability and speed of contributions, the calibration of novelty, and rules beside a noise column",
  },
  {
    name: "robustness",
    file: "bench/robustness.ts",
    usage: "DIR",
    measures: "Scores under useless columns, shuffled labels and size budgets",
  },
  {
    name: "rules",
    file: "bench/rules.ts",
    usage: "DIR [SET...]",
    measures: "How often the rule list agrees with RandomHyperboxes",
  },
  {
    name: "scale",
    file: "bench/scale/main.ts",
    usage: "",
    measures: "Time and peak memory on a million rows and on very wide tables",
  },
  {
    name: "selection",
    file: "bench/selection.ts",
    usage: "[DIR]",
    measures: "Speed, size and accuracy of FH-DES beside KNORA-U and META-DES",
  },
  {
    name: "sweep",
    file: "bench/sweep/main.ts",
    usage: "node|chromium|cli [PATTERN]",
    measures: "The time of every estimator and method on many shapes of table",
    needsBuild: true,
  },
  {
    name: "threads",
    file: "bench/threads.ts",
    usage: "DIR",
    measures: "The speed of two workers against one thread",
    needsBuild: true,
  },
];
