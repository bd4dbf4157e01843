// The comparison of the FH-DES paper: 20 random splits into 50 % training, 25 % DSEL and 25 % test rows.

import { accuracy, type SelectionMethod, trainTestSplit } from "../../src/index";
import { findDataset, scaledOnWhole } from "../support/dataset";
import { mean } from "../support/report";
import { sharedPool } from "../support/shared-pool";

const REPLICATIONS = 20;

const FH_CONFIGURATIONS = {
  "FH-DES-M": {},
  "FH-DES-C": { source: "correct" },
  "FH-GM": { membership: "gabrys" },
  "FH-GC": { source: "correct", membership: "gabrys" },
} as const;
const OTHERS = [
  "KNORA-U",
  "KNORA-E",
  "DES-KNN",
  "META-DES",
  "OLA",
  "majority",
  "LCA",
  "MCB",
  "Rank",
  "DES-P",
  "KNOP",
  "single-best",
];

export const SELECTION_METHODS = [...Object.keys(FH_CONFIGURATIONS), ...OTHERS, "Oracle"];

/** The mean test accuracy of each method, in %. */
export function selectionAccuracies(folder: string, name: string): number[] {
  const { X, y } = scaledOnWhole(findDataset(folder, `des/${name}`), 0);
  const runs = Array.from({ length: REPLICATIONS }, (_, seed) => {
    // The paper draws its rows at random, copies or not.
    const draw = { seed, keepCopiesTogether: false };
    const { train: seen, test } = trainTestSplit(X, y, draw);
    const { train, test: dsel } = trainTestSplit(seen.X, seen.y, { ...draw, testShare: 1 / 3 });
    const pool = sharedPool(train.X, train.y, seed);
    const models = [
      ...Object.values(FH_CONFIGURATIONS).map((options) => pool.fhDes(options)),
      ...OTHERS.map((method) => pool.selection({ method: method.toLowerCase() as SelectionMethod })),
    ].map((model) => model.fit(dsel.X, dsel.y));
    const oracle = models[0].oracle(test.X, test.y).map((label) => label ?? "");
    return [...models.map((model) => model.score(test.X, test.y)), accuracy(test.y, oracle)];
  });
  return SELECTION_METHODS.map((_, method) => 100 * mean(runs.map((run) => run[method])));
}
