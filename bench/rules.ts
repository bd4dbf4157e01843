// npm run bench -- rules DIR: how well the rule list agrees with RandomHyperboxes on rows that neither saw.

import { RandomHyperboxes, type RuleList } from "../src/index";
import { FOLDS, findDataset, folderArgument, split } from "./support/dataset";
import { machine, mean, printTable, rounded } from "./support/report";

const SETS = ["mixed/penguins", "mixed/mushroom", "rh/breast_cancer_wisconsin", "rh/banknote_authentication"];
const EXPLAINED_ROWS = 20;

function timed<Result>(work: () => Result): [Result, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

function figures(lists: readonly RuleList[]): string[] {
  const agreements = lists.map(({ agreement }) => 100 * agreement);
  const mostRules = Math.max(...lists.map(({ rules }) => rules.length));
  return [String(mostRules), `${mean(agreements).toFixed(1)} (${Math.min(...agreements).toFixed(1)})`];
}

const folder = folderArgument("rules");
const rows = (process.argv.length > 3 ? process.argv.slice(3) : SETS).map((name) => {
  const set = findDataset(folder, name);
  const folds = FOLDS.map((fold) => {
    const { train, test } = split(set, fold);
    const model = new RandomHyperboxes().fit(train.X, train.y, { featureNames: set.featureNames });
    const [alone, rulesMs] = timed(() => model.rules());
    const explained = test.X.slice(0, EXPLAINED_ROWS);
    const [, explainMs] = timed(() => explained.map((row) => model.explain(row)));
    return {
      alone: alone.measure(test.X),
      withRows: model.rules({ X: train.X }).measure(test.X),
      times: [rulesMs, explainMs / explained.length],
    };
  });
  return [
    set.name,
    ...figures(folds.map(({ alone }) => alone)),
    ...figures(folds.map(({ withRows }) => withRows)),
    ...[0, 1].map((at) => rounded(mean(folds.map(({ times }) => times[at])))),
  ];
});

console.log(`Most rules, and mean (lowest) agreement in %, over ${FOLDS.length} folds. ${machine()}`);
printTable(["set", "rules()", "agreement", "rules({ X })", "agreement", "rules(), ms", "explain, ms"], rows);
