// npm run bench -- boosters DIR [PYTHON]: beside CatBoost and XGBoost on the business tables, on one thread each.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BoostedHyperboxes, HyperboxClassifier, RandomHyperboxes } from "../../src/index";
import { findDataset, folderArgument, readCsv, type Split, split } from "../support/dataset";
import { geometricMean, machine, printTable, rounded } from "../support/report";
import { mediansInTurns } from "../support/stopwatch";

const OURS = { HyperboxClassifier, BoostedHyperboxes, RandomHyperboxes };
const TITLES = ["fit, ms", "batch, µs a row", "file, kB"];
const [FIT_ROUNDS, BATCH_ROUNDS] = [3, 7];

/** For each contender, one figure for each title that applies to it. */
type Figures = Record<string, number[]>;

async function ours({ train, test }: Split): Promise<Figures> {
  const models = Object.values(OURS).map((Kind) => new Kind());
  const fits = models.map((model) => () => model.fit(train.X, train.y, { featureNames: train.featureNames }));
  const fitMs = await mediansInTurns(fits, FIT_ROUNDS);
  const batchMs = await mediansInTurns(
    models.map((model) => () => model.predictProba(test.X)),
    BATCH_ROUNDS,
  );
  return Object.fromEntries(
    models.map((model, at) => [
      model.kind,
      [fitMs[at], (1e3 * batchMs[at]) / test.y.length, model.save().length / 1e3],
    ]),
  );
}

function native(python: string, parts: Split): Figures {
  const script = fileURLToPath(new URL("native.py", import.meta.url));
  const env = { ...process.env, OMP_NUM_THREADS: "1", PYTHONWARNINGS: "ignore" };
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(parts), env, encoding: "utf8" }));
}

const folder = folderArgument("boosters");
const listed = new Set(readCsv(join(folder, "boosting_baselines.csv")).rows.map(([name]) => name));
const names = [...listed].filter((name) => /^(business|mixed)\//.test(name));
const runs: Figures[] = [];
for (const name of names) {
  const parts = split(findDataset(folder, name));
  runs.push({ ...(await ours(parts)), ...native(process.argv[3] ?? "python3", parts) });
  console.error(name);
}

console.log(machine());
for (const [at, title] of TITLES.entries()) {
  const contenders = Object.keys(runs[0]).filter((contender) => at < runs[0][contender].length);
  const columns = contenders.map((contender) => runs.map((run) => run[contender][at]));
  printTable(
    [title, ...contenders],
    [
      ...names.map((name, set) => [name, ...columns.map((column) => rounded(column[set]))]),
      ["geometric mean", ...columns.map((column) => rounded(geometricMean(column)))],
    ],
  );
}
