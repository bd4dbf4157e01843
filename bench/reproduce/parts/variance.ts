// The variance of weighted F1 over all members, beside that over the ensembles that they form.

import { type Fold, IolGfmm, weightedF1 } from "../../../src/index";
import { mean } from "../../support/report";
import { rowsWithMean } from "../output";
import type { Part } from "../part";
import { type PaperSet, paperEnsemble, paperSet, STUDY_SETS, subset } from "../protocol";

const SEEDS = [0, 1, 2, 3, 4];

function meanAndVariance(values: readonly number[]): number[] {
  const centre = mean(values);
  return [centre, mean(values.map((value) => (value - centre) ** 2))];
}

function scoresOf(set: PaperSet, fold: Fold, seed: number) {
  const [train, test] = [subset(set, fold.train), subset(set, fold.test)];
  const model = paperEnsemble({ seed }).fit(train.X, train.y);
  // An ensemble does not give out single votes, so each member is rebuilt from its rows and features.
  const members = model.members.map(({ rows, features }) => {
    const own = subset(train, rows ?? [], features);
    const member = new IolGfmm({ scale: false }).fit(own.X, own.y);
    return weightedF1(test.y, member.predict(subset(set, fold.test, features).X));
  });
  return { members, ensemble: weightedF1(test.y, model.predict(test.X)) };
}

export const variance: Part<number[]> = {
  setNames: () => STUDY_SETS,
  measure(folder, name) {
    const set = paperSet(folder, name);
    const runs = SEEDS.flatMap((seed) => set.folds.map((fold) => scoresOf(set, fold, seed)));
    return [runs.flatMap(({ members }) => members), runs.map(({ ensemble }) => ensemble)].flatMap(
      meanAndVariance,
    );
  },
  report(measured, output) {
    output.note(`Over the four folds and ${SEEDS.length} seeds`);
    output.table(
      "sets",
      ["weighted F1", "members: mean", "variance", "ensembles: mean", "variance"],
      rowsWithMean(measured, 5),
    );
  },
};
