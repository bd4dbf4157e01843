import { Random } from "../../src/core/random";
import { HyperboxClassifier, IolGfmm, RandomHyperboxes } from "../../src/index";
import { gaussian } from "../support/generated";
import { timed } from "../support/stopwatch";

const MODELS = {
  HyperboxClassifier: () => new HyperboxClassifier(),
  default: () => new RandomHyperboxes(),
  paper: () => new RandomHyperboxes({ preset: "paper" }),
  IolGfmm: () => new IolGfmm(),
};

/** The model, then the training rows, the test rows and the columns. */
export const CASES: [keyof typeof MODELS, number, number, number][] = [
  ["HyperboxClassifier", 1_000_000, 50_000, 20],
  ["default", 100_000, 50_000, 20],
  ["default", 1_000_000, 50_000, 20],
  ["paper", 352, 88, 138_672],
  ["IolGfmm", 352, 88, 138_672],
  ["paper", 1764, 441, 43_680],
  ["IolGfmm", 1764, 441, 43_680],
];

/** Breiman's ringnorm in any number of columns, written straight into a flat matrix. */
function ringnorm(rows: number, columns: number, seed: number) {
  const random = new Random(seed);
  const y = new Int32Array(rows).map(() => random.below(2));
  const data = new Float32Array(rows * columns);
  for (let cell = 0; cell < data.length; cell++) {
    data[cell] = y[Math.floor(cell / columns)]
      ? gaussian(random) + 1 / Math.sqrt(columns)
      : 2 * gaussian(random);
  }
  return { X: { data, rows, columns }, y };
}

export async function measure([name, trainingRows, testRows, columns]: (typeof CASES)[number]) {
  const [train, test] = [ringnorm(trainingRows, columns, 1), ringnorm(testRows, columns, 2)];
  const model = MODELS[name]();
  const fitting = await timed(() => model.fit(train.X, train.y));
  const scoring = await timed(() => model.score(test.X, test.y));
  const bytes = [train.X.data.byteLength + test.X.data.byteLength, 1024 * process.resourceUsage().maxRSS];
  return {
    figures: [fitting.ms / 1e3, scoring.ms / 1e3, ...bytes.map((count) => count / 1e6)],
    accuracy: scoring.result,
  };
}
