// npm run bench:scale: a million rows, and the paper's widest shapes. Each case runs in a process of its own,
// so that its peak memory is its own.

import { execFileSync } from "node:child_process";
import { IolGfmm, RandomHyperboxes } from "../src/index";
import { Random } from "../src/random";
import { gaussian } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

const MODELS = {
  default: () => new RandomHyperboxes(),
  paper: () => new RandomHyperboxes({ preset: "paper" }),
  IolGfmm: () => new IolGfmm(),
};

/** The model, then the training rows, the test rows and the columns. */
const CASES: [keyof typeof MODELS, number, number, number][] = [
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

function run([name, trainingRows, testRows, columns]: (typeof CASES)[number]): string[] {
  const [train, test] = [ringnorm(trainingRows, columns, 1), ringnorm(testRows, columns, 2)];
  const model = MODELS[name]();
  const fit = secondsOnce(() => model.fit(train.X, train.y));
  let accuracy = 0;
  const predict = secondsOnce(() => {
    accuracy = model.score(test.X, test.y);
  });
  const megabytes = [
    train.X.data.byteLength + test.X.data.byteLength,
    1024 * process.resourceUsage().maxRSS,
  ].map((bytes) => bytes / 1e6);
  return [
    `${name}, ${trainingRows} × ${columns}`,
    ...[fit, predict, ...megabytes].map(rounded),
    (100 * accuracy).toFixed(2),
  ];
}

if (process.argv[2]) {
  console.log(JSON.stringify(run(CASES[Number(process.argv[2])])));
} else {
  const rows = CASES.map((_, at) =>
    JSON.parse(
      execFileSync(process.execPath, [...process.execArgv, process.argv[1], String(at)], {
        encoding: "utf8",
      }),
    ),
  );
  console.log(machine());
  printTable(["", "fit, s", "predict, s", "float32 input, MB", "peak of the process, MB", "accuracy"], rows);
}
