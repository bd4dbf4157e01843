// npm run bench -- reasons DIR [contributions|novelty|letters|zip]: the figures of docs/explanations.md.

import { Random } from "../src/core/random";
import { prepareTraining, tableToLearn } from "../src/estimator/learn";
import { pack } from "../src/file/container";
import { writeNovelty } from "../src/fitted/novelty-model";
import { BoostedHyperboxes, HyperboxClassifier, RandomHyperboxes, rocAuc } from "../src/index";
import { learnNovelty } from "../src/inspect/novelty/learn-novelty";
import { finish } from "../src/workers/steps";
import { type Dataset, FOLDS, findDataset, folderArgument, split } from "./support/dataset";
import { machine, mean, printTable, rounded } from "./support/report";
import { mediansInTurns } from "./support/stopwatch";

const MODELS = [HyperboxClassifier, BoostedHyperboxes, RandomHyperboxes];
/** Each set, and a column of amounts in it. */
const AMOUNTS = {
  "business/telco": "total_charges",
  "business/lending_club": "annual_inc",
  "business/attrition": "MonthlyIncome",
  "business/card_default": "LIMIT_BAL",
  "business/bank": "balance",
  "business/hpc_jobs": "compounds",
  "mixed/adult": "fnlwgt",
};
const LEFT_OUT = ["ABCDEF", "GHIJKL", "MNOPQRST", "UVWXYZ"];
const ZIP_CODES = 1500;

const folder = folderArgument("reasons");
const points = (share: number) => (100 * share).toFixed(1);
const shareAbove = (novelty: readonly number[]) => mean(novelty.map((own) => Number(own > 0.99)));

function withColumn(set: Dataset, name: string, cellOf: () => string | number): Dataset {
  return {
    ...set,
    X: set.X.map((row) => [...row, cellOf()]),
    featureNames: [...(set.featureNames ?? []), name],
  };
}

function topReasons(values: readonly number[][]): number[] {
  return values.map((own) => own.map(Math.abs)).map((sizes) => sizes.indexOf(Math.max(...sizes)));
}

async function contributions(): Promise<void> {
  const random = new Random(0);
  const { train, test } = split(
    withColumn(findDataset(folder, "business/telco"), "noise", () => random.next()),
  );
  const lines = [];
  for (const Model of MODELS) {
    const models = [0, 1, 2, 3].map((seed) => new Model({ seed }).fit(train.X, train.y));
    const found = models.map((model) => model.contributions(test.X));
    const tops = found.map(({ values }) => topReasons(values));
    const agreements = tops.flatMap((own, at) =>
      tops.slice(at + 1).map((other) => mean(own.map((top, row) => Number(top === other[row])))),
    );
    const [{ baseline, values, names }] = found;
    const errors = models[0]
      .predictProba(test.X)
      .map(([no, yes], row) => Math.abs(values[row].reduce((a, b) => a + b, baseline) - Math.log(yes / no)));
    const sizes = names.map((_, column) => mean(values.map((own) => Math.abs(own[column]))));
    const [ms] = await mediansInTurns([() => models[0].contributions(test.X)], 5);
    lines.push([
      Model.name,
      `${points(mean(agreements))} (${points(Math.min(...agreements))})`,
      Math.max(...errors).toExponential(0),
      `${sizes[sizes.length - 1].toFixed(3)} (${Math.max(...sizes).toFixed(2)})`,
      rounded((1000 * test.X.length) / ms),
    ]);
  }
  printTable(
    [
      "telco",
      "same top reason, % (lowest)",
      "largest error",
      "noise column (largest column)",
      "rows a second",
    ],
    lines,
  );
}

class Measured extends HyperboxClassifier {
  /** Repeats the part of the fit that is for novelty. */
  noveltyFit({ X, y }: Dataset): () => unknown {
    const table = tableToLearn(X, {});
    const { set } = finish(prepareTraining(this.trainer, table, y, {}));
    return () =>
      finish(
        learnNovelty(
          this.kernel,
          this.fitted,
          table,
          set.samples,
          this.algorithm.bagsOf?.(this.fitted.scorer, set),
        ),
      );
  }

  get noveltyBytes(): number {
    return this.fitted.novelty ? pack(writeNovelty(this.fitted.novelty)).length : 0;
  }
}

async function novelty(): Promise<void> {
  const lines = [];
  for (const [name, amount] of [...Object.entries(AMOUNTS), ["large/letter", ""]]) {
    const set = findDataset(folder, name);
    const { train, test } = split(set);
    const column = set.featureNames?.indexOf(amount) ?? -1;
    const [model, nearest] = [
      new Measured().fit(train.X, train.y),
      new RandomHyperboxes().fit(train.X, train.y),
    ];
    const inflated = test.X.filter((row) => row[column]).map((row) =>
      row.with(column, 100 * Number(row[column])),
    );
    const [own, ofNearest, predicting] = await mediansInTurns(
      [() => model.novelty(test.X), () => nearest.novelty(test.X), () => nearest.predict(test.X)],
      5,
    );
    const [part, whole] = await mediansInTurns(
      [model.noveltyFit(train), () => new HyperboxClassifier().fit(train.X, train.y)],
      3,
    );
    lines.push([
      `${set.name}${amount && `, ${amount}`}`,
      points(shareAbove(model.novelty(test.X))),
      amount && points(shareAbove(model.novelty(inflated))),
      `${(own / predicting).toFixed(1)} (${(ofNearest / predicting).toFixed(1)})`,
      points(part / whole),
      (model.noveltyBytes / 1000).toFixed(1),
    ]);
  }
  printTable(
    [
      "set, amount",
      "ordinary, %",
      "amount × 100, %",
      "time / predict (RandomHyperboxes)",
      "share of fit, %",
      "kB",
    ],
    lines,
  );
}

function letters(): void {
  const { train, test } = split(findDataset(folder, "large/letter"));
  const alphabet = [...new Set(train.y)].sort();
  const lines = MODELS.map((Model) => {
    const areas = LEFT_OUT.map((group) => {
      const isNew = (label: unknown) =>
        group.includes(String.fromCharCode(65 + alphabet.indexOf(label as string)));
      const model = new Model().fit(
        train.X.filter((_, row) => !isNew(train.y[row])),
        train.y.filter((label) => !isNew(label)),
      );
      return rocAuc(
        test.y.map(isNew),
        model.novelty(test.X).map((own) => [1 - own, own]),
        [false, true],
      );
    });
    return [Model.name, ...[...areas, mean(areas)].map((area) => area.toFixed(3))];
  });
  printTable(["ROC AUC, without", ...LEFT_OUT, "mean"], lines);
}

function zip(): void {
  const random = new Random(0);
  const plain = findDataset(folder, "business/telco");
  const sets = [plain, withColumn(plain, "zip", () => `z${random.below(ZIP_CODES)}`)];
  const lines = [HyperboxClassifier, RandomHyperboxes].flatMap((Model) => {
    const [without, noisy] = sets.map((set) =>
      FOLDS.map((fold) => {
        const { train, test } = split(set, fold);
        const model = new Model().fit(train.X, train.y, { featureNames: set.featureNames });
        return [model.rules(), model.rules({ X: train.X })].map((list) => list.measure(test.X));
      }),
    );
    return ["rules()", "rules({ X })"].map((call, at) => {
      const rules = noisy.flatMap((lists) => lists[at].rules);
      const testing = rules.filter(({ conditions }) => conditions.some(({ name }) => name === "zip"));
      const agreements = [without, noisy].map((folds) =>
        points(mean(folds.map((lists) => lists[at].agreement))),
      );
      return [`${Model.name}, ${call}`, ...agreements, `${testing.length} of ${rules.length}`];
    });
  });
  printTable(["telco", "agreement, %", "with a zip code of noise", "rules that test it"], lines);
}

console.log(machine());
for (const [name, part] of Object.entries({ contributions, novelty, letters, zip }))
  if ((process.argv[3] ?? name) === name) await part();
